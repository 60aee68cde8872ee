"""The lab's quality limits, and the replicate scatter from which discordance limits follow."""

from typing import ClassVar, Literal

from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.quality.control import Control


class Limits(Record, frozen=True, kw_only=True):
    """The defaults are starting values of our own, from no standard. Percentages hold for each site of each well."""

    KIND: ClassVar[str] = "limits"

    no_template: Literal["any", "not-failed"] = "any"  # which results fail a no-template control
    unmethylated_max: float = 10.0
    methylated_min: float = 80.0
    intermediate_tolerance: float = 25.0  # wide, since PCR bias is greatest in the middle
    known_age_tolerance: float | None = None  # years; None is three times the method's MAD
    unconverted_max: float = 5.0
    false_alarms: float = 0.1  # percent of sound samples that the discordance check may flag
    controls: tuple[Control, ...] = ()  # the lab's own names
    detection_p: float = 0.01  # an array probe above this counts as missing


class Scatter(Record, frozen=True):
    """Standard deviations, in percentage points, of one site or of the mean of the sites that one well reads."""

    sites: tuple[str, ...]
    run_sd: float | None  # between the runs of one PCR; None where too few were repeated
    run_df: int
    pcr_sd: float | None  # what a new PCR adds; where `run_sd` is None, it includes one run's scatter
    pcr_df: int


class Repeatability(Record, frozen=True):
    """Summary figures only: it holds no donor's name or measurement."""

    scatters: tuple[Scatter, ...] = ()
    samples: int = 0  # those with replicates; 0 means that the default scatter applies
