"""Reading array files, and keeping the rows that the clocks need."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from epiage_desktop.domain.arrays.array import ArrayExtract
from epiage_desktop.domain.arrays.clock import Clock
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.progress import Progress, silent, stage
from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.hashes import array_run_id, clock_hash
from epiage_desktop.domain.measurement.plate import Unit
from epiage_desktop.domain.measurement.run import ARRAYS, RunEntry
from epiage_desktop.storage.workspace import Workspace, now
from epiage_desktop.workflows.arrays.clocks import clocks, probe_reference
from epiage_desktop.workflows.lab.settings import limits_of

if TYPE_CHECKING:
    from epiage_desktop.readers.arrays.table import BetaTable


def looks_like_array(path: Path) -> bool:
    from epiage_desktop.readers.arrays.table import names_probes

    return names_probes(path)


def beta_tables(
    workspace: Workspace,
    paths: Sequence[Path],
    probes: Collection[str],
    unit: Unit | None,
    hashed: bool,
    progress: Progress,
) -> list[BetaTable]:
    """Every table of every file, with no sample named twice."""
    from epiage_desktop.readers.arrays.table import read_tables

    limit = limits_of(workspace).detection_p
    tables: list[BetaTable] = []
    seen: dict[str, str] = {}
    for index, path in enumerate(paths):
        step = stage(progress, index / len(paths), (index + 1) / len(paths))
        for table in read_tables(path, probes, unit=unit, detection_p=limit, hashed=hashed, progress=step):
            sheet = table.file.source.sheet
            for sample in table.samples:
                if other := seen.get(folded(sample.name)):
                    cause = f'the sample name "{sample.name}" is repeated: {other} has it too. Give each its own name.'
                    raise Refusal(cause, path.name, sheet)
                seen[folded(sample.name)] = f"{path.name}, {sheet}" if sheet else path.name
            tables.append(table)
    return tables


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
    wanted = set(probe_reference().means).union(*(clock.weights for clock in using))
    digests = tuple(clock_hash(clock) for clock in using)
    extracts = []
    for table in beta_tables(workspace, paths, wanted, unit, hashed, progress):
        samples = tuple(
            replace(sample, betas=tuple([beta if beta == beta else None for beta in betas.tolist()]))
            for sample, betas in zip(table.samples, table.betas.T, strict=True)
        )
        extracts.append(ArrayExtract(table.file, tuple(table.probes), samples, digests))
    return tuple(extracts)


def by_run_id(extracts: Sequence[ArrayExtract]) -> dict[str, ArrayExtract]:
    """By their measurements, so that a renamed copy of a file is the same run."""
    return {array_run_id(extract): extract for extract in extracts}


def store_extracts(workspace: Workspace, extracts: Sequence[ArrayExtract]) -> list[str]:
    """Keeps the rows used and each file's hash, as runs that a case can use. Gives their ids."""
    by_key = by_run_id(extracts)
    with workspace.action(f"Imported the clock probes of {listed(each.file.source.name for each in extracts)}"):
        for key, extract in by_key.items():
            if workspace.get(ArrayExtract, key) is None:
                workspace.put(key, extract)
                entry = RunEntry(key, extract.file.source.name, "casework", ARRAYS, len(extract.samples), "", "", now())
                workspace.put(key, entry)
    return list(by_key)
