"""Training an array clock from files of known age."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, get_args

import numpy as np

from epiage_desktop.domain.arrays.clock import Clock
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.progress import Progress, silent, stage
from epiage_desktop.domain.measurement.donor import DonorSheet
from epiage_desktop.domain.measurement.plate import Unit
from epiage_desktop.readers.arrays.reader import listed_probes
from epiage_desktop.science.clocks.known_ages import with_ages
from epiage_desktop.science.clocks.training import Design, Kind, check_design, train
from epiage_desktop.science.clocks.training_set import (
    PROBES_FOR_FILTERS,
    TrainingCohort,
    filter_cohort,
    probes_to_read,
    study_of,
)
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.arrays.clocks import probe_reference
from epiage_desktop.workflows.arrays.reading import age_sheet, beta_tables
from epiage_desktop.workflows.arrays.training_files import TrainingOutput

KINDS: tuple[Kind, ...] = get_args(Kind)
MOST_BETAS = 150_000_000  # 600 MB in single precision, of which fitting holds several copies
PROBES_FOR_COUNTING = 500  # read first from large files, to learn how many samples they hold


class Plan(NamedTuple):
    """All that the user chooses."""

    name: str = "trained"
    kind: Kind = "elastic-net"
    basis: Clock | None = None  # whose probes are used
    shared_with: Sequence[Path] = ()  # manifests, probe lists or array files
    platforms: Sequence[str] = ()
    study: str = ""  # a column of the age sheet; by default "study", or else each file
    unit: Unit | None = None
    seed: int = 0


def train_clock(
    workspace: Workspace, paths: Sequence[Path], ages: Path | None, plan: Plan, progress: Progress = silent
) -> TrainingOutput:
    design = Design(name=plan.name, kind=plan.kind, basis=plan.basis, seed=plan.seed)
    check_design(design)
    sheet = age_sheet(workspace, ages)
    shared = _shared_probes([*paths, *plan.shared_with], stage(progress, 0, 0.05))
    probes = probes_to_read(shared, plan.basis, plan.platforms, probe_reference())
    _check_size(workspace, paths, probes, plan.unit)
    cohort = _read_cohort(workspace, paths, probes, sheet, plan, stage(progress, 0.05, 0.2))
    training_set = filter_cohort(cohort, plan.basis)
    del cohort  # fitting needs the memory that its betas take
    return TrainingOutput(train(training_set, design, stage(progress, 0.2, 1)))


def _shared_probes(paths: Sequence[Path], progress: Progress) -> set[str]:
    probes_by_file = [listed_probes(path, progress) for path in paths]
    return set.intersection(*probes_by_file)


def _check_size(workspace: Workspace, paths: Sequence[Path], probes: list[str], unit: Unit | None) -> None:
    """Refuses, before they are read, more betas than the memory may hold."""
    if len(probes) <= PROBES_FOR_FILTERS:
        return
    tables = beta_tables(workspace, paths, probes[:PROBES_FOR_COUNTING], unit=unit)
    sample_count = sum(len(table.samples) for table in tables)
    if sample_count * len(probes) > MOST_BETAS:
        raise Refusal(
            f"{sample_count:,} samples x {len(probes):,} probes are more than the limit of {MOST_BETAS:,} betas. "
            "Restrict the probes with --shared-with, as the paper does."
        )


def _read_cohort(
    workspace: Workspace,
    paths: Sequence[Path],
    probes: list[str],
    sheet: DonorSheet | None,
    plan: Plan,
    progress: Progress,
) -> TrainingCohort:
    tables = beta_tables(workspace, paths, set(probes), unit=plan.unit, progress=progress)
    samples = []
    file_names = []
    for table in tables:
        for sample in table.samples:
            samples.append(sample)
            file_names.append(table.file.source.name)
    samples, notes = with_ages(samples, sheet)
    has_simulated_betas = any(table.file.simulated for table in tables)
    has_simulated_ages = sheet is not None and sheet.simulated
    return TrainingCohort(
        probes=probes,
        samples=samples,
        studies=[study_of(sample, plan.study, name) for sample, name in zip(samples, file_names, strict=True)],
        betas=np.hstack([table.betas.astype(np.float32) for table in tables]),
        simulated=workspace.practice or has_simulated_betas or has_simulated_ages,
        notes=notes,
    )
