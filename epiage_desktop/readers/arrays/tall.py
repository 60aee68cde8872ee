"""Tables with probes in rows. Only the lines that are wanted are decoded."""

from collections.abc import Collection

import numpy as np

from epiage_desktop.domain.arrays.probes import probe_name
from epiage_desktop.readers.arrays.column_kinds import describe_column
from epiage_desktop.readers.arrays.columns import SampleColumns, sample_columns
from epiage_desktop.readers.arrays.probe_lines import ProbeLines
from epiage_desktop.readers.arrays.probe_rows import ProbeRows, ragged_line, widen_extremes
from epiage_desktop.readers.arrays.table_start import TableStart
from epiage_desktop.readers.arrays.table_stream import TableStream
from epiage_desktop.readers.arrays.tall_header import filled_width, find_header, read_preview
from epiage_desktop.readers.arrays.values import SHOWN_CHARACTERS, Floats, NotANumber, read_measurements
from epiage_desktop.readers.files.separators import split_line

MOST_ROWS_PER_PROBE = 10  # EPICv2 has ten designs of one site at the most
SPARE_ROWS = 1000  # so that a short list of probes, repeated a few times, still gets the plainer refusal


def read_tall(stream: TableStream, start: TableStart, wanted: Collection[str], with_extremes: bool) -> ProbeRows:
    preview = read_preview(stream, start)
    header = find_header(stream, start, preview)
    columns = _columns_of(stream, start, header, preview)
    line_reader = _LineReader(stream, start, header, columns.used)
    lines = ProbeLines(stream, start, header)
    extremes = np.full((2, len(columns.used)), np.nan) if with_extremes else None
    wanted = set(wanted)
    probes = []
    rows = []
    for number, probe, line in lines.matching(None if with_extremes else wanted):
        written_name, values = line_reader.read(line, number)
        if extremes is not None:
            widen_extremes(extremes, values, values)
        if probe in wanted:
            probes.append(written_name)
            rows.append(values)
            if len(rows) > MOST_ROWS_PER_PROBE * len(wanted) + SPARE_ROWS:
                raise stream.refusal("the probes are listed over and over. Give each one row.", f"line {number}")
    return ProbeRows(
        probe_count=lines.probe_count,
        first_probes=[row[start.probe_column].strip() for row in preview],
        probes=probes,
        columns=columns,
        values=np.array(rows).reshape(len(rows), len(columns.used)),
        extremes=extremes,
    )


def _columns_of(stream: TableStream, start: TableStart, header: list[str], preview: list[list[str]]) -> SampleColumns:
    for row in preview:
        if filled_width(row) > len(header):
            raise ragged_line(stream, len(row), len(header), f"the line of {row[start.probe_column]}")
    columns = []
    for index, heading in enumerate(header):
        first_cells = [row[index] for row in preview if index < len(row)]
        columns.append(describe_column(index, heading, first_cells))
    return sample_columns(stream, columns, start.probe_column)


class _LineReader:
    def __init__(self, stream: TableStream, start: TableStart, header: list[str], used: list[int]) -> None:
        self._stream = stream
        self._start = start
        self._header = header
        self._cells_needed = filled_width(header)
        self._used = used
        self._used_are_adjacent = used == list(range(used[0], used[-1] + 1))

    def read(self, line: bytes, number: int) -> tuple[str, Floats]:
        """Its probe's name as written, and the values of the used columns."""
        cells = split_line(line.decode(errors="replace"), self._start.separator)
        if len(cells) < self._cells_needed or filled_width(cells) > len(self._header):
            raise ragged_line(self._stream, len(cells), self._cells_needed, f"line {number}")
        name = cells[self._start.probe_column].strip()
        if not probe_name(name):
            raise self._stream.refusal(f'"{name[:SHOWN_CHARACTERS]}" is not a probe name.', f"line {number}")
        try:
            return name, read_measurements(self._used_cells(cells))
        except NotANumber as error:
            heading = self._header[self._used[error.index]]
            raise self._stream.refusal(str(error), f"line {number}, {name}, {heading}") from None

    def _used_cells(self, cells: list[str]) -> list[str]:
        if self._used_are_adjacent:  # a slice is much faster
            return cells[self._used[0] : self._used[-1] + 1]
        return [cells[index] for index in self._used]
