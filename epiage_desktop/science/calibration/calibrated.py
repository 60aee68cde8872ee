"""The calibrated procedure: a model of the reference, moved to the lab, and blended with one of the lab's own."""

from collections.abc import Callable

import numpy as np

from epiage_desktop.domain.method.model import Blend, Model, Radial
from epiage_desktop.science.donors.donors import People
from epiage_desktop.science.models.predict import predict
from epiage_desktop.science.models.support_vectors import fit_radial

# A wide kernel: nearly a quadratic near the data, but a stray value moves it far less.
COST, REACH = 4.0, 0.07
EVEN_AT = 60  # donors, at which the lab's own model weighs as much as the reference's
HUBER_STEPS = 8


def _smooth(sites: tuple[str, ...], people: People) -> Radial:
    return fit_radial(sites, *people, cost=COST, reach=REACH)


def calibrate_line(model: Model, sites: tuple[str, ...], people: People) -> Blend:
    """A line from the model's ages to the true ones, under Huber's loss, so that one wrong record cannot tilt it."""
    raw, weights = predict(model, people.values, sites), np.ones(len(people.ages))
    for _ in range(HUBER_STEPS):
        centre, age = np.average(raw, weights=weights), np.average(people.ages, weights=weights)
        slope = weights * (raw - centre) @ (people.ages - age) / (weights @ (raw - centre) ** 2 + 1e-12)
        errors = np.maximum(np.abs(age + slope * (raw - centre) - people.ages), 1e-9)
        weights = np.minimum(1, 1.48 * np.median(errors) / errors)
    return Blend(model.sites, (model,), (float(slope),), float(age - slope * centre))


def calibrator(sites: tuple[str, ...], reference: People | None) -> Callable[[People], Model]:
    if reference is None:
        return lambda people: _smooth(sites, people)
    general, curves = _smooth(sites, reference), np.polyfit(reference.ages, reference.values, 2)

    def fit(people: People) -> Model:
        shifts = (np.vander(people.ages, 3) @ curves - people.values).mean(axis=0)  # the lab's age-matched offsets
        moved = calibrate_line(Blend(sites, (general,), (1.0,), 0.0, tuple(shifts.tolist())), sites, people)
        own = len(people.ages) / (len(people.ages) + EVEN_AT)
        return Blend(sites, (moved, _smooth(sites, people)), (1 - own, own))

    return fit
