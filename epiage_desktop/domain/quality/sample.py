"""Sample means: where pyrosequencing and arrays meet."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.measurement.plate import Source
from epiage_desktop.domain.quality.decision import digest
from epiage_desktop.domain.quality.finding import Finding, Status, status_of
from epiage_desktop.domain.quality.quality_record import QualityRecord


def single_source_of(statements: Collection[bool | None]) -> bool | None:
    """One word of a mixture outweighs all others."""
    return False if False in statements else True if True in statements else None


class Scheme(Record, frozen=True, order=True):
    """PCRs x sequencing runs of each."""

    pcrs: int
    runs: int

    def __str__(self) -> str:
        return f"{self.pcrs}x{self.runs}"


PAPER_SCHEMES = (Scheme(1, 1), Scheme(1, 2), Scheme(2, 1), Scheme(3, 1), Scheme(3, 2))


class Replicate(Record, frozen=True):
    """The usable values of one well: failed and excluded ones are absent."""

    pcr: str
    run: str
    values: dict[str, float]
    plate: str = ""  # with `row`, finds the well
    row: int = 0
    well: str = ""  # with `plate`, the id by which decisions name the well


class Sample(Record, frozen=True):
    name: str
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

    @property
    def fingerprint(self) -> str:
        """Changes whenever a value joins or leaves the sample."""
        wells = [
            (well.plate, well.well, well.pcr, sorted((site, f"{value:.2f}") for site, value in well.values.items()))
            for well in self.replicates
        ]
        return digest(sorted(wells))

    def has(self, scheme: Scheme, sites: Iterable[str]) -> bool:
        """Whether every one of `sites` was measured at least as often as `scheme` says."""
        runs_by_pcr = (Counter(well.pcr for well in self.replicates if site in well.values) for site in sites)
        return all(sum(count >= scheme.runs for count in runs.values()) >= scheme.pcrs for runs in runs_by_pcr)


class SampleSet(Record, frozen=True):
    """The samples of one job, controls apart, with where they came from."""

    sites: tuple[str, ...]
    samples: tuple[Sample, ...]
    sources: tuple[Source, ...]
    simulated: bool = False
    notes: tuple[str, ...] = ()  # about the set as a whole, such as a run that was given twice
    quality: QualityRecord | None = None  # None for arrays


def parse_scheme(text: str) -> Scheme:
    if not (found := re.fullmatch(r"([1-9]\d?) ?[x×] ?([1-9]\d?)", text.strip().lower())):
        raise Refusal(f'"{text}" is not a replicate scheme. Write PCRs x runs, as in 2x1.')
    return Scheme(int(found[1]), int(found[2]))
