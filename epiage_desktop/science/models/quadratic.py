"""MQR: least squares on every subset of the values and their squares."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from epiage_desktop.science.common.metrics import Floats
from epiage_desktop.science.models.scaling import standardise, standardise_people

ALIASED = 1e-11  # a term with less of its variance left unexplained by earlier terms is dropped, as R's lm does


def with_squares(values: Floats) -> Floats:
    """People x terms, from people x sites."""
    return np.hstack([values, values**2])


@lru_cache(maxsize=4)
def subset_masks(term_count: int) -> NDArray[np.int64]:
    """Every subset of the terms, as a number in which bit j stands for term j.

    The order is the search's: small subsets first, and among those of one size, the ones with early terms.
    """
    masks = np.arange(1, 2**term_count)
    earliness = np.zeros_like(masks)  # the bits in reverse, so that the first term counts most
    for term in range(term_count):
        earliness += ((masks >> term) & 1) << (term_count - term)
    return masks[np.lexsort((-earliness, np.bitwise_count(masks)))]


def fit_every_subset(values: Floats, ages: Floats) -> tuple[Floats, Floats]:
    """From `values` (people x sites): intercepts, and coefficients (models x terms), zero for the terms left out.

    One pass of the sweep operator (Goodnight 1979) over the Gram matrix: at each term, every model so far
    branches into one without the term and one with it, so that no work is done twice.
    """
    people = standardise_people(with_squares(values), ages)
    term_count = people.values.shape[1]
    unexplained = (people.z.T @ people.z / len(ages))[None]
    slopes = np.zeros((1, 0, term_count + 1))
    for _ in range(term_count):
        unexplained, slopes = _branch_on_next_term(unexplained, slopes)
    # Only age is left to explain, and each model stands at the number that is its mask.
    coefficients = slopes[subset_masks(term_count), :, 0]
    coefficients *= people.age_scale / people.scale
    return people.age_centre - coefficients @ people.centre, coefficients


def _branch_on_next_term(unexplained: Floats, slopes: Floats) -> tuple[Floats, Floats]:
    """The same two arrays for twice the models: first those without the next term, then those with it.

    The later columns are the next term, those after it, and age. `unexplained` (models x later x later) is the
    covariance that each model leaves among them. `slopes` (models x earlier x later) regresses them on its terms.
    """
    pivot = unexplained[:, :1, :1]
    slopes_on_term = unexplained[:, :1, 1:] / np.where(pivot > ALIASED, pivot, np.inf)

    unexplained_without = unexplained[:, 1:, 1:]
    unexplained_with = unexplained_without - unexplained[:, 1:, :1] * slopes_on_term
    slopes_without = np.hstack([slopes[:, :, 1:], np.zeros_like(slopes_on_term)])
    slopes_with = np.hstack([slopes[:, :, 1:] - slopes[:, :, :1] * slopes_on_term, slopes_on_term])
    return np.concatenate([unexplained_without, unexplained_with]), np.concatenate([slopes_without, slopes_with])


def variance_inflation(terms: Floats) -> list[float | None]:
    """1 / (1 - R^2) of each column of `terms` (people x terms) on the others (Marquardt 1970).

    It is None for a column that the others determine.
    """
    z, _, _ = standardise(terms)
    factors: list[float | None] = []
    for column in range(z.shape[1]):
        others = np.delete(z, column, axis=1)
        slopes = np.linalg.lstsq(others, z[:, column])[0]
        unexplained = float(np.var(z[:, column] - others @ slopes, ddof=1))
        factors.append(1 / unexplained if unexplained > ALIASED else None)
    return factors
