"""A method's validation against the lab's acceptance criteria."""

from typing import NamedTuple

from epiage_desktop.domain.lab.lab import Acceptance
from epiage_desktop.domain.method.method import Method


class Criterion(NamedTuple):
    name: str
    demand: str
    measured: float | None
    passed: bool


def criteria(method: Method, demands: Acceptance) -> list[Criterion]:
    """Those that the lab has set, and the one that always holds."""
    checked = []
    if demands.max_mad is not None:
        checked.append(_at_most("MAD, years", method.mad, demands.max_mad))
    if demands.max_bias is not None:
        checked.append(_at_most("Bias either way, years", abs(method.accuracy.bias.value), demands.max_bias))
    if demands.min_donors is not None:
        checked.append(_at_least("Donors", method.donors, demands.min_donors))
    if demands.min_coverage is not None:
        checked.append(_at_least("Donors inside their 95% interval, %", method.coverage, demands.min_coverage))
    checked.append(Criterion("Against guessing the median age", "clearly better", None, method.informative))
    return checked


def _at_most(name: str, measured: float, limit: float) -> Criterion:
    return Criterion(name, f"at most {limit:g}", measured, passed=measured <= limit)


def _at_least(name: str, measured: float, limit: float) -> Criterion:
    return Criterion(name, f"at least {limit:g}", measured, passed=measured >= limit)
