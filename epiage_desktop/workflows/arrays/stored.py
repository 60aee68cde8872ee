"""Scoring, reporting and calibrating on the arrays that a workspace holds."""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from epiage_desktop.domain.arrays.array import ArrayRun, ClockAccuracy
from epiage_desktop.domain.arrays.clock import Clock
from epiage_desktop.domain.common.progress import Progress
from epiage_desktop.domain.measurement.run import ARRAYS, RunEntry
from epiage_desktop.domain.method.validation import Validation
from epiage_desktop.reports.arrays.array import ages_table, quality_table, results_table
from epiage_desktop.reports.layout.document import Document, Table
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.arrays.scoring import array_report, calibrate_clock, evaluate, score_stored
from epiage_desktop.workflows.importing.runs import run_entries


class StoredArrays(NamedTuple):
    """Some stored runs, with what the analyst says of their samples."""

    run_ids: tuple[str, ...]
    known_ages: Path | None
    tissue: str


class ScoredArrays(NamedTuple):
    run: ArrayRun  # without its betas, which are large and are not shown
    accuracies: list[ClockAccuracy]
    ages: Table
    quality: Table
    results: Table


def array_runs(workspace: Workspace) -> list[RunEntry]:
    """Oldest first."""
    return run_entries(workspace, assay=ARRAYS)


def imported_clocks(workspace: Workspace) -> list[Clock]:
    return list(workspace.all(Clock).values())


def score_and_evaluate(workspace: Workspace, arrays: StoredArrays, group_by: str) -> ScoredArrays:
    """If these runs have no column `group_by`, they are evaluated as one group."""
    run = _score(workspace, arrays)
    return ScoredArrays(
        run=replace(run, extracts=()),
        accuracies=evaluate(run, group_by if group_by in run.columns else ""),
        ages=ages_table(run),
        quality=quality_table(run),
        results=results_table(run),
    )


def stored_arrays_report(workspace: Workspace, arrays: StoredArrays, group_by: str) -> Document:
    return array_report(workspace, _score(workspace, arrays), group_by)


def calibrate_on_stored(
    workspace: Workspace, arrays: StoredArrays, clock_name: str, min_dna_ng: float | None, progress: Progress
) -> Validation:
    return calibrate_clock(workspace, _score(workspace, arrays), clock_name, min_dna_ng, progress)


def _score(workspace: Workspace, arrays: StoredArrays) -> ArrayRun:
    return score_stored(workspace, arrays.run_ids, arrays.known_ages, arrays.tissue)
