"""How a set of samples came from its wells: all that a report or a reviewer needs to check it."""

from typing import Any, Literal, TypeVar

from epiage_desktop.domain.common.names import PersonName
from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.measurement.plate import Well
from epiage_desktop.domain.quality.control import PlateCheck, Verdict
from epiage_desktop.domain.quality.decision import Decision, WellId
from epiage_desktop.domain.quality.limits import Limits, Repeatability

Number = TypeVar("Number", float, Any)  # one value, or an array of them
WellState = Literal[
    "ok", "review", "withheld", "failed", "excluded", "control passed", "control review", "control failed"
]
CONTROL_STATES: dict[Verdict, WellState] = {
    "passed": "control passed",
    "incomplete": "control review",
    "doubtful": "control review",
    "failed": "control failed",
}


class WellUse(Record, frozen=True):
    id: WellId
    well: Well
    sample: PersonName  # the sample or control that it belongs to
    state: WellState
    used: tuple[str, ...] = ()  # the sites whose values entered the mean
    excluded: tuple[str, ...] = ()  # the sites that an analyst left out

    @property
    def is_control(self) -> bool:
        return self.state in CONTROL_STATES.values()


class BiasCurve(Record, frozen=True):
    """What one site reads, y, for standards of known methylation, x. Both are percent."""

    site: str
    points: tuple[tuple[float, float], ...]  # every replicate, as (x, y)
    y0: float  # hyperbolic: y = y0 + (y100 - y0) b x / (b x - x + 100)
    y100: float
    bias: float  # b: under 1, PCR favours unmethylated DNA
    hyperbolic_sse: float  # on each standard's mean
    cubic: tuple[float, ...] | None  # highest power first; None with fewer than five standards
    cubic_sse: float | None
    relative_error: float  # the mean of |y - x| / x in percent, over the standards above 0


def hyperbolic_share(percent: Number, bias: float) -> Number:
    """The share of the way from `y0` to `y100` that a standard of this methylation reads, under the bias b."""
    return bias * percent / (bias * percent - percent + 100)


class QualityRecord(Record, frozen=True, kw_only=True):
    limits: Limits
    repeatability: Repeatability
    plates: tuple[PlateCheck, ...] = ()
    wells: tuple[WellUse, ...] = ()  # the samples' own and the controls, and no other
    decisions: tuple[Decision, ...] = ()  # on those wells, undone ones included
    bias: tuple[BiasCurve, ...] = ()
    bias_simulated: bool = False
