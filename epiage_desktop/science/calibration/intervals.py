"""Conformal prediction intervals that widen with age (Lei et al. 2018, with scaled errors). NumPy alone.

Each donor weighs the same however many subsets their wells allow, as in hierarchical conformal prediction.
"""

from math import isfinite

import numpy as np

from epiage_desktop.domain.method.method import LEVELS, Interval
from epiage_desktop.domain.quality.sample import Scheme
from epiage_desktop.science.common.metrics import Floats

MIDDLE_AGE = 50  # years
# A growth is the share of the error at middle age that is in proportion to age. The rest is the same at any age.
GROWTHS = np.linspace(0.15, 0.9, 16)
# A hundred errors say little of the growth, so it leans on this normal prior.
USUAL_GROWTH = 0.5
GROWTH_SD = 0.2
LEAST_ERROR = 1e-9  # keeps the logarithm finite for a perfect model
WEIGHT_ROUNDING = 1e-9  # weights such as thirds can sum to just under a share that they reach exactly


def weighted_quantiles(values: Floats, weights: Floats, shares: Floats) -> Floats:
    """For each share, the least value with that share of the weight at or below it. Past 1, the greatest value."""
    reachable = np.clip(shares - WEIGHT_ROUNDING / weights.sum(), 0, 1)
    return np.asarray(np.quantile(values, reachable, method="inverted_cdf", weights=weights))


def fit_intervals(scheme: Scheme, estimates: Floats, ages: Floats, weights: Floats) -> tuple[Interval, ...]:
    """One for each level, from a held-out estimate, an age and a weight for each row. A donor's weights sum to 1."""
    errors = np.abs(estimates - ages)
    donor_count = weights.sum()
    # Growths x rows: the error to expect, as a multiple of that at middle age.
    relative_errors = 1 - GROWTHS[:, None] + GROWTHS[:, None] * np.maximum(estimates, 0) / MIDDLE_AGE
    posterior = _posterior_of_growths(errors, relative_errors, weights)
    growth = float(posterior @ GROWTHS)

    errors_at_middle_age = errors / (posterior @ relative_errors)
    conformal_shares = np.array(LEVELS) / 100 * (donor_count + 1) / donor_count  # the next person counts too
    half_widths = weighted_quantiles(errors_at_middle_age, weights, conformal_shares).tolist()
    mad = float(errors @ weights / donor_count)
    return tuple(
        Interval(scheme, level, base=half_width * (1 - growth), per_year=half_width * growth / MIDDLE_AGE, mad=mad)
        for level, half_width in zip(LEVELS, half_widths, strict=True)
    )


def _posterior_of_growths(errors: Floats, relative_errors: Floats, weights: Floats) -> Floats:
    """The probability of each of `GROWTHS`, if the errors follow a Laplace law of the best-fitting scale."""
    total_scaled_error = (errors / relative_errors) @ weights + LEAST_ERROR
    log_likelihood = -weights.sum() * np.log(total_scaled_error) - np.log(relative_errors) @ weights
    log_posterior = log_likelihood - ((GROWTHS - USUAL_GROWTH) / GROWTH_SD) ** 2 / 2
    posterior = np.exp(log_posterior - log_posterior.max())
    return np.asarray(posterior / posterior.sum())


def limits(estimates: Floats, interval: Interval, youngest: float, oldest: float) -> tuple[Floats, Floats]:
    """Lower and upper ends; an open one is infinite. No end makes a claim about ages that no donor had."""
    half_widths = interval.base + interval.per_year * np.maximum(estimates, 0)
    lower = estimates - half_widths
    upper = estimates + half_widths
    return (
        np.where(lower < youngest, -np.inf, np.minimum(lower, oldest)),
        np.where(upper > oldest, np.inf, np.maximum(upper, youngest)),
    )


def none_if_open(end: float) -> float | None:
    return float(end) if isfinite(end) else None


def ends(estimate: float, interval: Interval, youngest: float, oldest: float) -> tuple[float | None, float | None]:
    """The `limits` of one estimate, with None for an open end."""
    lower, upper = limits(np.array(estimate), interval, youngest, oldest)
    return none_if_open(float(lower)), none_if_open(float(upper))
