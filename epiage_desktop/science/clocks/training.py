"""From a training set to a clock, with its accuracy on held-out samples."""

from typing import Literal, NamedTuple

import numpy as np
from msgspec.structs import replace

from epiage_desktop.domain.arrays.array import ClockAccuracy
from epiage_desktop.domain.arrays.clock import Clock
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Text
from epiage_desktop.domain.common.progress import Progress, silent
from epiage_desktop.science.clocks.accuracy import ALL_SAMPLES, accuracy
from epiage_desktop.science.clocks.ages import answer_at_means
from epiage_desktop.science.clocks.fitting import ADULT_AGE, FOLDS, Fit, fit_clock
from epiage_desktop.science.clocks.training_set import Candidate, TrainingSet

Kind = Literal["elastic-net", "filtered", "retrained"]

FITTED_SHARE = (FOLDS - 1) / FOLDS  # of the samples, in each fit of the cross-validation
MEAN_MARGIN = 1e-6  # from 0 and 1, where a filled probe would count as having no uncertainty


class Design(NamedTuple):
    """The clock that is to be trained."""

    name: str
    kind: Kind
    basis: Clock | None  # whose probes a filtered or retrained clock uses
    seed: int


class Training(NamedTuple):
    """A new clock, and how it did."""

    clock: Clock
    accuracies: list[ClockAccuracy]  # on held-out samples: all, then by study
    candidates: list[Candidate]
    held_out: dict[str, float]  # years, by the name of each sample that was used
    notes: list[Text]
    penalty: float  # as glmnet's lambda


def check_design(design: Design) -> None:
    needs_basis = design.kind != "elastic-net"
    has_basis = design.basis is not None
    if needs_basis != has_basis:
        raise Refusal(
            "A filtered or retrained clock needs the clock whose probes it uses, and no other kind takes one."
        )


def train(training_set: TrainingSet, design: Design, progress: Progress = silent) -> Training:
    penalised = design.kind != "retrained"
    if not penalised:
        _check_more_samples_than_probes(training_set)
    fit = fit_clock(training_set.betas, training_set.ages, training_set.studies, penalised, design.seed, progress)
    if not fit.weights.any():
        raise Refusal("No probe predicts these ages. Check that each age belongs to its sample.")
    accuracies = _held_out_accuracies(training_set, fit, design.name)
    description = _description(training_set, design, fit.penalty, accuracies[0].median_error)
    used_names = [candidate.name for candidate in training_set.candidates if not candidate.why_dropped]
    return Training(
        clock=_clock(training_set, fit, design.name, description),
        accuracies=accuracies,
        candidates=training_set.candidates,
        held_out=dict(zip(used_names, fit.held_out.tolist(), strict=True)),
        notes=training_set.notes,
        penalty=fit.penalty,
    )


def _check_more_samples_than_probes(training_set: TrainingSet) -> None:
    probe_count, sample_count = training_set.betas.shape
    unknowns = probe_count + 1  # with the intercept
    if sample_count * FITTED_SHARE <= unknowns:
        raise Refusal(
            f"An unpenalised refit needs more samples than probes: there are {sample_count} and {probe_count}."
        )


def _held_out_accuracies(training_set: TrainingSet, fit: Fit, clock_name: str) -> list[ClockAccuracy]:
    ages = training_set.ages
    accuracies = [accuracy(clock_name, ALL_SAMPLES, fit.held_out.tolist(), ages.tolist())]
    if len(training_set.study_names) > 1:
        for number, study in enumerate(training_set.study_names):
            in_study = training_set.studies == number
            accuracies.append(accuracy(clock_name, study, fit.held_out[in_study].tolist(), ages[in_study].tolist()))
    return accuracies


def _description(training_set: TrainingSet, design: Design, penalty: float, median_error: float) -> str:
    """For `Clock.training`."""
    if design.basis is None:
        model = "An elastic net on all shared probes"
    elif design.kind == "filtered":
        model = f"An elastic net on the probes of {design.basis.name}"
    else:
        model = f"An unpenalised refit of the probes of {design.basis.name}"
    probe_count, sample_count = training_set.betas.shape
    held_out = "studies" if len(training_set.study_names) > 1 else "samples"
    return (
        f"{model}: {sample_count:,} samples, {probe_count:,} probes, penalty {penalty:.6g}, seed {design.seed}. "
        f"Median error on held-out {held_out}: {median_error:.2f} years."
    )


def _clock(training_set: TrainingSet, fit: Fit, name: str, description: str) -> Clock:
    """Of the probes that have a weight."""
    weights = {}
    means = {}
    for row in np.flatnonzero(fit.weights).tolist():
        probe = training_set.probes[row]
        weights[probe] = float(fit.weights[row])
        means[probe] = float(np.clip(fit.means[row], MEAN_MARGIN, 1 - MEAN_MARGIN))
    clock = Clock(
        name=name,
        training=description,
        adult_age=ADULT_AGE,
        simulated=training_set.simulated,
        intercept=fit.intercept,
        weights=weights,
        means=means,
    )
    return replace(clock, known_answer=answer_at_means(clock))
