"""The elastic net's path, with glmnet's objective and penalties (Friedman et al. 2010, J Stat Softw 33:1).

For n samples, it minimises |y - w·z|² / 2n + penalty x (a|w|₁ + (1 - a)|w|² / 2) over the weights w, with a = L1_RATIO.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from epiage_desktop.science.common.metrics import Floats, Indices

Singles = NDArray[np.float32]

L1_RATIO = 0.5
# glmnet's defaults: the number of penalties, and the smallest as a share of the largest.
PENALTY_COUNT = 100
SMALLEST_SHARE = 1e-4
SMALLEST_SHARE_WITH_FEW_SAMPLES = 0.01
LEAST_PROBE_SD = 1e-6  # less is rounding error
MOST_ITERATIONS = 5000


class Problem(NamedTuple):
    """Standardised by the training samples alone, whose means also fill any gap."""

    betas: Singles  # standardised, probes x samples
    target: Singles  # standardised, one for each sample
    probe_means: Floats
    probe_sds: Floats
    target_mean: float
    target_sd: float


def standardise(betas: Singles, target: Floats, samples: Indices) -> Problem:
    """The problem of fitting to `samples`. `betas` is probes x all samples, with NaN for a missing one."""
    # The copy that `take` makes is changed in place, since it can fill much of the memory.
    table = betas.take(samples, axis=1)
    is_missing = np.isnan(table)
    table[is_missing] = 0
    measured_counts = len(samples) - is_missing.sum(axis=1)
    probe_means = table.sum(axis=1, dtype=float) / np.maximum(measured_counts, 1)
    table -= probe_means[:, None].astype(np.float32)
    table[is_missing] = 0
    probe_sds = np.sqrt(np.vecdot(table, table) / len(samples)).astype(float)
    probe_sds[probe_sds < LEAST_PROBE_SD] = np.inf  # a probe that does not vary gets no weight
    table /= probe_sds[:, None].astype(np.float32)

    target_mean = float(target[samples].mean())
    target_sd = float(target[samples].std()) or 1.0
    return Problem(
        betas=table,
        target=((target[samples] - target_mean) / target_sd).astype(np.float32),
        probe_means=probe_means,
        probe_sds=probe_sds,
        target_mean=target_mean,
        target_sd=target_sd,
    )


def penalty_grid(problem: Problem) -> Floats:
    """From the least penalty that keeps every weight at zero, downwards in equal ratios."""
    probe_count, sample_count = problem.betas.shape
    largest = float(np.abs(problem.betas @ problem.target).max()) / sample_count / L1_RATIO * problem.target_sd
    share = SMALLEST_SHARE_WITH_FEW_SAMPLES if sample_count < probe_count else SMALLEST_SHARE
    return np.asarray(np.geomspace(largest, largest * share, PENALTY_COUNT))


def weight_path(problem: Problem, penalties: Floats, tolerance: float) -> Floats:
    """Weights per beta, penalties x probes. `tolerance` is the duality gap at which a fit stops.

    A weight leaves zero only when its probe's pull, the size of its covariance with the residuals, passes
    penalty x L1_RATIO. So each penalty is solved on the few probes in play, and again if that brings in more.
    """
    betas = problem.betas
    target = problem.target
    path = np.zeros((len(penalties), len(betas)))
    weights = np.zeros(len(betas), np.float32)
    pulls = np.abs(betas @ target) / len(target)
    for step, penalty in enumerate(penalties / problem.target_sd):
        threshold = penalty * L1_RATIO
        threshold_past_rounding = threshold * (1 + 10 * tolerance)
        in_play = np.flatnonzero((weights != 0) | (pulls > threshold))
        while len(in_play):
            betas_in_play = betas[in_play]
            weights[in_play] = _solve(betas_in_play, target, weights[in_play], penalty, tolerance)
            residuals = target - weights[in_play] @ betas_in_play
            pulls = np.abs(betas @ residuals) / len(target)
            widened = np.union1d(in_play, np.flatnonzero(pulls > threshold_past_rounding))
            if len(widened) == len(in_play):
                break
            in_play = widened
        path[step] = weights
    return _per_beta(problem, path)


def _solve(betas: Singles, target: Singles, first_weights: Singles, penalty: float, tolerance: float) -> Singles:
    """One weight for each row of `betas` (probes x samples), by coordinate descent from `first_weights`."""
    from sklearn.linear_model import enet_path

    _, weights, _ = enet_path(
        betas.T,
        target,
        l1_ratio=L1_RATIO,
        alphas=[penalty],
        coef_init=first_weights,
        tol=tolerance,
        max_iter=MOST_ITERATIONS,
        precompute=False,
        check_input=False,
    )
    return np.asarray(weights[:, 0])


def least_squares(problem: Problem) -> Floats:
    """Weights per beta with no penalty, 1 x probes: a path of one step."""
    weights = np.linalg.lstsq(problem.betas.T.astype(float), problem.target.astype(float))[0]
    return _per_beta(problem, weights[None])


def _per_beta(problem: Problem, standardised_weights: Floats) -> Floats:
    return np.asarray(standardised_weights * (problem.target_sd / problem.probe_sds))


def path_scores(problem: Problem, path: Floats, betas: Singles) -> Floats:
    """Penalties x samples, from `path` (penalties x probes) and `betas` (probes x samples)."""
    used = np.flatnonzero(path.any(axis=0))
    centred = np.nan_to_num(betas[used] - problem.probe_means[used, None])  # a missing beta counts as the mean
    return np.asarray(problem.target_mean + path[:, used] @ centred)
