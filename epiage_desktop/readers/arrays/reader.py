"""An array file's tables as betas: the way in to this package."""

from collections.abc import Collection
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from epiage_desktop.domain.arrays.probes import probe_name
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import first_few, message
from epiage_desktop.domain.common.progress import Progress, silent
from epiage_desktop.domain.measurement.plate import Unit
from epiage_desktop.readers.arrays.beta_table import BetaTable, read_beta_table
from epiage_desktop.readers.arrays.hashing import hashing
from epiage_desktop.readers.arrays.long_lines import header_cells
from epiage_desktop.readers.arrays.probe_lines import CG, WORD, ProbeLines
from epiage_desktop.readers.arrays.streams import table_streams
from epiage_desktop.readers.arrays.table_start import TableStart, find_start
from epiage_desktop.readers.arrays.table_stream import NoTable, TableStream

EMPTY = "the file is empty."

# Telling an array from a panel of a few CpGs that are named by their probes.
MOST_PROBES_OF_A_PANEL = 20
GLANCED_LINES = 30
GLANCED_BYTES = 2000


def read_tables(
    path: Path,
    wanted: Collection[str],
    *,
    unit: Unit | None = None,
    detection_p: float = 0.01,
    hashed: bool = False,
    progress: Progress = silent,
) -> list[BetaTable]:
    """One for each sheet or archive member that names probes. There is at least one."""
    if not hashed:
        return _read_tables(path, wanted, unit or "fraction", detection_p, progress)
    with hashing(path, progress) as wait_for_hash:
        tables = _read_tables(path, wanted, unit or "fraction", detection_p, progress)
        sha256 = wait_for_hash()
    for table in tables:
        table.file = replace(table.file, source=replace(table.file.source, sha256=sha256))
    return tables


def listed_probes(path: Path, progress: Progress = silent) -> set[str]:
    """The probes that every table of an array file, a manifest or a plain list names."""
    probes_by_table = []
    refusal = Refusal(EMPTY, path.name)
    with closing(table_streams(path, progress)) as streams:
        for stream in streams:
            try:
                probes_by_table.append(_probes_in(stream, find_start(stream)))
            except NoTable as no_table:
                refusal = no_table
    if not probes_by_table:
        raise refusal
    return set.intersection(*probes_by_table)


def names_probes(path: Path) -> bool:
    """Whether the file starts as a table of many probes does. Of a text file it reads only that start."""
    try:
        with closing(table_streams(path, silent)) as streams:
            for stream in streams:
                try:
                    return _starts_with_many_probes(stream, find_start(stream))
                except NoTable:
                    continue
    except Refusal:
        return path.suffix.lower() in (".gz", ".zip")  # only the array reader can say what is wrong with an archive
    return False


def _read_tables(
    path: Path, wanted: Collection[str], unit: Unit, detection_p: float, progress: Progress
) -> list[BetaTable]:
    tables = []
    skipped_parts = []
    refusals = []
    with closing(table_streams(path, progress)) as streams:
        for stream in streams:
            try:
                tables.append(read_beta_table(stream, wanted, unit, detection_p))
            except NoTable as refusal:
                skipped_parts.append(stream.part.location)
                refusals.append(refusal)
    if not tables:
        raise refusals[0] if refusals else Refusal(EMPTY, path.name)
    if skipped_parts:
        note = message("array-file.parts-without-probes", file=path.name, parts=first_few(skipped_parts))
        for table in tables:
            table.file = replace(table.file, notes=(*table.file.notes, note))
    return tables


def _probes_in(stream: TableStream, start: TableStart) -> set[str]:
    if start.wide:
        names = (probe_name(cell) for cell in header_cells(stream, start.separator))
        return {name for name in names if name}
    return {probe for _, probe, _ in ProbeLines(stream, start).matching(None)}


def _starts_with_many_probes(stream: TableStream, start: TableStart) -> bool:
    first_line = stream.read_line(GLANCED_BYTES)
    if first_line.count(CG) > MOST_PROBES_OF_A_PANEL:
        return True
    if start.wide:
        return False
    lines = [first_line, *(stream.read_line(GLANCED_BYTES) for _ in range(GLANCED_LINES - 1))]
    probe_digits = {line.lower().split(CG, 1)[-1][:WORD] for line in lines}
    return len(probe_digits) > MOST_PROBES_OF_A_PANEL
