"""MQR: least squares on every subset of the values and their squares."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from epiage_desktop.science.common.metrics import Floats
from epiage_desktop.science.models.scaling import standardise

ALIASED = 1e-11  # a term with less of its variance left unexplained by earlier terms is dropped, as R's lm does


def with_squares(values: Floats) -> Floats:
    return np.hstack([values, values**2])


@lru_cache(maxsize=4)
def subset_masks(count: int) -> NDArray[np.int64]:
    """Every subset of `count` terms in the search's order, as numbers in which bit j stands for term j."""
    masks = np.arange(1, 2**count)
    mirrored = np.sum([(masks >> bit & 1) << (count - bit) for bit in range(count)], axis=0)
    return masks[np.lexsort((-mirrored, np.bitwise_count(masks)))]


def fit_every_subset(values: Floats, ages: Floats) -> tuple[Floats, Floats]:
    """Intercepts, and coefficients (models x terms) that are zero for the terms left out.

    One pass of the sweep operator (Goodnight 1979) over the Gram matrix: at each term, every model so far
    branches into one without the term and one with it, so that no work is done twice.
    """
    z, centre, scale = standardise(np.column_stack([with_squares(values), ages]))
    count = z.shape[1] - 1
    left = (z.T @ z / len(z))[None]  # per model: the covariance that it leaves among later terms and age
    fitted = np.zeros((1, 0, count + 1))  # per model: the coefficients of later terms and age on earlier terms
    for _ in range(count):
        pivot = left[:, :1, :1]
        slope = left[:, :1, 1:] / np.where(pivot > ALIASED, pivot, np.inf)
        left = np.concatenate([left[:, 1:, 1:], left[:, 1:, 1:] - left[:, 1:, :1] * slope])
        without = np.hstack([fitted[:, :, 1:], np.zeros_like(slope)])
        fitted = np.concatenate([without, np.hstack([fitted[:, :, 1:] - fitted[:, :, :1] * slope, slope])])
    coefficients = fitted[subset_masks(count), :, 0]
    coefficients *= scale[-1] / scale[:-1]
    return centre[-1] - coefficients @ centre[:-1], coefficients


def variance_inflation(terms: Floats) -> list[float | None]:
    """1 / (1 - R^2) of each column on the others; None for a column that the others determine."""
    z = standardise(terms)[0]
    factors: list[float | None] = []
    for column in range(z.shape[1]):
        others = np.delete(z, column, axis=1)
        unexplained = float(np.var(z[:, column] - others @ np.linalg.lstsq(others, z[:, column])[0], ddof=1))
        factors.append(1 / unexplained if unexplained > ALIASED else None)
    return factors
