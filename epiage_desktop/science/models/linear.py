"""Straight lines: ordinary least squares, and a robust line through a model's ages."""

import numpy as np

from epiage_desktop.domain.method.model import Blend, Model, Polynomial, straight_line
from epiage_desktop.science.common.metrics import Floats
from epiage_desktop.science.models.predict import predict

HUBER_STEPS = 8
HUBER_BEND = 1.48  # times the median error, which is one standard deviation of a normal law
# These two keep a division finite: where the model gives everyone one age, and where the line meets a donor.
LEAST_SPREAD = 1e-12
LEAST_ERROR = 1e-9


def fit_least_squares(sites: tuple[str, ...], values: Floats, ages: Floats) -> Polynomial:
    """`values` is people x sites."""
    centre = values.mean(axis=0)
    slopes = np.linalg.lstsq(values - centre, ages - ages.mean())[0]
    return straight_line(sites, float(ages.mean() - centre @ slopes), slopes.tolist())


def calibrate_line(model: Model, sites: tuple[str, ...], values: Floats, ages: Floats) -> Blend:
    """The model, followed by a line from its ages for `values` (people x sites) to the true ones.

    The loss is that of Huber 1964, minimised by reweighting, so that one wrong record cannot tilt the line.
    """
    raw_ages = predict(model, values, sites)
    weights = np.ones(len(ages))
    for _ in range(HUBER_STEPS):
        mean_raw_age = np.average(raw_ages, weights=weights)
        mean_age = np.average(ages, weights=weights)
        centred = raw_ages - mean_raw_age
        slope = (weights * centred) @ (ages - mean_age) / (weights @ centred**2 + LEAST_SPREAD)
        errors = np.maximum(np.abs(mean_age + slope * centred - ages), LEAST_ERROR)
        weights = np.minimum(1, HUBER_BEND * np.median(errors) / errors)
    return Blend(model.sites, parts=(model,), weights=(float(slope),), intercept=float(mean_age - slope * mean_raw_age))
