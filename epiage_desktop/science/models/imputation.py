"""mMDA: the age as a missing value, imputed by regularised PCA (Josse and Husson 2016)."""

import numpy as np

from epiage_desktop.domain.method.model import Polynomial
from epiage_desktop.science.common.metrics import FLAT, Floats
from epiage_desktop.science.models.scaling import linear_model, standardise

COMPONENTS = 2


def fit_imputation(sites: tuple[str, ...], values: Floats, ages: Floats) -> Polynomial:
    """R's missMDA iterates on known and unknown people together, so that a result depends on its batch.

    Here the components come from the known people alone. The iteration's fixed point, age = P[age, age] age +
    P[age, sites] values for the shrunken projection P, is then a linear equation.
    """
    z, centre, scale = standardise(np.column_stack([values, ages]))
    people, columns = z.shape
    kept = min(COMPONENTS, len(sites))
    variances, axes = np.linalg.eigh(z.T @ z / people)  # ascending
    noise = people * variances[:-kept].sum() * columns / min(columns, people - 1)
    noise = min(noise / ((people - 1 - kept) * (columns - kept)), variances[-kept - 1])
    shrinkage = np.clip(1 - noise / np.maximum(variances[-kept:], FLAT), 0, 1)
    projection = axes[:, -kept:] @ (shrinkage * axes[-1, -kept:])
    # Where age is a component of its own, the sites say nothing of it.
    slopes = projection[:-1] / (1 - projection[-1]) if projection[-1] < 1 - 1e-9 else np.zeros(len(sites))
    return linear_model(sites, slopes, 0.0, centre, scale)
