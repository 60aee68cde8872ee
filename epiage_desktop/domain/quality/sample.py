"""Sample means: where all platforms meet."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Text
from epiage_desktop.domain.common.names import PersonName
from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.measurement.plate import Source
from epiage_desktop.domain.quality.finding import Finding, Status, status_of
from epiage_desktop.domain.quality.quality_record import QualityRecord


def single_source_of(statements: Collection[bool | None]) -> bool | None:
    """False if any well is marked as a mixture. None if no well says."""
    if False in statements:
        return False
    if True in statements:
        return True
    return None


class Scheme(Record, frozen=True, order=True):
    """PCRs x sequencing runs of each."""

    pcrs: int
    runs: int

    def __str__(self) -> str:
        return f"{self.pcrs}x{self.runs}"


ONE_WELL = Scheme(1, 1)
PAPER_SCHEMES = (ONE_WELL, Scheme(1, 2), Scheme(2, 1), Scheme(3, 1), Scheme(3, 2))


class Replicate(Record, frozen=True):
    """The usable values of one well: failed and excluded ones are absent."""

    pcr: str
    run: str
    values: dict[str, float]
    plate: str = ""  # with `row`, finds the well
    row: int = 0
    well: str = ""  # with `plate`, the id by which decisions name the well


class Sample(Record, frozen=True):
    name: PersonName
    means: dict[str, float]  # percent by site; a site with no usable value is absent
    replicates: tuple[Replicate, ...]
    age: float | None = None
    tissue: str = ""  # empty is not stated
    dna_ng: float | None = None
    single_source: bool | None = None
    findings: tuple[Finding, ...] = ()

    @property
    def status(self) -> Status:
        return status_of(self.findings)

    def has(self, scheme: Scheme, sites: Iterable[str]) -> bool:
        """Whether every one of `sites` was measured at least as often as `scheme` says."""
        for site in sites:
            runs_by_pcr = Counter(well.pcr for well in self.replicates if site in well.values)
            full_pcrs = [pcr for pcr, runs in runs_by_pcr.items() if runs >= scheme.runs]
            if len(full_pcrs) < scheme.pcrs:
                return False
        return True


class SampleSet(Record, frozen=True):
    """The samples of one job, controls apart, with where they came from."""

    sites: tuple[str, ...]
    samples: tuple[Sample, ...]
    sources: tuple[Source, ...]
    simulated: bool = False
    notes: tuple[Text, ...] = ()  # about the set as a whole, such as a run that was given twice
    quality: QualityRecord | None = None  # None where there are no wells


def parse_scheme(text: str) -> Scheme:
    match = re.fullmatch(r"(?P<pcrs>[1-9]\d?) ?[x×] ?(?P<runs>[1-9]\d?)", text.strip().lower())
    if not match:
        raise Refusal(f'"{text}" is not a replicate scheme. Write PCRs x runs, as in 2x1.')
    return Scheme(int(match["pcrs"]), int(match["runs"]))
