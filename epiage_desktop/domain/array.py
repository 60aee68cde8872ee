"""What an array file said about the probes that were asked for, and what the clocks made of it."""

from collections.abc import Collection
from typing import ClassVar, Self

from msgspec.structs import replace

from epiage_desktop.domain.clock import Clock
from epiage_desktop.domain.finding import Finding, Status, status_of
from epiage_desktop.domain.plate import Source, Unit
from epiage_desktop.domain.record import Record


class ArrayFile(Record, frozen=True, kw_only=True):
    """One table of betas, and how it was read."""

    source: Source  # `sheet` names a workbook's sheet or an archive's member; the hash is empty unless asked for
    layout: str
    probes: int  # in the whole table
    platform: str = ""  # where the file states it, or its probe names show it
    unit: Unit = "fraction"
    detection_p: float | None = None  # the limit applied; None where the table has no p-values
    simulated: bool = False
    notes: tuple[str, ...] = ()


class ArraySample(Record, frozen=True, kw_only=True):
    name: str
    betas: tuple[float | None, ...]  # one for each probe of its extract
    undetected: int = 0  # how many of them are missing for their detection p-value
    rescaled_from: tuple[float, float] | None = None
    age: float | None = None
    facts: dict[str, str] = {}  # whatever else is known of it, such as tissue or study


class ArrayExtract(Record, frozen=True):
    """The rows used. A workspace keeps this in place of a file of gigabytes."""

    KIND: ClassVar[str] = "array"

    file: ArrayFile
    probes: tuple[str, ...]  # those asked for that the table lists
    samples: tuple[ArraySample, ...]

    def only(self, names: Collection[str]) -> Self:
        """Without the other samples, or the notes, which may name them."""
        kept = tuple(sample for sample in self.samples if sample.name in names)
        return replace(self, file=replace(self.file, notes=()), samples=kept)


class ClockAge(Record, frozen=True):
    age: float | None  # None when withheld
    filled: int  # the clock's probes that the sample lacks
    findings: tuple[Finding, ...]

    @property
    def status(self) -> Status:
        return status_of(self.findings)


class ScoredSample(Record, frozen=True, kw_only=True):
    name: str
    file: str
    platform: str
    correlation: float | None  # with the reference means
    undetected: int
    ages: dict[str, ClockAge]  # by clock
    spread: float | None  # from the lowest of its ages to the highest
    disagree: bool
    known_age: float | None = None
    facts: dict[str, str] = {}


class Accuracy(Record, frozen=True):
    """One clock against known ages, in years."""

    clock: str
    group: str  # empty for all samples
    samples: int
    r: float | None
    median_error: float
    error_90: float
    bias: float  # the mean of predicted less true


class ArrayRun(Record, frozen=True, kw_only=True):
    """All that the Arrays page and the array report show."""

    extracts: tuple[ArrayExtract, ...]
    clocks: tuple[Clock, ...]
    samples: tuple[ScoredSample, ...]
    tissue: str = ""  # of the samples that state none; empty is assumed to be blood
    age_source: Source | None = None
    simulated: bool = False
    notes: tuple[str, ...] = ()
