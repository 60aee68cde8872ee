"""Pearson's r, MAD and RMSE, for one model or for many at once."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from epiage_desktop.domain.method.score import Score

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

FLAT = 1e-16  # a variance below this is rounding error
MAD_ROW = 1  # in the table that `scores` returns


def scores(estimates: Floats, ages: Floats, weights: Floats | None = None) -> Floats:
    """r, MAD and RMSE (3 x models) of `estimates` (models x people), the measures of Garali et al. 2020.

    MAD is the mean absolute error. r is NaN where the estimates or the ages do not vary.
    """
    if weights is None:
        weights = np.ones(len(ages))
    shares = weights / weights.sum()

    # The search scores millions of estimates, so each step writes over the last one's array.
    errors = estimates - ages
    mad = np.abs(errors, out=errors) @ shares
    rmse = np.sqrt(np.square(errors, out=errors) @ shares)
    centred_estimates = np.subtract(estimates, (estimates @ shares)[:, None], out=errors)
    centred_ages = ages - ages @ shares
    covariance = centred_estimates @ (centred_ages * shares)
    estimate_variance = np.square(centred_estimates, out=centred_estimates) @ shares
    age_variance = centred_ages**2 @ shares

    both_vary = np.minimum(estimate_variance, age_variance) > FLAT
    r = covariance / np.where(both_vary, np.sqrt(estimate_variance * age_variance), np.nan)
    return np.array([np.clip(r, -1, 1), mad, rmse])


def score(estimates: ArrayLike, ages: ArrayLike, weights: Floats | None = None) -> Score:
    """One model's score, from an estimate and an age for each person."""
    table = scores(np.asarray(estimates, float)[None], np.asarray(ages, float), weights)
    r, mad, rmse = table[:, 0].tolist()
    return Score(None if np.isnan(r) else r, mad, rmse)


def pearson(first: ArrayLike, second: ArrayLike) -> float | None:
    return score(first, second).r
