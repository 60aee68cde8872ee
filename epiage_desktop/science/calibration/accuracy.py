"""Errors and coverage with their 95% confidence intervals. The donor, never the well, is the unit.

Throughout, `estimates` has one for each of the donors' rows, of which `rows` count. A mean's interval is the
percentile bootstrap (Efron 1979) over donors.
"""

from statistics import NormalDist

import numpy as np

from epiage_desktop.domain.method.method import Accuracy, Statistic
from epiage_desktop.science.calibration.intervals import weighted_quantiles
from epiage_desktop.science.common.metrics import Floats, Indices, score
from epiage_desktop.science.donors.donors import Donors

RESAMPLES = 1000
CONFIDENCE_ENDS = (0.025, 0.975)
Z = round(NormalDist().inv_cdf(CONFIDENCE_ENDS[1]), 6)  # further digits would move the last digits of stored figures
JUST_OVER_HALF = 0.5 + 1e-7  # finds the upper of two middle values
LEAST_AGE_VARIANCE = 1e-6  # keeps the slope finite in a resample whose donors are all of one age


def accuracy(donors: Donors, rows: Indices, estimates: Floats, seed: int) -> Accuracy:
    errors = estimates[rows] - donors.ages[rows]
    weights = donors.weights[rows]
    donor_count = donors.count_in(rows)
    mad, mean_square, bias = _resampled_means(donors, rows, [np.abs(errors), errors**2, errors], seed)
    return Accuracy(
        donors=donor_count,
        mad=_statistic(mad),
        median=_median(np.abs(errors), weights, donor_count),
        rmse=_statistic(np.sqrt(mean_square)),
        bias=_statistic(bias),
        r=score(estimates[rows], donors.ages[rows], weights).r,
    )


def bias_per_year(donors: Donors, rows: Indices, estimates: Floats, seed: int) -> Statistic:
    """The least-squares slope of the error on the true age: their covariance over the variance of age."""
    ages = donors.ages[rows]
    errors = estimates[rows] - ages
    mean_age, mean_error, mean_squared_age, mean_product = _resampled_means(
        donors, rows, [ages, errors, ages**2, ages * errors], seed
    )
    covariance = mean_product - mean_age * mean_error
    age_variance = np.maximum(mean_squared_age - mean_age**2, LEAST_AGE_VARIANCE)
    return _statistic(covariance / age_variance)


def beats_guessing(donors: Donors, rows: Indices, estimates: Floats, seed: int) -> bool:
    """Whether the error is clearly below that of giving everyone the donors' median age."""
    ages = donors.ages[rows]
    errors_of_guess = np.abs(ages - np.median(donors.people.ages))
    gains = errors_of_guess - np.abs(estimates[rows] - ages)
    [mean_gain] = _resampled_means(donors, rows, [gains], seed)
    return _statistic(mean_gain).low > 0


def percent_of_donors(share: float, donor_count: int) -> Statistic:
    """With the score interval of Wilson 1927. SciPy's takes whole counts, and a donor's rows can be partly inside."""
    middle = share + Z**2 / 2 / donor_count
    variance = max(share * (1 - share), 0) / donor_count
    spread = Z * (variance + (Z / 2 / donor_count) ** 2) ** 0.5
    low = (middle - spread) / (1 + Z**2 / donor_count)
    high = (middle + spread) / (1 + Z**2 / donor_count)
    # Rounding can put an end past the share itself, or past 0 or 1.
    return Statistic(100 * share, low=100 * min(max(low, 0), share), high=100 * max(min(high, 1), share))


def _median(values: Floats, weights: Floats, donor_count: int) -> Statistic:
    """With the interval between order statistics, by the normal approximation to the binomial law (Conover 1999)."""
    margin = Z / 2 / np.sqrt(donor_count)
    shares = np.array([0.5 - margin, 0.5, JUST_OVER_HALF, 0.5 + margin])
    low, lower_middle, upper_middle, high = weighted_quantiles(values, weights, shares).tolist()
    return Statistic((lower_middle + upper_middle) / 2, low, high)


def _resampled_means(donors: Donors, rows: Indices, quantities: list[Floats], seed: int) -> list[Floats]:
    """Each quantity has a value for each of `rows`. Its means are over the donors as they are, then each resample."""
    distinct_donors, donor_of_row = np.unique(donors.donor_of_row[rows], return_inverse=True)
    drawn = np.random.default_rng(seed).integers(len(distinct_donors), size=(RESAMPLES, len(distinct_donors)))

    def totals(row_values: Floats) -> Floats:
        by_donor = np.bincount(donor_of_row, row_values)
        return np.append(by_donor.sum(), by_donor[drawn].sum(axis=1))

    weights = donors.weights[rows]
    total_weights = totals(weights)
    return [totals(weights * quantity) / total_weights for quantity in quantities]


def _statistic(values: Floats) -> Statistic:
    """From the measured value, followed by those of the resamples."""
    low, high = np.quantile(values[1:], CONFIDENCE_ENDS).tolist()
    return Statistic(float(values[0]), low, high)
