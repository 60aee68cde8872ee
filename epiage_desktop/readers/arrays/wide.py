"""Tables with samples in rows. A line may hold a million cells, so it is read in pieces and never split whole."""

import re
from collections.abc import Collection, Iterator

import numpy as np
from numpy.typing import NDArray

from epiage_desktop.domain.arrays.probes import probe_name
from epiage_desktop.readers.arrays.cells import Floats, NotANumber, number, numbers, split
from epiage_desktop.readers.arrays.columns import MOST_SAMPLES, sample_columns
from epiage_desktop.readers.arrays.head import PREVIEW_ROWS, Head
from epiage_desktop.readers.arrays.rows import Rows, ragged, widen
from epiage_desktop.readers.arrays.streams import Text, decoded

SAMPLE_HEADING = re.compile(r"sample.?(id|name)?|(geo.)?accession|gsm|basename|id|name", re.IGNORECASE)
MOST_FACTS = 200


def _pieces(text: Text, separator: str) -> Iterator[tuple[bytes, NDArray[np.intp]]]:
    """One line in pieces of whole cells, each with where its cells end. Nothing at the end of the table."""
    rest, begun, mark = b"", False, separator.encode()
    while (piece := text.piece()) or begun:
        begun, last = True, not piece or piece.endswith(b"\n")
        data = (rest + piece).rstrip(b" \r\n") + mark if last else rest + piece
        codes = np.frombuffer(data, np.uint8)
        ends = np.flatnonzero(codes == mark[0])
        if b'"' in data:
            ends = ends[np.searchsorted(np.flatnonzero(codes == ord('"')), ends) % 2 == 0]
        if len(ends):
            yield data, ends
        if last:
            return
        rest = data[ends[-1] + 1 :] if len(ends) else data
        text.check_length(len(rest))


def _cells(data: bytes, ends: NDArray[np.intp], indexes: NDArray[np.intp]) -> list[bytes]:
    starts = np.where(indexes > 0, ends[indexes - 1] + 1, 0)
    return [data[start:end] for start, end in zip(starts.tolist(), ends[indexes].tolist(), strict=True)]


def header_cells(text: Text, head: Head) -> Iterator[str]:
    """Those of a header that may name a million probes."""
    for data, ends in _pieces(text, head.separator):
        yield from map(str.strip, split(f"{decoded(data[: ends[-1] + 1])}.", head.separator)[:-1])


def read_wide(text: Text, head: Head, wanted: Collection[str], extremes: bool) -> Rows:
    rows, places, others = Rows(), [], dict[int, str]()
    width = filled = 0
    for width, cell in enumerate(header_cells(text, head), 1):
        filled = width if cell else filled
        plain = len(cell) == 10 and cell.startswith("cg")
        if name := (cell if plain else probe_name(cell)):
            rows.probes += 1
            if len(rows.first) < PREVIEW_ROWS:
                rows.first.append(cell)
            if name in wanted:
                rows.names.append(cell)
                places.append(width - 1)
        elif len(others) < MOST_FACTS:
            others[width - 1] = cell
    if not places:
        return rows
    labels: list[list[str]] = []
    kept, previews, ranges = [], [], []
    line = head.line
    shift = None
    while True:
        line += 1
        # R gives its row names no heading, which shows only once a whole row is counted.
        row = _WideRow(text, head, places, list(others), (0, 1) if shift is None else (shift,), extremes)
        if not row.count:
            break
        if row.blank:
            continue
        if shift is None:
            shift = int(row.count == width + 1 and 0 not in others)
        if row.count < filled + shift or row.filled > width + shift:
            raise text.refusal(ragged(row.count, filled + shift), f"line {line}")
        labels.append(
            [
                decoded(row.cells[index])
                for index in [0] * shift + [other + shift for other in others]
                if index in row.cells
            ]
        )
        cells = [row.cells[place + shift].decode(errors="replace") for place in places]
        try:
            kept.append(numbers(cells))
        except NotANumber as error:
            raise text.refusal(str(error), f"line {line}, {rows.names[error.index]}") from None
        previews.append(cells[:PREVIEW_ROWS])
        ranges.append(row.extremes([0] * shift + [other + shift for other in others]))
        if len(kept) > 4 * MOST_SAMPLES:
            raise text.refusal(f"the table has more than the limit of {MOST_SAMPLES:,} samples. Split it.")
    headings = [""] * (shift or 0) + list(others.values())
    if not kept or not headings:
        raise text.refusal("no column names the samples." if kept else "no sample follows the probe names.")
    labels = [
        [(split(cell, head.separator) or [""])[0].strip() for cell in row] + [""] * (len(headings) - len(row))
        for row in labels
    ]
    naming = _naming_column(headings, labels)
    rows.columns = sample_columns(text, [row[naming] for row in labels], previews)
    rows.values = np.array([kept[index] for index in rows.columns.used]).T
    rows.extremes = np.array([ranges[index] for index in rows.columns.used]).T if extremes else None
    for sample, roles in rows.columns.samples.items():
        label = labels[rows.columns.used[next(iter(roles.values()))]]
        rows.facts[sample] = {key: label[at] for at, key in enumerate(headings) if key and label[at] and at != naming}
    return rows


class _WideRow:
    """One line's cells at the places asked for, moved along by each of `shifts`."""

    def __init__(
        self, text: Text, head: Head, places: list[int], others: list[int], shifts: tuple[int, ...], extremes: bool
    ) -> None:
        labels = np.unique(np.add.outer(np.array([-1, *others]), shifts).clip(0))
        picks = np.union1d(labels, np.add.outer(places, shifts))
        self.cells: dict[int, bytes] = {}
        self.count = self.filled = 0
        self._range = np.full(2, np.nan)
        self._labels = labels.tolist()
        for data, ends in _pieces(text, head.separator):
            here = picks[slice(*np.searchsorted(picks, [self.count, self.count + len(ends)]))]
            self.cells.update(zip(here.tolist(), _cells(data, ends, here - self.count), strict=True))
            if used := len(data[: ends[-1]].rstrip(f'{head.separator} "'.encode())):
                self.filled = self.count + int(np.searchsorted(ends, used)) + 1
            if extremes:
                self._widen(_cells(data, ends, np.setdiff1d(np.arange(len(ends)), labels - self.count)))
            self.count += len(ends)
        self.blank = not self.filled

    def _widen(self, cells: list[bytes]) -> None:
        values = np.array([*map(number, (cell.decode(errors="replace") for cell in cells)), None], float)
        widen(self._range, np.fmin.reduce(values), np.fmax.reduce(values))

    def extremes(self, labels: list[int]) -> Floats:
        self._widen([self.cells[index] for index in self._labels if index not in labels and index in self.cells])
        return self._range


def _naming_column(headings: list[str], labels: list[list[str]]) -> int:
    """One headed as such, or else the first that is more than a row number."""
    headed = (index for index, heading in enumerate(headings) if SAMPLE_HEADING.fullmatch(heading))
    distinct = (
        index
        for index in range(len(headings))
        if not all(row[index].isdigit() for row in labels) and len({row[index] for row in labels}) == len(labels)
    )
    numbered = not headings[0] and all(row[0].isdigit() and len(row[0]) < 6 for row in labels)
    return next(headed, next(distinct, 0) if numbered and len(labels) > 2 else 0)
