"""Pearson's r, MAD and RMSE, for one model or for many at once."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from epiage_desktop.domain.method.score import Score

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

FLAT = 1e-16  # a variance below this is rounding error


def scores(estimates: Floats, ages: Floats, weights: Floats | None = None) -> Floats:
    """r, MAD and RMSE (3 x models) of `estimates` (models x people). r is NaN where either side does not vary."""
    share = np.full(len(ages), 1 / len(ages)) if weights is None else weights / weights.sum()
    work = estimates - ages
    mad = np.abs(work, out=work) @ share
    rmse = np.sqrt(np.square(work, out=work) @ share)
    centred = ages - ages @ share
    np.subtract(estimates, (estimates @ share)[:, None], out=work)
    covariance = work @ (centred * share)
    variance, age_variance = np.square(work, out=work) @ share, centred**2 @ share
    spread = np.where(np.minimum(variance, age_variance) > FLAT, np.sqrt(variance * age_variance), np.nan)
    return np.array([np.clip(covariance / spread, -1, 1), mad, rmse])


def score(estimates: ArrayLike, ages: ArrayLike, weights: Floats | None = None) -> Score:
    r, mad, rmse = scores(np.asarray(estimates, float)[None], np.asarray(ages, float), weights)[:, 0].tolist()
    return Score(None if np.isnan(r) else r, mad, rmse)


def pearson(first: ArrayLike, second: ArrayLike) -> float | None:
    return score(first, second).r
