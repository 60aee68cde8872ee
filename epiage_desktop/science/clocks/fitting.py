"""Fitting a clock's weights as Pipek and Csabai 2023 do (section 2.3), and estimating each age without its sample."""

import warnings
from typing import NamedTuple

import numpy as np

from epiage_desktop.domain.common.progress import Progress, silent, stage
from epiage_desktop.science.clocks import elastic_net
from epiage_desktop.science.clocks.ages import transformed, years
from epiage_desktop.science.clocks.elastic_net import Problem, Singles
from epiage_desktop.science.common.metrics import Floats, Indices
from epiage_desktop.science.common.threads import in_threads
from epiage_desktop.science.donors.donors import deal

ADULT_AGE = 20.0  # of Horvath's transform
FOLDS = 10
# Duality gaps: for choosing the penalty, and for the clock itself.
ROUGH_TOLERANCE = 2e-3
FINE_TOLERANCE = 1e-5
WARM_UP_STRIDE = 4  # the last fit reaches its penalty by way of every fourth larger one
CROSS_VALIDATED = 0.9  # the share of the work that is done before the last fit


class Fit(NamedTuple):
    intercept: float
    weights: Floats  # one for each probe
    means: Floats  # one for each probe
    penalty: float
    held_out: Floats  # years, for each sample


def fit_clock(
    betas: Singles, ages: Floats, studies: Indices, penalised: bool, seed: int, progress: Progress = silent
) -> Fit:
    """An elastic net whose penalty is chosen by cross-validation or, if not `penalised`, least squares.

    `betas` is probes x samples. `ages` and `studies` hold each sample's age and the number of its study.
    """
    from sklearn.exceptions import ConvergenceWarning

    target = transformed(ages, ADULT_AGE)
    problem = elastic_net.standardise(betas, target, np.arange(len(ages)))
    penalties = elastic_net.penalty_grid(problem) if penalised else np.zeros(1)
    validator = _CrossValidator(betas, target, penalised)
    # Single precision cannot close every duality gap.
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        best_step, held_out_scores = validator.choose_step(penalties, deal(ages, FOLDS, seed), studies, progress)
        progress(CROSS_VALIDATED, "Fitting the clock")
        weights = _weights_at(problem, penalties, best_step) if penalised else elastic_net.least_squares(problem)[0]
    return Fit(
        intercept=float(problem.target_mean - weights @ problem.probe_means),
        weights=weights,
        means=problem.probe_means,
        penalty=float(penalties[best_step]),
        held_out=years(held_out_scores, ADULT_AGE),
    )


def _weights_at(problem: Problem, penalties: Floats, step: int) -> Floats:
    way_down = penalties[step % WARM_UP_STRIDE : step + 1 : WARM_UP_STRIDE]
    return np.asarray(elastic_net.weight_path(problem, way_down, FINE_TOLERANCE)[-1])


class _CrossValidator:
    """Scores samples by fits that lack them. A step is a place in the list of penalties."""

    def __init__(self, betas: Singles, target: Floats, penalised: bool) -> None:
        self._betas = betas
        self._target = target
        self._penalised = penalised

    def choose_step(
        self, penalties: Floats, fold_of: Indices, studies: Indices, progress: Progress
    ) -> tuple[int, Floats]:
        """The step with the least squared error, and each sample's held-out score.

        With several studies, that score comes from a fit that lacks the sample's whole study.
        """
        has_several_studies = len(np.unique(studies)) > 1
        first_round_end = 0.5 if has_several_studies else CROSS_VALIDATED
        scores = self._held_out_scores(penalties, fold_of, stage(progress, 0, first_round_end))
        squared_errors = (scores - self._target) ** 2
        if has_several_studies:
            study_fold_of = studies % FOLDS
            step_of = _steps_chosen_by_other_folds(squared_errors, study_fold_of)
            needed_penalties = penalties[: step_of.max() + 1]
            second_round = stage(progress, first_round_end, CROSS_VALIDATED)
            scores = self._held_out_scores(needed_penalties, study_fold_of, second_round)
        else:
            step_of = _steps_chosen_by_other_folds(squared_errors, fold_of)
        return _best_step(squared_errors), scores[step_of, np.arange(len(step_of))]

    def _held_out_scores(self, penalties: Floats, fold_of: Indices, progress: Progress) -> Floats:
        """Penalties x samples, each by the fit that lacked its fold."""

        def score_fold(fold: int) -> Floats:
            problem = elastic_net.standardise(self._betas, self._target, np.flatnonzero(fold_of != fold))
            if self._penalised:
                path = elastic_net.weight_path(problem, penalties, ROUGH_TOLERANCE)
            else:
                path = elastic_net.least_squares(problem)
            return elastic_net.path_scores(problem, path, self._betas[:, fold_of == fold])

        folds = np.unique(fold_of).tolist()
        scores_by_fold = in_threads(score_fold, folds, progress, "Cross-validating")
        scores = np.empty((len(penalties), len(fold_of)))
        for fold, fold_scores in zip(folds, scores_by_fold, strict=True):
            scores[:, fold_of == fold] = fold_scores
        return scores


def _best_step(squared_errors: Floats) -> int:
    """`squared_errors` is penalties x samples."""
    return int(squared_errors.mean(axis=1).argmin())


def _steps_chosen_by_other_folds(squared_errors: Floats, fold_of: Indices) -> Indices:
    """A step for each sample, so that its own error has no say in the penalty under which it is scored."""
    step_of = np.empty(len(fold_of), np.intp)
    for fold in np.unique(fold_of):
        step_of[fold_of == fold] = _best_step(squared_errors[:, fold_of != fold])
    return step_of
