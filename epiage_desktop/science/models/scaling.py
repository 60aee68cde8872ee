"""Standardising, as R's `scale` does it."""

import numpy as np

from epiage_desktop.domain.method.model import Polynomial
from epiage_desktop.science.common.metrics import FLAT, Floats


def standardise(values: Floats) -> tuple[Floats, Floats, Floats]:
    """The z-scores, centre and scale of each column. A column that does not vary becomes zeros."""
    centre, variance = values.mean(axis=0), values.var(axis=0, ddof=1)
    varies = variance > FLAT
    scale = np.where(varies, np.sqrt(variance), 1.0)
    return (values - centre) / scale * varies, centre, scale


def linear_model(sites: tuple[str, ...], slopes: Floats, offset: float, centre: Floats, scale: Floats) -> Polynomial:
    """A line between z-scores as one from percent to years. `centre` and `scale` end with those of age."""
    linear = slopes * scale[-1] / scale[:-1]
    intercept = float(centre[-1] + offset * scale[-1] - linear @ centre[:-1])
    return Polynomial(sites, intercept, tuple(linear.tolist()), (0.0,) * len(sites))
