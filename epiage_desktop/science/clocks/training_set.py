"""Choosing the probes and samples that a clock is trained on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from epiage_desktop.domain.arrays.array import ArraySample
from epiage_desktop.domain.arrays.clock import Clock, ProbeReference
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Text, message, sentence
from epiage_desktop.domain.common.names import folded
from epiage_desktop.science.clocks.elastic_net import Singles
from epiage_desktop.science.clocks.training_filters import MOSTLY_MISSING, measured_probes, sample_faults
from epiage_desktop.science.common.metrics import Floats, Indices

FEWEST_SAMPLES = 30  # three for each fold
PROBES_FOR_FILTERS = 25_000  # read beside a clock's own, to judge the samples by
METHYLATION_PROBES = ("cg", "ch")  # the others measure SNPs, variants and controls


class TrainingCohort(NamedTuple):
    """All that was read for training."""

    probes: list[str]
    samples: list[ArraySample]
    studies: list[str]  # one for each sample
    betas: Singles  # probes x samples; NaN is missing
    simulated: bool
    notes: list[Text]


class Candidate(NamedTuple):
    """A sample that was offered for training."""

    name: str
    study: str
    age: float | None
    why_dropped: Text  # empty if it is used


class TrainingSet(NamedTuple):
    """What passes the filters. `betas`, `ages` and `studies` hold the candidates that are used, in order."""

    candidates: list[Candidate]
    probes: list[str]
    betas: Singles  # probes x samples
    ages: Floats
    studies: Indices  # places in `study_names`
    study_names: list[str]
    simulated: bool
    notes: list[Text]


def probes_to_read(
    shared: set[str], basis: Clock | None, platforms: Sequence[str], reference: ProbeReference
) -> list[str]:
    """Sorted, from the probes that all the files share. `basis` is the clock whose probes are to be used, if any."""
    if platforms:
        if basis is None or any(probe not in reference.means for probe in basis.weights):
            raise Refusal(
                "A platform's gaps are known only for the bundled clocks. Give its manifest with --shared-with."
            )
        shared = shared - _gaps_of(platforms, reference)
    probes = sorted(probe for probe in shared if probe.startswith(METHYLATION_PROBES))
    to_train_on = probes if basis is None else [probe for probe in basis.weights if probe in shared]
    if not to_train_on:
        raise Refusal("The files and platforms share no probe to train on.")
    stride = len(probes) // PROBES_FOR_FILTERS + 1
    return sorted({*to_train_on, *probes[::stride]})


def _gaps_of(platforms: Sequence[str], reference: ProbeReference) -> set[str]:
    gaps: set[str] = set()
    for name, dropped in reference.gaps.items():
        if any(platform.startswith(name) for platform in platforms):  # EPICv2 also lacks what EPIC does
            gaps.update(dropped)
    return gaps


def study_of(sample: ArraySample, column: str, file_name: str) -> str:
    """From `column`, which every sample with an age must fill. Without one, from "study" or else the file's name."""
    wanted = folded(column or "study")
    values = [value for heading, value in sample.facts.items() if folded(heading) == wanted]
    if values and values[0]:
        return values[0]
    if column and sample.age is not None:
        raise Refusal(f'the sample "{sample.name}" has nothing in the column "{column}".', file_name)
    return file_name


def filter_cohort(cohort: TrainingCohort, basis: Clock | None) -> TrainingSet:
    """Drops samples, then probes. With a `basis`, only that clock's probes are kept."""
    candidates = _judge_samples(cohort)
    kept = [column for column, candidate in enumerate(candidates) if not candidate.why_dropped]
    ages = np.array([candidates[column].age for column in kept], float)
    _check_enough_samples(ages, candidates)
    study_names, studies = np.unique([cohort.studies[column] for column in kept], return_inverse=True)
    betas = cohort.betas.take(kept, axis=1)

    is_measured = measured_probes(betas, studies)
    rows = np.flatnonzero(is_measured).tolist()
    if basis:
        rows = [row for row in rows if cohort.probes[row] in basis.weights]
    if not rows:
        raise Refusal(f"Every probe is missing in {MOSTLY_MISSING:.0%} of the samples or more.")

    dropped = message("training.dropped", samples=len(candidates) - len(kept), probes=int((~is_measured).sum()))
    return TrainingSet(
        candidates=candidates,
        probes=[cohort.probes[row] for row in rows],
        betas=betas[rows],
        ages=ages,
        studies=studies,
        study_names=study_names.tolist(),
        simulated=cohort.simulated,
        notes=[*cohort.notes, dropped],
    )


def _judge_samples(cohort: TrainingCohort) -> list[Candidate]:
    _, study_numbers = np.unique(cohort.studies, return_inverse=True)
    filter_faults = sample_faults(cohort.betas, study_numbers)
    candidates = []
    for sample, study, filter_fault in zip(cohort.samples, cohort.studies, filter_faults, strict=True):
        if sample.fault:
            why_dropped = sample.fault
        elif sample.age is None:
            why_dropped = message("training.no-age")
        else:
            why_dropped = filter_fault
        candidates.append(Candidate(name=sample.name, study=study, age=sample.age, why_dropped=why_dropped))
    return candidates


def _check_enough_samples(ages: Floats, candidates: Sequence[Candidate]) -> None:
    if len(ages) >= FEWEST_SAMPLES and ages.min() < ages.max():
        return
    cause = f"Training needs {FEWEST_SAMPLES} samples of different ages, and {len(ages)} pass the filters."
    dropped = [candidate for candidate in candidates if candidate.why_dropped]
    if dropped:
        cause += f" The first dropped is {dropped[0].name}. {sentence(dropped[0].why_dropped)}"
    raise Refusal(cause)
