"""The elastic net's path, with glmnet's objective and penalties (Friedman et al. 2010, J Stat Softw 33:1)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from epiage_desktop.science.common.metrics import Floats, Indices

L1_RATIO = 0.5
PENALTIES = 100
Singles = NDArray[np.float32]


class Problem(NamedTuple):
    """Standardised by the training samples alone, whose means also fill any gap."""

    z: Singles  # probes x samples
    y: Singles
    means: Floats
    scales: Floats
    centre: float
    spread: float


def problem(betas: Singles, target: Floats, samples: Indices) -> Problem:
    z = betas.take(samples, axis=1)
    missing = np.isnan(z)
    z[missing] = 0
    means = z.sum(axis=1, dtype=float) / np.maximum(len(samples) - missing.sum(axis=1), 1)
    z -= means[:, None].astype(np.float32)
    z[missing] = 0
    scales = np.sqrt(np.vecdot(z, z) / len(samples)).astype(float)
    scales[scales < 1e-6] = np.inf  # a probe that does not vary gets no weight
    z /= scales[:, None].astype(np.float32)
    centre, spread = float(target[samples].mean()), float(target[samples].std()) or 1.0
    return Problem(z, ((target[samples] - centre) / spread).astype(np.float32), means, scales, centre, spread)


def penalties(given: Problem) -> Floats:
    """From the least that keeps every weight at zero, downwards."""
    probes, samples = given.z.shape
    largest = float(np.abs(given.z @ given.y).max()) / samples / L1_RATIO * given.spread
    return np.asarray(np.geomspace(largest, largest * (0.01 if samples < probes else 1e-4), PENALTIES))


def path(given: Problem, steps: Floats, tolerance: float) -> Floats:
    """Weights per beta, steps x probes. Each step is solved on the few probes that the last one left in play."""
    from sklearn.linear_model import enet_path

    z, y = given.z, given.y
    weights, found = np.zeros(len(z), np.float32), np.zeros((len(steps), len(z)))
    pull = np.abs(z @ y) / len(y)
    for at, penalty in enumerate(steps / given.spread):
        limit = penalty * L1_RATIO
        working = np.flatnonzero((weights != 0) | (pull > limit))
        while len(working):
            rows = z[working]
            options = {"l1_ratio": L1_RATIO, "alphas": [penalty], "tol": tolerance, "max_iter": 5000}
            fit = enet_path(rows.T, y, coef_init=weights[working], precompute=False, check_input=False, **options)
            weights[working] = fit[1][:, 0]
            pull = np.abs(z @ (y - weights[working] @ rows)) / len(y)
            wider = np.union1d(working, np.flatnonzero(pull > limit * (1 + 10 * tolerance)))
            if len(wider) == len(working):
                break
            working = wider
        found[at] = weights
    return np.asarray(found * (given.spread / given.scales))


def least_squares(given: Problem) -> Floats:
    """As `path`, with one step and no penalty."""
    weights = np.linalg.lstsq(given.z.T.astype(float), given.y.astype(float))[0]
    return np.asarray(weights[None] * (given.spread / given.scales))


def scores(given: Problem, weights: Floats, betas: Singles) -> Floats:
    """Steps x samples."""
    used = np.flatnonzero(weights.any(axis=0))
    return np.asarray(given.centre + weights[:, used] @ np.nan_to_num(betas[used] - given.means[used, None]))
