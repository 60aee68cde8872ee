"""The lab, as its reports name it, and its house rules."""

from typing import ClassVar, Literal

from epiage_desktop.domain.common.record import Record


class Acceptance(Record, frozen=True):
    """What the lab demands of a validation. None is no demand."""

    max_mad: float | None = None
    min_coverage: float | None = None  # percent of people inside their 95% interval
    max_bias: float | None = None
    min_donors: int | None = 100


class Lab(Record, frozen=True):
    KIND: ClassVar[str] = "lab"

    name: str = ""
    address: str = ""
    logo: str = ""  # the hash of a PNG stored in the workspace
    paper: Literal["A4", "Letter"] = "A4"
    reviews: int = 1  # needed before a case report is issued
    sentence: str = "The age of the source of {sample} is estimated at {age} years ({level}% interval: {interval})."
    acceptance: Acceptance = Acceptance()
