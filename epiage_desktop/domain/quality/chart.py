"""A control, followed from run to run."""

from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.quality.control import Verdict


class ChartPoint(Record, frozen=True):
    """What a control read in one run."""

    file: str
    run_date: str
    lot: str
    value: float  # percent
    verdict: Verdict
    baseline: bool  # a run of the validation, in which no control failed
    drift: str = ""  # the label of the rule that it breaks, if any


class Chart(Record, frozen=True):
    control: str
    site: str  # or the mean of all sites
    points: tuple[ChartPoint, ...]  # oldest first
    centre: float | None  # of the baseline's runs; None where there are too few
    sd: float | None

    @property
    def drifting(self) -> bool:
        """Whether the latest run breaks a rule."""
        return bool(self.points[-1].drift)
