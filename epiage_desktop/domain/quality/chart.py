"""A control, followed from run to run."""

from epiage_desktop.domain.common.record import Record


class ChartPoint(Record, frozen=True):
    file: str
    run_date: str
    lot: str
    value: float
    verdict: str
    baseline: bool  # a run of the validation
    drift: str = ""  # the rule that it breaks


class Chart(Record, frozen=True):
    control: str
    site: str  # or the mean of all sites
    points: tuple[ChartPoint, ...]
    centre: float | None  # of the validation's runs; None where there are too few
    sd: float | None

    @property
    def drifting(self) -> bool:
        return bool(self.points[-1].drift)
