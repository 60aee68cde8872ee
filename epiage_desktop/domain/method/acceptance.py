"""A method's validation against the lab's acceptance criteria."""

from typing import NamedTuple

from epiage_desktop.domain.lab.lab import Acceptance
from epiage_desktop.domain.method.method import Method


class Criterion(NamedTuple):
    name: str
    demand: str
    found: float | None
    passed: bool


def criteria(method: Method, demands: Acceptance) -> list[Criterion]:
    bias = abs(method.accuracy.bias.value)
    most = (("MAD, years", method.mad, demands.max_mad), ("Bias either way, years", bias, demands.max_bias))
    least = (
        ("Donors", method.donors, demands.min_donors),
        ("Donors inside their 95% interval, %", method.coverage, demands.min_coverage),
    )
    return [
        *(Criterion(name, f"at most {n:g}", found, found <= n) for name, found, n in most if n is not None),
        *(Criterion(name, f"at least {n:g}", found, found >= n) for name, found, n in least if n is not None),
        Criterion("Against guessing the median age", "clearly better", None, method.informative),
    ]
