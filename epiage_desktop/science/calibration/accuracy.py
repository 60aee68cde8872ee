"""Errors and coverage with their 95% confidence intervals. The donor, never the well, is the unit."""

import numpy as np

from epiage_desktop.domain.method.method import Accuracy, Statistic
from epiage_desktop.science.calibration.intervals import quantile
from epiage_desktop.science.common.metrics import Floats, Indices, score
from epiage_desktop.science.donors.donors import Donors

RESAMPLES = 1000
Z = 1.959964


def _by_donor(donors: Donors, rows: Indices, *columns: Floats) -> Floats:
    """Each donor's weight, then their weighted sum of each column: (1 + columns) x donors."""
    owner, weights = np.unique(donors.owner[rows], return_inverse=True)[1], donors.weights[rows]
    return np.array([np.bincount(owner, weights * column) for column in (np.ones(len(rows)), *columns)])


def _resampled_means(sums: Floats, seed: int) -> Floats:
    """columns x (1 + resamples): the means of the donors as they are, then of donors drawn with replacement."""
    count = sums.shape[1]
    drawn = np.random.default_rng(seed).integers(count, size=(RESAMPLES, count))
    totals = np.array([np.append(column.sum(), column[drawn].sum(axis=1)) for column in sums])
    return np.asarray(totals[1:] / totals[0])


def _figure(values: Floats) -> Statistic:
    return Statistic(float(values[0]), *np.quantile(values[1:], [0.025, 0.975]).tolist())


def accuracy(donors: Donors, rows: Indices, estimates: Floats, seed: int) -> Accuracy:
    """`estimates` are for all of the donors' rows, of which `rows` count."""
    errors, weights = estimates[rows] - donors.ages[rows], donors.weights[rows]
    sums = _by_donor(donors, rows, np.abs(errors), errors**2, errors)
    mad, square, bias = _resampled_means(sums, seed)
    margin = Z / 2 / np.sqrt(sums.shape[1])
    low, below, above, high = quantile(np.abs(errors), weights, 0.5 + np.array([-margin, 0, 1e-7, margin])).tolist()
    return Accuracy(
        sums.shape[1],
        mad=_figure(mad),
        median=Statistic((below + above) / 2, low, high),
        rmse=_figure(np.sqrt(square)),
        bias=_figure(bias),
        r=score(estimates[rows], donors.ages[rows], weights).r,
    )


def bias_per_year(donors: Donors, rows: Indices, estimates: Floats, seed: int) -> Statistic:
    ages, errors = donors.ages[rows], estimates[rows] - donors.ages[rows]
    age, error, square, product = _resampled_means(_by_donor(donors, rows, ages, errors, ages**2, ages * errors), seed)
    return _figure((product - age * error) / np.maximum(square - age**2, 1e-6))


def beats_guessing(donors: Donors, rows: Indices, estimates: Floats, seed: int) -> bool:
    """Whether the error is clearly below that of giving everyone the donors' median age."""
    ages = donors.ages[rows]
    gain = np.abs(ages - np.median(donors.people.ages)) - np.abs(estimates[rows] - ages)
    return _figure(_resampled_means(_by_donor(donors, rows, gain), seed)[0]).low > 0


def percent(share: float, count: int) -> Statistic:
    """With Wilson's score interval."""
    middle, spread = share + Z**2 / 2 / count, Z * (max(share * (1 - share), 0) / count + (Z / 2 / count) ** 2) ** 0.5
    low, high = ((middle + side * spread) / (1 + Z**2 / count) for side in (-1, 1))
    return Statistic(100 * share, 100 * min(max(low, 0), share), 100 * max(min(high, 1), share))
