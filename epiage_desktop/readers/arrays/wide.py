"""Tables with samples in rows."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

import numpy as np

from epiage_desktop.domain.arrays.probes import probe_name
from epiage_desktop.readers.arrays.column_kinds import describe_column
from epiage_desktop.readers.arrays.columns import GENOME_STUDIO_COLUMNS, MOST_SAMPLES, sample_columns, too_many_samples
from epiage_desktop.readers.arrays.long_lines import LongLine, header_cells, read_long_line
from epiage_desktop.readers.arrays.probe_lines import CG_NAME_LENGTH
from epiage_desktop.readers.arrays.probe_rows import PREVIEW_PROBES, ProbeRows, ragged_line
from epiage_desktop.readers.arrays.table_start import TableStart
from epiage_desktop.readers.arrays.table_stream import TableStream, decode
from epiage_desktop.readers.arrays.values import Floats, NotANumber, read_measurements
from epiage_desktop.readers.files.separators import split_line
from epiage_desktop.readers.tables.vocabulary import heads_array_names

MOST_LABEL_COLUMNS = 200  # a cohort's phenotypes have a few dozen
MOST_ROWS = GENOME_STUDIO_COLUMNS * MOST_SAMPLES
ROW_NUMBER_DIGITS = 5  # a longer number is a name, such as a chip's barcode
LEAST_NUMBERED_ROWS = 3  # fewer may be samples that are named 1 and 2


@dataclass
class _Header:
    width: int = 0
    filled_width: int = 0
    probe_count: int = 0
    first_probes: list[str] = field(default_factory=list)
    wanted_probes: dict[int, str] = field(default_factory=dict)  # as written, by column
    labels: dict[int, str] = field(default_factory=dict)  # the headings that are not probes, by column


class _SampleRow(NamedTuple):
    labels: list[str]  # one for each label heading
    values: Floats  # of the wanted probes
    first_cells: list[str]
    extremes: Floats


def read_wide(stream: TableStream, start: TableStart, wanted: Collection[str], with_extremes: bool) -> ProbeRows:
    header = _read_header(stream, start, wanted)
    probes = list(header.wanted_probes.values())
    table = ProbeRows(probe_count=header.probe_count, first_probes=header.first_probes, probes=probes)
    if not probes:
        return table
    reader = _SampleRowReader(stream, start, header, with_extremes)
    rows = reader.read_rows()
    headings = reader.label_headings
    if not rows:
        raise stream.refusal("no sample follows the probe names.")
    if not headings:
        raise stream.refusal("no column names the samples.")
    naming = _naming_label(headings, rows)
    described = [describe_column(index, row.labels[naming], row.first_cells) for index, row in enumerate(rows)]
    table.columns = sample_columns(stream, described)
    used_rows = [rows[index] for index in table.columns.used]
    table.values = np.array([row.values for row in used_rows]).T
    if with_extremes:
        table.extremes = np.array([row.extremes for row in used_rows]).T
    for sample, indexes in table.columns.samples.items():
        table.facts[sample] = _facts_in(used_rows[min(indexes.values())], headings, naming)
    return table


def _read_header(stream: TableStream, start: TableStart, wanted: Collection[str]) -> _Header:
    header = _Header()
    for column, cell in enumerate(header_cells(stream, start.separator)):
        header.width = column + 1
        if cell:
            header.filled_width = header.width
        is_plain_name = len(cell) == CG_NAME_LENGTH and cell.startswith("cg")  # faster than a pattern, a million times
        probe = cell if is_plain_name else probe_name(cell)
        if probe:
            header.probe_count += 1
            if header.probe_count <= PREVIEW_PROBES:
                header.first_probes.append(cell)
            if probe in wanted:
                header.wanted_probes[column] = cell
        elif len(header.labels) < MOST_LABEL_COLUMNS:
            header.labels[column] = cell
    return header


class _SampleRowReader:
    """R gives its row names no heading, which shifts every row by one. That shows only once a whole row is counted."""

    def __init__(self, stream: TableStream, start: TableStart, header: _Header, with_extremes: bool) -> None:
        self._stream = stream
        self._start = start
        self._header = header
        self._with_extremes = with_extremes
        self._shift = 0
        self._keep_cells_for(shifts=[0, 1])

    @property
    def label_headings(self) -> list[str]:
        headings = list(self._header.labels.values())
        return ["", *headings] if self._shift else headings

    def read_rows(self) -> list[_SampleRow]:
        rows: list[_SampleRow] = []
        for number in count(self._start.line + 1):
            not_values = self._possible_labels if self._with_extremes else None
            line = read_long_line(self._stream, self._start.separator, self._kept, not_values)
            if line.width == 0:
                break
            if line.filled_width == 0:
                continue
            if not rows and line.width == self._header.width + 1 and 0 not in self._header.labels:
                self._shift = 1
            rows.append(self._sample_row(line, number))
            if len(rows) == 1:
                self._keep_cells_for(shifts=[self._shift])
            if len(rows) > MOST_ROWS:
                raise too_many_samples(self._stream)
        return rows

    def _keep_cells_for(self, shifts: list[int]) -> None:
        labels = {0}
        probes: set[int] = set()
        for shift in shifts:
            labels.update(column + shift for column in self._header.labels)
            probes.update(column + shift for column in self._header.wanted_probes)
        self._possible_labels = np.array(sorted(labels))
        self._kept = np.array(sorted(labels | probes))

    def _sample_row(self, line: LongLine, number: int) -> _SampleRow:
        header = self._header
        shift = self._shift
        if line.width < header.filled_width + shift or line.filled_width > header.width + shift:
            raise ragged_line(self._stream, line.width, header.filled_width + shift, f"line {number}")
        cells = [line.cells[column + shift].decode(errors="replace") for column in header.wanted_probes]
        try:
            values = read_measurements(cells)
        except NotANumber as error:
            probe = list(header.wanted_probes.values())[error.index]
            raise self._stream.refusal(str(error), f"line {number}, {probe}") from None
        label_columns = [column + shift for column in header.labels]
        if shift:
            label_columns.insert(0, 0)
        held_back = set(self._possible_labels.tolist()) - set(label_columns)  # they proved to be values
        line.widen_extremes([line.cells[column] for column in held_back if column in line.cells])
        labels = [self._label_in(line.cells.get(column, b"")) for column in label_columns]
        return _SampleRow(labels, values, first_cells=cells[:PREVIEW_PROBES], extremes=line.extremes)

    def _label_in(self, cell: bytes) -> str:
        unquoted = split_line(decode(cell), self._start.separator)
        return unquoted[0].strip() if unquoted else ""


def _naming_label(headings: list[str], rows: list[_SampleRow]) -> int:
    """Which label is the sample's name: the first headed as such, or else the first that is more than a row number."""
    for index, heading in enumerate(headings):
        if heads_array_names(heading):
            return index
    starts_with_numbers = all(row.labels[0].isdigit() and len(row.labels[0]) <= ROW_NUMBER_DIGITS for row in rows)
    if starts_with_numbers and not headings[0] and len(rows) >= LEAST_NUMBERED_ROWS:
        for index in range(len(headings)):
            labels = {row.labels[index] for row in rows}
            if len(labels) == len(rows) and not all(label.isdigit() for label in labels):
                return index
    return 0


def _facts_in(row: _SampleRow, headings: list[str], naming: int) -> dict[str, str]:
    facts = {}
    for index, (heading, label) in enumerate(zip(headings, row.labels, strict=True)):
        if heading and label and index != naming:
            facts[heading] = label
    return facts
