"""An array clock: a linear score over probes, and the transform that turns it into an age."""

from typing import ClassVar, Literal

from epiage_desktop.domain.common.record import Record

DEFAULT_CLOCK = "filtered-h-272"
KNOWN_ANSWER_TOLERANCE = 1e-4  # years; a clock file may state its known answer rounded

AgeUnit = Literal["years", "months"]


class Clock(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "clock"

    format: int = 1
    name: str
    citation: str = ""
    licence: str = ""
    published_error: str = ""  # the median absolute error that its paper gives, as words that follow "is"
    training: str = ""  # how EpiAge trained it, and its held-out error
    adult_age: float | None = None  # of Horvath's transform, in `unit`; None where the score is itself the age
    unit: AgeUnit = "years"  # what the clock was fitted in; results are always years
    known_answer: float | None = None  # the age in years of a sample that equals `means`
    simulated: bool = False
    intercept: float
    weights: dict[str, float]  # by probe; none is zero
    means: dict[str, float] = {}  # the beta that fills a missing probe; a probe without one cannot be filled

    @property
    def transform(self) -> str:
        """How the score becomes an age, in words."""
        if self.adult_age is None:
            return f"none; the score is the age in {self.unit}"
        return f"Horvath's, with an adult age of {self.adult_age:g} {self.unit}"


class ProbeReference(Record, frozen=True, kw_only=True):
    """What a human methylation profile looks like, and which clock probes each platform lacks."""

    format: int = 1
    citation: str
    licence: str
    gaps: dict[str, tuple[str, ...]]  # by the platform that dropped them
    profile: tuple[str, ...]  # the probes over which a sample is compared with the means
    means: dict[str, float]
