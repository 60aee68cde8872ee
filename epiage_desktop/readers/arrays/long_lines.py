"""A line that may hold a million cells is read in pieces, and never split whole."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from epiage_desktop.readers.arrays.probe_rows import widen_extremes
from epiage_desktop.readers.arrays.table_stream import TableStream, decode
from epiage_desktop.readers.arrays.values import Floats, read_number
from epiage_desktop.readers.files.separators import split_line

Indexes = NDArray[np.intp]


class _Piece(NamedTuple):
    data: bytes  # from the start of a cell
    ends: Indexes  # where the separator stands after each whole cell

    def cells(self, indexes: Indexes) -> list[bytes]:
        starts = np.where(indexes > 0, self.ends[indexes - 1] + 1, 0)
        return [self.data[start:end] for start, end in zip(starts.tolist(), self.ends[indexes].tolist(), strict=True)]

    def filled_width(self, separator: str) -> int:
        length = len(self.data[: self.ends[-1]].rstrip(f'{separator} "'.encode()))
        return int(np.searchsorted(self.ends, length)) + 1 if length else 0


@dataclass
class LongLine:
    cells: dict[int, bytes] = field(default_factory=dict)  # those asked for, by column
    width: int = 0  # 0 at the end of the table
    filled_width: int = 0  # up to its last cell that is not empty
    extremes: Floats = field(default_factory=lambda: np.full(2, np.nan))  # its lowest and highest value, if asked for

    def widen_extremes(self, cells: list[bytes]) -> None:
        values = np.array([read_number(cell.decode(errors="replace")) for cell in cells], float)
        widen_extremes(self.extremes, np.fmin.reduce(values, initial=np.nan), np.fmax.reduce(values, initial=np.nan))


def header_cells(stream: TableStream, separator: str) -> Iterator[str]:
    for piece in _pieces_of_line(stream, separator):
        text = decode(piece.data[: piece.ends[-1] + 1])
        cells = split_line(text + ".", separator)[:-1]  # the stand-in cell keeps empty ones before it from being cut
        yield from map(str.strip, cells)


def read_long_line(stream: TableStream, separator: str, kept: Indexes, not_values: Indexes | None) -> LongLine:
    """Keeps the cells of the sorted columns `kept`. With `not_values`, it finds the extremes of all other columns."""
    line = LongLine()
    for piece in _pieces_of_line(stream, separator):
        first_column = line.width
        line.width += len(piece.ends)
        kept_here = kept[np.searchsorted(kept, first_column) : np.searchsorted(kept, line.width)]
        line.cells.update(zip(kept_here.tolist(), piece.cells(kept_here - first_column), strict=True))
        if filled_width := piece.filled_width(separator):
            line.filled_width = first_column + filled_width
        if not_values is not None:
            line.widen_extremes(piece.cells(np.setdiff1d(np.arange(len(piece.ends)), not_values - first_column)))
    return line


def _pieces_of_line(stream: TableStream, separator: str) -> Iterator[_Piece]:
    """Nothing at the end of the table."""
    data = stream.read_piece()
    if not data:
        return
    while not data.endswith(b"\n"):
        ends = _cell_ends(data, separator)
        if len(ends):
            yield _Piece(data, ends)
            data = data[ends[-1] + 1 :]
        stream.check_line_length(len(data))
        data += stream.read_piece() or b"\n"  # the last line may have no line end
    data = data.rstrip(b" \r\n") + separator.encode()
    ends = _cell_ends(data, separator)
    if len(ends):
        yield _Piece(data, ends)


def _cell_ends(data: bytes, separator: str) -> Indexes:
    """Where each separator stands that is not inside quotation marks."""
    codes = np.frombuffer(data, np.uint8)
    ends = np.flatnonzero(codes == ord(separator))
    if b'"' not in data:
        return ends
    marks_before = np.searchsorted(np.flatnonzero(codes == ord('"')), ends)
    return ends[np.flatnonzero(marks_before % 2 == 0)]
