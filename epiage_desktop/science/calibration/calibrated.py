"""The calibrated procedure."""

from collections.abc import Callable

import numpy as np

from epiage_desktop.domain.model import Blend, Model, Polynomial
from epiage_desktop.science.calibration.donors import People
from epiage_desktop.science.families.quadratic import with_squares
from epiage_desktop.science.families.scaling import standardise
from epiage_desktop.science.predict import predict


def _ridge(sites: tuple[str, ...], people: People, penalty: float) -> Polynomial:
    z, centre, scale = standardise(with_squares(people.values))
    weights = np.linalg.solve(z.T @ z + penalty * np.eye(z.shape[1]), z.T @ people.ages) / scale
    linear, squared = weights.reshape(2, -1).tolist()
    return Polynomial(sites, float(people.ages.mean() - centre @ weights), tuple(linear), tuple(squared))


def calibrate_line(model: Model, sites: tuple[str, ...], people: People) -> Blend:
    slope, intercept = np.polyfit(predict(model, people.values, sites), people.ages, 1).tolist()
    return Blend(model.sites, (model,), (slope,), intercept)


def calibrator(sites: tuple[str, ...], reference: People | None) -> Callable[[People], Model]:
    if reference is None:
        return lambda people: _ridge(sites, people, 3)
    whole, curves = _ridge(sites, reference, 1), np.polyfit(reference.ages, reference.values, 2)

    def fit(people: People) -> Model:
        shifts = (np.vander(people.ages, 3) @ curves - people.values).mean(axis=0)
        line = calibrate_line(Blend(sites, (whole,), (1.0,), 0.0, tuple(shifts.tolist())), sites, people)
        return Blend(sites, (line, _ridge(sites, people, 3)), (0.5, 0.5))

    return fit
