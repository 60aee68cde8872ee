"""Standardising, as R's `scale` does it."""

from dataclasses import dataclass

import numpy as np

from epiage_desktop.domain.method.model import Polynomial, straight_line
from epiage_desktop.science.common.metrics import FLAT, Floats


def standardise(table: Floats) -> tuple[Floats, Floats, Floats]:
    """The z-scores, centre and scale of each column. A column that does not vary becomes zeros."""
    centre = table.mean(axis=0)
    variance = table.var(axis=0, ddof=1)
    varies = variance > FLAT
    scale = np.where(varies, np.sqrt(variance), 1.0)
    z = (table - centre) / scale
    z[:, ~varies] *= 0  # a zero keeps its sign, which shows in a stored model and so in its id
    return z, centre, scale


@dataclass(frozen=True, eq=False)
class Standardised:
    """People's values and ages as z-scores, and the way back to percent and years."""

    z: Floats  # people x (sites + 1); the last column is age
    centre: Floats  # for each site
    scale: Floats
    age_centre: float
    age_scale: float

    @property
    def values(self) -> Floats:
        return self.z[:, :-1]

    @property
    def ages(self) -> Floats:
        return self.z[:, -1]

    def in_years(self, z_of_age: float) -> float:
        return float(self.age_centre + z_of_age * self.age_scale)

    def line_in_years(self, sites: tuple[str, ...], slopes: Floats, offset: float) -> Polynomial:
        """A line between z-scores as one from percent to years."""
        years_per_percent = slopes * self.age_scale / self.scale
        intercept = float(self.in_years(offset) - years_per_percent @ self.centre)
        return straight_line(sites, intercept, years_per_percent.tolist())


def standardise_people(values: Floats, ages: Floats) -> Standardised:
    """`values` is people x sites."""
    z, centre, scale = standardise(np.column_stack([values, ages]))
    return Standardised(z, centre=centre[:-1], scale=scale[:-1], age_centre=centre[-1], age_scale=scale[-1])
