"""Support vector regression on a few explicit features, for many people.

This is the predictor-corrector interior point method of Mehrotra 1992, as Ferris and Munson 2002 apply it to support
vectors: some fifteen steps, each a linear system with one unknown per feature.

Each person has two constraints, one on each side of the tube around the fit. Each constraint has two pairs of
variables, whose products go to zero: its slack with its multiplier, and its excess with the cost less that multiplier.
So `primal` (slack, excess) and `dual` (multiplier, cost less multiplier) are both 2 pairs x 2 sides x people.
"""

from typing import NamedTuple

import numpy as np

from epiage_desktop.science.common.metrics import Floats

SIGNS = np.array([[1.0], [-1.0]])  # for the two sides, or for the two pairs
START_MARGIN = 0.5  # the first point must lie well inside the bounds
STEP_SHARE = 0.995  # of the way to the nearest bound, so that every variable stays positive
CONVERGED_GAP = 1e-9
MOST_STEPS = 100


class _Step(NamedTuple):
    weights: Floats
    primal: Floats
    dual: Floats
    length: float  # the share of the step, up to all of it, that reaches the nearest bound


def solve_epsilon_regression(features: Floats, target: Floats, cost: float, epsilon: float) -> tuple[Floats, float]:
    """The weights w and the offset for `features` (people x features).

    They minimise |w|^2 / 2 + cost x sum of max(0, |target - features.w - offset| - epsilon).
    """
    design = np.column_stack([features, np.ones(len(target))])
    penalty = np.diag([1.0] * features.shape[1] + [0.0])  # the offset is free
    weights = np.zeros(design.shape[1])
    room_in_tube = epsilon - SIGNS * target
    primal = np.array([np.maximum(room_in_tube, 0), np.maximum(-room_in_tube, 0)]) + START_MARGIN
    dual = np.full_like(primal, cost / 2)
    for _ in range(MOST_STEPS):
        gap = _duality_gap(primal, dual)
        if gap < CONVERGED_GAP:
            return weights[:-1], float(weights[-1])
        step = _NewtonSystem(design, penalty, weights, primal, dual).corrected_step(gap)
        weights += STEP_SHARE * step.length * step.weights
        primal += STEP_SHARE * step.length * step.primal
        dual += STEP_SHARE * step.length * step.dual
    raise ArithmeticError("The support vector regression did not converge")


def _duality_gap(primal: Floats, dual: Floats) -> float:
    """The mean product of a pair."""
    gap: float = np.vdot(primal, dual) / primal.size
    return gap


class _NewtonSystem:
    """The conditions for the optimum, made linear at one point, with all unknowns but the weights eliminated."""

    def __init__(self, design: Floats, penalty: Floats, weights: Floats, primal: Floats, dual: Floats) -> None:
        self.design = design
        self.primal = primal
        self.dual = dual
        self.penalty_gradient = penalty @ weights
        self.ratio = primal / dual
        self.stiffness = 1 / (self.ratio[0] + self.ratio[1])  # sides x people
        self.matrix = (design.T * (self.stiffness[0] + self.stiffness[1])) @ design + penalty

    def corrected_step(self, gap: float) -> _Step:
        """A trial step aims every product at zero. The gap that it would leave sets the aim of the real one."""
        trial = self._step(aim=-self.primal)
        gap_left = _duality_gap(self.primal + trial.length * trial.primal, self.dual + trial.length * trial.dual)
        aimed_gap = gap_left**3 / gap**2
        return self._step(aim=(aimed_gap - trial.primal * trial.dual) / self.dual - self.primal)

    def _step(self, aim: Floats) -> _Step:
        """`aim` is the change in `primal` that would bring each product to its goal if `dual` stood still."""
        pull = (aim[0] - aim[1]) * self.stiffness
        force = self.dual[0] + pull
        weights = np.linalg.solve(self.matrix, (force[0] - force[1]) @ self.design - self.penalty_gradient)
        multipliers = pull - self.stiffness * SIGNS * (self.design @ weights)
        dual = SIGNS[:, None] * multipliers
        primal = aim - self.ratio * dual
        length = 1 / max(1, -(dual / self.dual).min(), -(primal / self.primal).min())
        return _Step(weights, primal, dual, length)
