"""SVMr, SVMl and SVMp: epsilon regression on standardised values and ages, with the defaults of R's e1071."""

from typing import Any

import numpy as np

from epiage_desktop.domain.method.model import Cubic, Polynomial, Radial
from epiage_desktop.science.common.metrics import Floats
from epiage_desktop.science.models.predict import cubes, triples
from epiage_desktop.science.models.scaling import linear_model, standardise

COST = 1.0
EPSILON = 0.1
# libsvm, which R uses, stops short of the optimum. With few people that shows, so libsvm itself is used. With
# many it matters less, and solving for the few explicit features is some twenty times faster.
MOST_FOR_LIBSVM = 400


def fit_radial(sites: tuple[str, ...], values: Floats, ages: Floats, cost: float = COST, reach: float = 1.0) -> Radial:
    """Gamma is `reach` over the number of sites."""
    z, centre, scale = standardise(np.column_stack([values, ages]))
    fit = _libsvm("rbf", z, cost, reach)
    return Radial(
        sites,
        float(centre[-1] + fit.intercept_[0] * scale[-1]),
        tuple(centre[:-1].tolist()),
        tuple(scale[:-1].tolist()),
        gamma=reach / len(sites),
        weights=tuple((fit.dual_coef_[0] * scale[-1]).tolist()),
        vectors=tuple(map(tuple, fit.support_vectors_.T.tolist())),
    )


def fit_linear(sites: tuple[str, ...], values: Floats, ages: Floats) -> Polynomial:
    z, centre, scale = standardise(np.column_stack([values, ages]))
    return linear_model(sites, *_feature_weights("linear", z, z[:, :-1]), centre, scale)


def fit_cubic(sites: tuple[str, ...], values: Floats, ages: Floats) -> Cubic:
    z, centre, scale = standardise(np.column_stack([values, ages]))
    # The kernel (x.y / k)^3 counts each product once for every order of its three factors.
    i, j, k = triples(len(sites))
    factor = np.sqrt(np.select([i == k, (i == j) | (j == k)], [1, 3], 6) / len(sites) ** 3)
    weights, offset = _feature_weights("poly", z, cubes(z[:, :-1]) * factor)
    return Cubic(
        sites,
        float(centre[-1] + offset * scale[-1]),
        tuple(centre[:-1].tolist()),
        tuple(scale[:-1].tolist()),
        tuple((weights * factor * scale[-1]).tolist()),
    )


def _libsvm(kernel: str, z: Floats, cost: float = COST, reach: float = 1.0) -> Any:
    from sklearn.svm import SVR

    gamma = reach / (z.shape[1] - 1)
    return SVR(kernel=kernel, gamma=gamma, C=cost, epsilon=EPSILON, cache_size=100).fit(z[:, :-1], z[:, -1])


def _feature_weights(kernel: str, z: Floats, features: Floats) -> tuple[Floats, float]:
    """Weights and offset, for a kernel that is the dot product of `features`."""
    if len(z) > MOST_FOR_LIBSVM:
        return solve_on_features(features, z[:, -1])
    fit = _libsvm(kernel, z)
    return fit.dual_coef_[0] @ features[fit.support_], float(fit.intercept_[0])


def solve_on_features(features: Floats, target: Floats) -> tuple[Floats, float]:
    """Minimises |w|^2 / 2 + COST x sum of max(0, |target - features.w - offset| - EPSILON).

    Mehrotra's predictor-corrector interior point method, as Ferris and Munson (2002) apply it to support
    vectors: some fifteen steps, each a linear system with one unknown per feature.
    """
    design = np.column_stack([features, np.ones(len(target))])
    penalty = np.diag([1.0] * features.shape[1] + [0.0])
    side = np.array([[1.0], [-1.0]])  # each person has a constraint above the tube and one below
    weights = np.zeros(design.shape[1])
    # Two pairs per constraint, whose products go to zero: its multiplier and slack, COST less that and its excess.
    room = EPSILON - side * target
    primal = np.array([np.maximum(room, 0), np.maximum(-room, 0)]) + 0.5
    dual = np.full_like(primal, COST / 2)
    for _ in range(100):
        gap = np.vdot(primal, dual) / primal.size
        if gap < 1e-9:
            return weights[:-1], float(weights[-1])
        ratio = primal / dual
        stiffness = 1 / (ratio[0] + ratio[1])
        system = design.T * (stiffness[0] + stiffness[1]) @ design + penalty
        aim = -primal
        for corrector in (False, True):
            pull = (aim[0] - aim[1]) * stiffness
            force = dual[0] + pull
            d_weights = np.linalg.solve(system, (force[0] - force[1]) @ design - penalty @ weights)
            d_dual = side[:, None] * (pull - stiffness * side * (design @ d_weights))
            d_primal = aim - ratio * d_dual
            step = 1 / max(1, -(d_dual / dual).min(), -(d_primal / primal).min())
            if not corrector:
                reached = np.vdot(primal + step * d_primal, dual + step * d_dual) / primal.size
                aim = (reached**3 / gap**2 - d_primal * d_dual) / dual - primal
        weights += 0.995 * step * d_weights
        primal += 0.995 * step * d_primal
        dual += 0.995 * step * d_dual
    raise ArithmeticError("The support vector regression did not converge")
