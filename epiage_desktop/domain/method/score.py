"""How close estimates came to true ages."""

from epiage_desktop.domain.common.record import Record


class Score(Record, frozen=True):
    r: float | None  # Pearson's; None where the estimates or the ages do not vary
    mad: float  # the mean absolute error, in years
    rmse: float
