"""The calibrated procedure: a model of the reference, moved to the lab, and blended with one of the lab's own."""

from collections.abc import Callable
from functools import partial

import numpy as np

from epiage_desktop.domain.method.model import Blend, Model, Radial
from epiage_desktop.science.donors.people import People
from epiage_desktop.science.models.linear import calibrate_line
from epiage_desktop.science.models.support_vectors import fit_radial

# A wide kernel: nearly a quadratic near the data, but a stray value moves it far less.
COST = 4.0
NARROWNESS = 0.07
DONORS_FOR_EQUAL_WEIGHT = 60  # with so many, the lab's own model weighs as much as the reference's
CURVE_DEGREE = 2  # of each site's methylation against age


def calibrator(sites: tuple[str, ...], reference: People | None) -> Callable[[People], Model]:
    """What fits the procedure's model to any of the donors. The reference's share of the work is done once, here."""
    if reference is None:
        return partial(_fit_smooth, sites)
    reference_model = _fit_smooth(sites, reference)
    reference_curves = np.polyfit(reference.ages, reference.values, CURVE_DEGREE)  # powers of age x sites

    def fit(donors: People) -> Model:
        # Each site is shifted by how far the donors lie from reference people of their ages.
        expected_values = np.vander(donors.ages, CURVE_DEGREE + 1) @ reference_curves
        shifts = (expected_values - donors.values).mean(axis=0)
        shifted = Blend(sites, parts=(reference_model,), weights=(1.0,), shifts=tuple(shifts.tolist()))
        moved_model = calibrate_line(shifted, sites, donors.values, donors.ages)
        lab_model = _fit_smooth(sites, donors)
        lab_weight = len(donors.ages) / (len(donors.ages) + DONORS_FOR_EQUAL_WEIGHT)
        return Blend(sites, parts=(moved_model, lab_model), weights=(1 - lab_weight, lab_weight))

    return fit


def _fit_smooth(sites: tuple[str, ...], people: People) -> Radial:
    return fit_radial(sites, people.values, people.ages, cost=COST, narrowness=NARROWNESS)
