"""mMDA: the age as a missing value, imputed by regularised PCA (Josse and Husson 2016)."""

import numpy as np

from epiage_desktop.domain.method.model import Polynomial
from epiage_desktop.science.common.metrics import FLAT, Floats
from epiage_desktop.science.models.scaling import standardise_people

COMPONENTS = 2
NEARLY_ALL = 1 - 1e-9  # a share that differs from the whole by rounding alone


def fit_imputation(sites: tuple[str, ...], values: Floats, ages: Floats) -> Polynomial:
    """`values` is people x sites.

    R's missMDA iterates on known and unknown people together, so that a result depends on its batch. Here the
    components come from the known people alone. The iteration's fixed point, age = P[age, age] age +
    P[age, sites] values for the shrunken projection P, is then a linear equation.
    """
    people = standardise_people(values, ages)
    projection = _projection_onto_age(people.z, kept=min(COMPONENTS, len(sites)))
    from_sites, from_age = projection[:-1], projection[-1]
    # Where age is a component of its own, the sites say nothing of it.
    slopes = from_sites / (1 - from_age) if from_age < NEARLY_ALL else np.zeros(len(sites))
    return people.line_in_years(sites, slopes, offset=0.0)


def _projection_onto_age(z: Floats, kept: int) -> Floats:
    """Age's row of P, from `z` (people x columns, age last). Each kept component is shrunk by its share of noise."""
    people, columns = z.shape
    variances, axes = np.linalg.eigh(z.T @ z / people)  # ascending
    dropped_variances, kept_variances = variances[:-kept], variances[-kept:]
    residual_squares = people * dropped_variances.sum() * columns / min(columns, people - 1)
    degrees_of_freedom = (people - 1 - kept) * (columns - kept)
    noise = min(residual_squares / degrees_of_freedom, dropped_variances[-1])
    shrinkage = np.clip(1 - noise / np.maximum(kept_variances, FLAT), 0, 1)
    return np.asarray(axes[:, -kept:] @ (shrinkage * axes[-1, -kept:]))
