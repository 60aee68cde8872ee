"""SVMr, SVMl and SVMp: epsilon regression (Smola and Schölkopf 2004) on standardised values and ages.

The settings are the defaults of R's e1071. In each fit, `values` is people x sites.
"""

from typing import Any

import numpy as np

from epiage_desktop.domain.method.model import Cubic, Polynomial, Radial
from epiage_desktop.science.common.metrics import Floats
from epiage_desktop.science.models.interior_point import solve_epsilon_regression
from epiage_desktop.science.models.predict import site_triples, triple_products
from epiage_desktop.science.models.scaling import Standardised, standardise_people

COST = 1.0
EPSILON = 0.1
KERNEL_CACHE_MB = 100  # for each thread
# libsvm, which R uses, stops short of the optimum. With few people that shows, so libsvm itself is used. With
# many it matters less, and solving for the few explicit features is some twenty times faster.
MOST_FOR_LIBSVM = 400


def fit_radial(
    sites: tuple[str, ...], values: Floats, ages: Floats, cost: float = COST, narrowness: float = 1.0
) -> Radial:
    """The kernel is exp(-gamma |x - y|^2), where gamma is `narrowness` over the number of sites."""
    people = standardise_people(values, ages)
    gamma = narrowness / len(sites)
    machine = _fit_libsvm("rbf", people, gamma, cost)
    return Radial(
        sites,
        intercept=people.in_years(machine.intercept_[0]),
        centre=tuple(people.centre.tolist()),
        scale=tuple(people.scale.tolist()),
        gamma=gamma,
        weights=tuple((machine.dual_coef_[0] * people.age_scale).tolist()),
        vectors=tuple(tuple(site_values) for site_values in machine.support_vectors_.T.tolist()),
    )


def fit_linear(sites: tuple[str, ...], values: Floats, ages: Floats) -> Polynomial:
    """The kernel is x.y."""
    people = standardise_people(values, ages)
    slopes, offset = _fit_features("linear", people, people.values)
    return people.line_in_years(sites, slopes, offset)


def fit_cubic(sites: tuple[str, ...], values: Floats, ages: Floats) -> Cubic:
    """The kernel is (x.y / sites)^3."""
    people = standardise_people(values, ages)
    # Multiplied out, the kernel counts each product once for every distinct order of its three factors.
    i, j, k = site_triples(len(sites))
    all_same = i == k
    two_same = (i == j) | (j == k)
    orders = np.select([all_same, two_same], [1, 3], default=6)
    feature_scale = np.sqrt(orders / len(sites) ** 3)
    weights, offset = _fit_features("poly", people, triple_products(people.values) * feature_scale)
    return Cubic(
        sites,
        intercept=people.in_years(offset),
        centre=tuple(people.centre.tolist()),
        scale=tuple(people.scale.tolist()),
        weights=tuple((weights * feature_scale * people.age_scale).tolist()),
    )


def _fit_libsvm(kernel: str, people: Standardised, gamma: float, cost: float) -> Any:
    from sklearn.svm import SVR

    machine = SVR(kernel=kernel, gamma=gamma, C=cost, epsilon=EPSILON, cache_size=KERNEL_CACHE_MB)
    return machine.fit(people.values, people.ages)


def _fit_features(kernel: str, people: Standardised, features: Floats) -> tuple[Floats, float]:
    """Weights and offset, for a kernel that is the dot product of `features` (people x features)."""
    person_count, site_count = people.values.shape
    if person_count > MOST_FOR_LIBSVM:
        return solve_epsilon_regression(features, people.ages, COST, EPSILON)
    machine = _fit_libsvm(kernel, people, gamma=1 / site_count, cost=COST)
    return machine.dual_coef_[0] @ features[machine.support_], float(machine.intercept_[0])
