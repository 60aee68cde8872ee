"""Training a clock as Pipek and Csabai 2023 do (sections 2.2 and 2.3). Tables are probes x samples."""

import warnings
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from epiage_desktop.domain.common.progress import Progress, silent, stage
from epiage_desktop.science.clocks import elastic_net
from epiage_desktop.science.clocks.ages import transformed, years
from epiage_desktop.science.clocks.elastic_net import Singles
from epiage_desktop.science.common.metrics import Floats, Indices
from epiage_desktop.science.common.threads import in_threads
from epiage_desktop.science.donors.donors import deal

ADULT_AGE = 20.0
LEAST_CORRELATION, LEAST_MAXIMUM, MOST_MISSING = 0.9, 0.96, 0.9
FOLDS = 10
ROUGH, EXACT = 2e-3, 1e-5  # duality gaps: for choosing the penalty, and for the clock itself


class Fit(NamedTuple):
    intercept: float
    weights: Floats
    means: Floats
    penalty: float
    held_out: Floats  # years, for each sample


def sample_faults(betas: Singles, studies: Indices) -> list[str]:
    """For each sample, which of the paper's filters drops it."""
    faults = [""] * len(studies)
    for study in np.unique(studies):
        members = np.flatnonzero(studies == study)
        own = betas.take(members, axis=1)
        top = np.fmax.reduce(own, axis=0)
        missing = np.isnan(own)
        means = np.nansum(own, axis=1) / np.maximum((~missing).sum(axis=1), 1)
        z = np.where(missing, means[:, None].astype(np.float32), own)[~missing.all(axis=1)]
        z -= z.mean(axis=0)
        z /= np.maximum(np.linalg.norm(z, axis=0), 1e-9)
        correlations = (z.sum(axis=1) @ z - 1) / (len(members) - 1) if len(members) > 1 else np.ones(1)
        for at, maximum, correlation in zip(members.tolist(), top.tolist(), correlations.tolist(), strict=True):
            if not correlation >= LEAST_CORRELATION:
                faults[at] = f"Its mean correlation within its cohort is {correlation:.3f}, under {LEAST_CORRELATION}."
            elif not maximum >= np.float32(LEAST_MAXIMUM):
                faults[at] = f"Its largest beta is {maximum:.3f}, under {LEAST_MAXIMUM}."
    return faults


def measured_probes(betas: Singles, studies: Indices) -> NDArray[np.bool_]:
    """Not 90% missing, either overall or in several studies."""
    missing = np.isnan(betas)
    lacking = np.sum([missing[:, studies == study].mean(axis=1) >= MOST_MISSING for study in np.unique(studies)], 0)
    return np.asarray((missing.mean(axis=1) < MOST_MISSING) & (lacking < 2))


def fit_clock(
    betas: Singles, ages: Floats, studies: Indices, penalised: bool, seed: int, progress: Progress = silent
) -> Fit:
    target, everyone = transformed(ages, ADULT_AGE), np.arange(len(ages))
    whole = elastic_net.problem(betas, target, everyone)
    steps = elastic_net.penalties(whole) if penalised else np.zeros(1)

    def weights_of(given: elastic_net.Problem, steps: Floats) -> Floats:
        return elastic_net.path(given, steps, ROUGH) if penalised else elastic_net.least_squares(given)

    def crossed(fold_of: Indices, steps: Floats, progress: Progress) -> Floats:
        """Steps x samples, each by the fits that lacked its fold."""

        def held_out(fold: int) -> Floats:
            given = elastic_net.problem(betas, target, np.flatnonzero(fold_of != fold))
            return elastic_net.scores(given, weights_of(given, steps), betas[:, fold_of == fold])

        found, folds = np.empty((len(steps), len(ages))), np.unique(fold_of).tolist()
        for fold, part in zip(folds, in_threads(held_out, folds, progress, "Cross-validating"), strict=True):
            found[:, fold_of == fold] = part
        return found

    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings(
        category=ConvergenceWarning, action="ignore"
    ):  # single precision cannot close every gap
        fold_of, grouped = deal(ages, FOLDS, seed), len(set(studies.tolist())) > 1
        found = crossed(fold_of, steps, stage(progress, 0, 0.5 if grouped else 0.9))
        errors = (found - target) ** 2
        best = int(errors.mean(axis=1).argmin())
        outer = studies % FOLDS if grouped else fold_of
        # A sample's own error has no say in the penalty under which it is scored.
        chosen = {fold: int(errors[:, outer != fold].mean(axis=1).argmin()) for fold in np.unique(outer).tolist()}
        if grouped:
            found = crossed(outer, steps[: max(chosen.values()) + 1], stage(progress, 0.5, 0.9))
        progress(0.9, "Fitting the clock")
        weights = (
            elastic_net.path(whole, steps[best::-4][::-1], EXACT)[-1] if penalised else weights_of(whole, steps)[0]
        )
    held_out = years(found[[chosen[fold] for fold in outer.tolist()], everyone], ADULT_AGE)
    return Fit(float(whole.centre - weights @ whole.means), weights, whole.means, float(steps[best]), held_out)
