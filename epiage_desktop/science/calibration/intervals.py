"""Conformal prediction intervals that widen with age. NumPy alone.

Each donor weighs the same however many subsets their wells allow, as in hierarchical conformal prediction.
"""

import numpy as np

from epiage_desktop.domain.method.method import LEVELS, Interval
from epiage_desktop.domain.quality.sample import Scheme
from epiage_desktop.science.common.metrics import Floats

GROWTHS = np.linspace(0.15, 0.9, 16)  # the share of the error at 50 years that is in proportion to age
USUAL_GROWTH, GROWTH_SD = 0.5, 0.2


def quantile(values: Floats, weights: Floats, shares: Floats) -> Floats:
    """For each share, the least value with that share of the weight at or below it."""
    order = np.argsort(values)
    reached = np.cumsum(weights[order])
    return np.asarray(values[order][np.minimum(np.searchsorted(reached, shares * reached[-1] - 1e-9), len(order) - 1)])


def fit_intervals(scheme: Scheme, estimates: Floats, ages: Floats, weights: Floats) -> tuple[Interval, ...]:
    """One for each level, from held-out estimates. Each donor's weights sum to 1."""
    errors, donors = np.abs(estimates - ages), weights.sum()
    shapes = 1 - GROWTHS[:, None] + GROWTHS[:, None] * np.maximum(estimates, 0) / 50
    # The Laplace likelihood of each growth. A hundred errors say little of it, so it leans on the usual one.
    fit = -donors * np.log(errors / shapes @ weights + 1e-9) - np.log(shapes) @ weights
    fit -= ((GROWTHS - USUAL_GROWTH) / GROWTH_SD) ** 2 / 2
    belief = np.exp(fit - fit.max())
    belief /= belief.sum()
    growth = float(belief @ GROWTHS)
    scales = quantile(errors / (belief @ shapes), weights, np.array(LEVELS) / 100 * (donors + 1) / donors).tolist()
    mad = float(errors @ weights / donors)
    return tuple(
        Interval(scheme, level, scale * (1 - growth), scale * growth / 50, mad)
        for level, scale in zip(LEVELS, scales, strict=True)
    )


def limits(estimates: Floats, interval: Interval, youngest: float, oldest: float) -> tuple[Floats, Floats]:
    """Lower and upper ends; an open one is infinite. No end makes a claim about ages that no donor had."""
    half = interval.base + interval.per_year * np.maximum(estimates, 0)
    lower, upper = estimates - half, estimates + half
    return (
        np.where(lower < youngest, -np.inf, np.minimum(lower, oldest)),
        np.where(upper > oldest, np.inf, np.maximum(upper, youngest)),
    )


def closed(end: float) -> float | None:
    return float(end) if abs(end) < np.inf else None


def ends(estimate: float, interval: Interval, youngest: float, oldest: float) -> tuple[float | None, float | None]:
    lower, upper = limits(np.array(estimate), interval, youngest, oldest)
    return closed(float(lower)), closed(float(upper))
