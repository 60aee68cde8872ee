"""What an array file said about the probes that were asked for, and what the clocks made of it."""

from collections.abc import Collection
from typing import ClassVar, Self

from msgspec.structs import replace

from epiage_desktop.domain.arrays.clock import Clock
from epiage_desktop.domain.common.messages import Text
from epiage_desktop.domain.common.names import FreeText, PersonName
from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.common.stamps import NOT_VALIDATED, SIMULATED
from epiage_desktop.domain.measurement.plate import Source, Unit
from epiage_desktop.domain.quality.finding import Finding, Status, notes_of, status_of

NOT_STATED = "not stated"
MOST_GROUPS = 40  # a column with more values names samples, not groups
SAMPLES_PER_GROUP = 3  # on average, for a group's errors to say anything
DISAGREEMENT = 10.0  # years between a sample's lowest and highest age


class ArrayFile(Record, frozen=True, kw_only=True):
    """One table of betas, and how it was read."""

    source: Source  # `sheet` names a workbook's sheet or an archive's member; the hash is empty unless asked for
    layout: str
    probes: int  # in the whole table
    platform: str = ""  # where the file states it, or its probe names show it
    unit: Unit = "fraction"
    detection_p: float | None = None  # the limit applied; None where the table has no p-values
    simulated: bool = False
    notes: tuple[Text, ...] = ()


class ArraySample(Record, frozen=True, kw_only=True):
    name: PersonName
    betas: tuple[float | None, ...]  # one for each probe of its extract
    undetected: int = 0  # how many of them are missing for their detection p-value
    rescaled_from: tuple[float, float] | None = None
    fault: Text = ""  # why its values cannot be betas
    age: float | None = None
    facts: dict[str, FreeText] = {}  # whatever else is known of it, such as tissue or study


class ArrayExtract(Record, frozen=True):
    """The rows used. A workspace keeps this in place of a file of gigabytes."""

    KIND: ClassVar[str] = "array"

    file: ArrayFile
    probes: tuple[str, ...]  # those asked for that the table lists
    samples: tuple[ArraySample, ...]
    clocks: tuple[str, ...] = ()  # the hashes of those whose probes were asked for

    def only(self, names: Collection[str]) -> Self:
        """Without the other samples, or the notes, which may name them."""
        kept = tuple(sample for sample in self.samples if sample.name in names)
        return replace(self, file=replace(self.file, notes=()), samples=kept)


class ClockAge(Record, frozen=True):
    age: float | None  # None when withheld
    filled: int  # the clock's probes that the sample lacks; the others were found
    findings: tuple[Finding, ...]

    @property
    def status(self) -> Status:
        return status_of(self.findings)


class ScoredSample(Record, frozen=True, kw_only=True):
    name: PersonName
    file: str
    platform: str
    correlation: float | None  # with the reference means
    undetected: int
    ages: dict[str, ClockAge]  # by clock
    spread: float | None  # from the lowest of its ages to the highest
    disagree: bool
    known_age: float | None = None
    tissue: str = ""  # empty is not stated
    facts: dict[str, str] = {}

    @property
    def has_clock_age(self) -> bool:
        return any(result.age is not None for result in self.ages.values())

    def group(self, column: str) -> str:
        """The sample's value in one of `ArrayRun.columns`."""
        values = self.facts | {"platform": self.platform, "file": self.file, "tissue": self.tissue}
        return values.get(column) or NOT_STATED


class ClockAccuracy(Record, frozen=True):
    """One clock against known ages, in years."""

    clock: str
    group: str  # empty for all samples
    samples: int
    r: float | None
    median_error: float
    error_90: float  # the 90th percentile of the absolute errors
    bias: float  # the mean of predicted less true

    @property
    def sentence(self) -> str:
        figures = []
        if self.r is not None:
            figures.append(f"r {self.r:.3f}")
        figures.append(f"median error {self.median_error:.2f} years")
        figures.append(f"90th percentile {self.error_90:.2f}")
        figures.append(f"bias {self.bias:+.2f}")
        group = self.group or "all samples"
        return f"{self.clock}, {group} (n = {self.samples}): {', '.join(figures)}"


class ArrayRun(Record, frozen=True, kw_only=True):
    """All that the Arrays page and the array report show."""

    extracts: tuple[ArrayExtract, ...]
    clocks: tuple[Clock, ...]
    samples: tuple[ScoredSample, ...]
    tissue: str = ""  # of the samples that state none; empty is assumed to be blood
    age_source: Source | None = None
    simulated: bool = False
    notes: tuple[Text, ...] = ()

    @property
    def evaluated(self) -> tuple[ScoredSample, ...]:
        """The samples with a known age and at least one clock's."""
        return tuple(sample for sample in self.samples if sample.known_age is not None and sample.has_clock_age)

    @property
    def columns(self) -> tuple[str, ...]:
        """All that the samples can be grouped by."""
        columns = ["platform", "tissue"]
        for sample in self.samples:
            columns.extend(sample.facts)
        columns.append("file")
        return tuple(dict.fromkeys(columns))

    @property
    def groupings(self) -> tuple[str, ...]:
        """The columns that part the samples of known age into a few groups of several each."""
        samples = self.evaluated
        most_groups = min(MOST_GROUPS, len(samples) // SAMPLES_PER_GROUP)
        groupings = []
        for column in self.columns:
            groups = {sample.group(column) for sample in samples}
            if 1 < len(groups) <= most_groups:
                groupings.append(column)
        return tuple(groupings)

    def notes_on(self, sample: ScoredSample, clock: Clock) -> str:
        """All that must be shown beside one raw age, in English."""
        result = sample.ages[clock.name]
        notes = []
        if self.simulated or clock.simulated:
            notes.append(f"{SIMULATED}.")
        if result.findings:
            notes.append(notes_of(result.findings))
        if result.age is not None and sample.disagree:
            notes.append(f"The clocks disagree by {sample.spread:.1f} years.")
        notes.append(f"{NOT_VALIDATED}.")
        if result.age is not None and clock.published_error:
            notes.append(f"The paper's median error is {clock.published_error}.")
        return " ".join(notes)
