"""Reading array files and their age sheets, and keeping the rows that the clocks need."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from epiage_desktop.domain.arrays.array import ArrayExtract
from epiage_desktop.domain.arrays.clock import Clock
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import listing, message
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.progress import Progress, silent, stage
from epiage_desktop.domain.hashes import array_run_id, clock_hash
from epiage_desktop.domain.measurement.plate import Unit
from epiage_desktop.domain.measurement.run import ARRAYS, RunEntry
from epiage_desktop.storage.workspace import Workspace, now
from epiage_desktop.workflows.arrays.clocks import clocks, probe_reference
from epiage_desktop.workflows.importing.runs import run_entries, stored_run
from epiage_desktop.workflows.lab.settings import limits_of

if TYPE_CHECKING:
    from epiage_desktop.domain.measurement.donor import DonorSheet
    from epiage_desktop.readers.arrays.beta_table import BetaTable


def looks_like_array(path: Path) -> bool:
    from epiage_desktop.readers.arrays.reader import names_probes

    return names_probes(path)


def age_sheet(workspace: Workspace, ages: Path | DonorSheet | None) -> DonorSheet | None:
    """Reads the sheet, unless it is read already or there is none."""
    if not isinstance(ages, Path):
        return ages
    from epiage_desktop.workflows.importing.donors import load_ages

    return load_ages(workspace, ages)


def beta_tables(
    workspace: Workspace,
    paths: Sequence[Path],
    probes: Collection[str],
    *,
    unit: Unit | None = None,
    hashed: bool = False,
    progress: Progress = silent,
) -> list[BetaTable]:
    """Every table of every file, with no sample named twice."""
    from epiage_desktop.readers.arrays.reader import read_tables

    detection_p = limits_of(workspace).detection_p
    tables: list[BetaTable] = []
    place_by_name: dict[str, str] = {}
    for index, path in enumerate(paths):
        file_progress = stage(progress, index / len(paths), (index + 1) / len(paths))
        for table in read_tables(
            path, probes, unit=unit, detection_p=detection_p, hashed=hashed, progress=file_progress
        ):
            _claim_sample_names(table, path.name, place_by_name)
            tables.append(table)
    return tables


def _claim_sample_names(table: BetaTable, file_name: str, place_by_name: dict[str, str]) -> None:
    """Adds the table's samples to `place_by_name`, and refuses a name that is there already."""
    sheet = table.file.source.sheet
    place = f"{file_name}, {sheet}" if sheet else file_name
    for sample in table.samples:
        name = folded(sample.name)
        if name in place_by_name:
            other_place = place_by_name[name]
            cause = f'the sample name "{sample.name}" is repeated: {other_place} has it too. Give each its own name.'
            raise Refusal(cause, file_name, sheet)
        place_by_name[name] = place


def read_arrays(
    workspace: Workspace,
    paths: Sequence[Path],
    using: Sequence[Clock] | None = None,
    *,
    unit: Unit | None = None,
    hashed: bool = False,
    progress: Progress = silent,
) -> tuple[ArrayExtract, ...]:
    """The rows that the clocks `using` need; by default, all the workspace's clocks."""
    using = using or clocks(workspace)
    probes = set(probe_reference().means)
    for clock in using:
        probes.update(clock.weights)
    clock_hashes = tuple(clock_hash(clock) for clock in using)
    tables = beta_tables(workspace, paths, probes, unit=unit, hashed=hashed, progress=progress)
    return tuple(_extract_of(table, clock_hashes) for table in tables)


def _extract_of(table: BetaTable, clock_hashes: tuple[str, ...]) -> ArrayExtract:
    samples = []
    for sample, column in zip(table.samples, table.betas.T, strict=True):
        betas = [None if math.isnan(beta) else beta for beta in column.tolist()]
        samples.append(replace(sample, betas=tuple(betas)))
    return ArrayExtract(file=table.file, probes=tuple(table.probes), samples=tuple(samples), clocks=clock_hashes)


def by_run_id(extracts: Sequence[ArrayExtract]) -> dict[str, ArrayExtract]:
    """By their measurements, so that a renamed copy of a file is the same run."""
    return {array_run_id(extract): extract for extract in extracts}


def store_extracts(workspace: Workspace, extracts: Sequence[ArrayExtract]) -> list[str]:
    """Keeps the rows used and each file's hash, as runs that a case can use. Gives their ids."""
    run_ids = []
    file_names = listing(extract.file.source.name for extract in extracts)
    with workspace.action(message("arrays.imported", files=file_names)):
        for run_id, extract in by_run_id(extracts).items():
            held_id = _id_if_held(workspace, run_id, extract)
            if held_id is None:
                workspace.put(run_id, extract)
                workspace.put(run_id, _run_entry(run_id, extract))
            run_ids.append(held_id or run_id)
    return run_ids


def _id_if_held(workspace: Workspace, run_id: str, extract: ArrayExtract) -> str | None:
    """An earlier release may have read other ages or facts from the very same file, and so given it another id."""
    if workspace.get(ArrayExtract, run_id):
        return run_id
    for run in run_entries(workspace, assay=ARRAYS):
        if run.wells == len(extract.samples) and _is_same_table(stored_run(workspace, ArrayExtract, run.id), extract):
            return run.id
    return None


def _is_same_table(held: ArrayExtract, new: ArrayExtract) -> bool:
    """The same bytes, read into the same betas for the same clocks."""
    is_same_file = bool(new.file.source.sha256) and new.file.source.sha256 == held.file.source.sha256
    if not is_same_file or new.clocks != held.clocks:
        return False
    return [sample.betas for sample in new.samples] == [sample.betas for sample in held.samples]


def _run_entry(run_id: str, extract: ArrayExtract) -> RunEntry:
    return RunEntry(
        id=run_id,
        file=extract.file.source.name,
        use="casework",
        assay=ARRAYS,
        wells=len(extract.samples),
        run_date="",
        lot="",
        imported=now(),
    )
