"""Array files to ages: reading, scoring, the report, and calibrating a clock as a lab method."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from epiage_desktop.domain.arrays.array import ArrayExtract, ArrayRun, ClockAccuracy
from epiage_desktop.domain.arrays.clock import Clock
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.progress import Progress, silent
from epiage_desktop.domain.common.stamps import NOT_VALIDATED, SIMULATED
from epiage_desktop.domain.hashes import clock_hash
from epiage_desktop.domain.measurement.plate import Unit
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.arrays.clocks import clock_assay, clock_named, clocks, probe_reference
from epiage_desktop.workflows.arrays.reading import age_sheet, read_arrays
from epiage_desktop.workflows.lab.reports import report_heading

if TYPE_CHECKING:
    from epiage_desktop.domain.measurement.donor import DonorSheet
    from epiage_desktop.domain.method.validation import Validation
    from epiage_desktop.reports.layout.document import Document


def score_arrays(
    workspace: Workspace,
    paths: Sequence[Path],
    *,
    ages: Path | DonorSheet | None = None,
    unit: Unit | None = None,
    tissue: str = "",
    hashed: bool = False,
    using: Sequence[Clock] | None = None,
    progress: Progress = silent,
) -> ArrayRun:
    """Reads the files and scores them with the clocks `using`; by default, all the workspace's clocks."""
    sheet = age_sheet(workspace, ages)  # first, so that a fault in it shows before a long read
    extracts = read_arrays(workspace, paths, using, unit=unit, hashed=hashed, progress=progress)
    return score_extracts(workspace, extracts, ages=sheet, tissue=tissue, using=using)


def score_extracts(
    workspace: Workspace,
    extracts: Sequence[ArrayExtract],
    *,
    ages: Path | DonorSheet | None = None,
    tissue: str = "",
    using: Sequence[Clock] | None = None,
) -> ArrayRun:
    """Scores rows that are already read, so that new ages or another tissue need no second reading."""
    from epiage_desktop.science.clocks.scoring import score_run

    using = using or clocks(workspace)
    run = score_run(extracts, using, probe_reference(), age_sheet(workspace, ages), tissue)
    return replace(run, simulated=run.simulated or workspace.practice)


def evaluate(run: ArrayRun, by: str = "") -> list[ClockAccuracy]:
    """Each clock against the known ages: on all samples, then on each group of the column `by`."""
    from epiage_desktop.science.clocks.accuracy import accuracies

    return accuracies(run, by)


def column_named(run: ArrayRun, name: str) -> str:
    for column in run.columns:
        if folded(column) == folded(name):
            return column
    raise Refusal(f'There is no column "{name}" to group by. There are: {", ".join(run.columns)}.')


def array_report(workspace: Workspace, run: ArrayRun, by: str | None = None) -> Document:
    """`by` is the column that groups the evaluation, or empty. By default it is the first that parts the samples."""
    from epiage_desktop.reports.arrays.array import array_document

    if by is None:
        by = next(iter(run.groupings), "")
    elif by:
        by = column_named(run, by)
    simulated = run.simulated or any(clock.simulated for clock in run.clocks)
    heading = report_heading(workspace, "ARR", SIMULATED if simulated else "", NOT_VALIDATED)
    return array_document(run, evaluate(run, by), by, heading)


def score_stored(workspace: Workspace, run_ids: Sequence[str], ages: Path | None, tissue: str) -> ArrayRun:
    """With every clock whose probes were kept when the files were read."""
    extracts = []
    for run_id in run_ids:
        if extract := workspace.get(ArrayExtract, run_id):
            extracts.append(extract)
    using = [clock for clock in clocks(workspace) if _were_read_for(clock, extracts)]
    return score_extracts(workspace, extracts, ages=ages, tissue=tissue, using=using)


def _were_read_for(clock: Clock, extracts: Sequence[ArrayExtract]) -> bool:
    wanted_hash = clock_hash(clock)
    return all(wanted_hash in extract.clocks for extract in extracts)


def calibrate_clock(
    workspace: Workspace, run: ArrayRun, clock_name: str, min_dna_ng: float | None = None, progress: Progress = silent
) -> Validation:
    """Validates a lab method on the run's samples of known age, exactly as for pyrosequencing."""
    from epiage_desktop.domain.method.validation import Settings
    from epiage_desktop.science.clocks.scoring import run_samples
    from epiage_desktop.workflows.methods.validation import validate

    clock = clock_named(run.clocks, clock_name)
    if not run.evaluated:
        raise Refusal("Calibration needs samples of known age. Add a sheet with the columns sample and age.")
    donors = run_samples(run, clock)
    settings = Settings(clock=clock.name, min_dna_ng=min_dna_ng)
    return validate(workspace, donors, reference=None, assay=clock_assay(clock), settings=settings, progress=progress)
