"""Tables with probes in rows. Lines are picked as bytes, and only those that are wanted are decoded."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from epiage_desktop.domain.arrays.probes import PROBE, probe_name
from epiage_desktop.readers.arrays.cells import NotANumber, numbers, split
from epiage_desktop.readers.arrays.columns import sample_columns
from epiage_desktop.readers.arrays.head import SECTION, Head, filled_width, find_header, is_probe_heading, read_preview
from epiage_desktop.readers.arrays.rows import Rows, ragged, widen
from epiage_desktop.readers.arrays.streams import Text, decoded

CUT_OFF = "the file is cut off. Copy or download it again."


class ProbeLines:
    """Goes through a table's lines as bytes. Afterwards `probes` is how many it has."""

    def __init__(self, text: Text, head: Head, header: list[str] | None = None) -> None:
        self.text, self.head, self.header, self.probes = text, head, header, 0
        gap = " +" if head.separator == " " else re.escape(head.separator)
        cell = rf'(?:"[^"\n]*"|[^"\n{head.separator}])*+{gap}'
        name = rf" *(?:{cell}){{{head.column}}}[ \"'\xc2\xa0]*({PROBE})"
        self._name = re.compile(name.encode(), re.IGNORECASE).match

    def matching(self, wanted: Collection[str] | None) -> Iterator[tuple[int, bytes, bytes]]:
        """The number, probe name and bytes of each line whose probe is wanted. None wants all."""
        keys = {name.encode() for name in wanted or ()}
        numbers = np.sort(np.frombuffer(b"".join(key[2:] for key in keys if len(key) == 10) + bytes([255] * 8), "u8"))
        line, others, rest, ended = self.head.line - 1, 0, b"", False
        for block in self.text.blocks():
            if ended:
                continue  # an archive's checksum is at its end
            ends = _line_ends(block)
            for at in range(len(ends)) if wanted is None else _worth_a_look(block, ends, numbers):
                data = block[ends[at - 1] : ends[at]] if at else rest + block[: ends[0]]
                if match := self._name(data):
                    if (name := match[1].lower()) in keys or wanted is None:
                        yield line + at + 1, name, data
                else:
                    others += 1
                    if ended := self._ends_table(data, line + at + 1):
                        ends = ends[: at + 1]
                        break
            line += len(ends)
            rest = b"" if ended else block[ends[-1] :] if len(ends) else rest + block
            self.text.check_length(len(rest))
        self.probes = line - self.head.line + 1 - others
        if match := self._name(rest):  # with no line end, so always looked at: it may be cut off
            self.probes += 1
            yield line + 1, match[1].lower(), rest
        elif re.fullmatch(rb'"?c(g\d*)?', rest):
            raise self.text.refusal(CUT_OFF, f"line {line + 1}")
        if self.head.series_matrix and not ended and not self._ends_table(rest, line + 1):
            raise self.text.refusal(f"the line !series_matrix_table_end is missing: {CUT_OFF}")

    def _ends_table(self, line: bytes, number: int) -> bool:
        if line.lower().startswith((b"!series_matrix_table_end", b'"!series_matrix_table_end')) or SECTION.fullmatch(
            line
        ):
            return True
        if self.header and len(line) > 2 * len(self.header):
            cells = [cell.strip() for cell in split(decoded(line), self.head.separator)]
            headed = len(cells) > self.head.column and is_probe_heading(cells[self.head.column])
            renamed = any(cell in self.header or cell[:1].isalpha() for cell in cells[self.head.column + 1 :] if cell)
            if headed and renamed and cells != self.header and filled_width(cells) >= filled_width(self.header):
                cause = "a second header starts here. Give each table as a file of its own."
                raise self.text.refusal(cause, f"line {number}")
        return False


def _line_ends(block: bytes) -> NDArray[np.intp]:
    """Just past each line feed. They are rare, so the bytes are searched eight at a time."""
    marks = np.empty(len(block) // 8 + 1, np.uint64)
    marks[-1] = 0
    np.equal(np.frombuffer(block, np.uint8), ord("\n"), out=marks.view(bool)[: len(block)])
    words = np.flatnonzero(marks != 0)
    within = np.flatnonzero(marks[words].view(bool))
    return 8 * words[within // 8] + within % 8 + 1


def _worth_a_look(block: bytes, ends: NDArray[np.intp], numbers: NDArray[np.uint64]) -> Sequence[int]:
    """All of a block's lines but those that start with a cg name whose eight digits are not among `numbers`."""
    if len(ends) < 2 or len(block) < 16:
        return range(len(ends))
    data, words = np.frombuffer(block, np.uint8), np.ndarray(len(block) - 7, "u8", block, strides=(1,))
    starts = ends[:-1] + (data[ends[:-1]] == ord('"'))
    safe = np.minimum(starts, len(block) - 10)
    digits = words[safe + 2]
    is_cg = (safe == starts) & (data[safe] == ord("c")) & (data[safe + 1] == ord("g"))
    is_wanted = numbers[np.searchsorted(numbers, digits)] == digits
    return [0, *(np.flatnonzero(is_wanted | ~is_cg) + 1).tolist()]  # the first began in the block before


def read_tall(text: Text, head: Head, wanted: Collection[str], extremes: bool) -> Rows:
    preview = read_preview(text, head)
    header = find_header(text, head, preview)
    if too_long := [row for row in preview if filled_width(row) > len(header)]:
        raise text.refusal(ragged(len(too_long[0]), len(header)), f"the line of {too_long[0][head.column]}")
    previews = [[row[column] for row in preview if column < len(row)] for column in range(len(header))]
    columns = sample_columns(text, header, previews, head.column)
    rows = Rows(columns, first=[row[head.column].strip() for row in preview])
    if extremes:
        rows.extremes = np.full((2, len(columns.used)), np.nan)
    pick = _picker(columns.used)
    width, kept = filled_width(header), []
    lines = ProbeLines(text, head, header)
    for line, name, data in lines.matching(None if extremes else wanted):
        cells = split(data.decode(errors="replace"), head.separator)
        if len(cells) < width or filled_width(cells) > len(header):
            raise text.refusal(ragged(len(cells), width), f"line {line}")
        if not probe_name(written := cells[head.column].strip()):
            raise text.refusal(f'"{written[:40]}" is not a probe name.', f"line {line}")
        try:
            values = numbers(pick(cells))
        except NotANumber as error:
            raise text.refusal(str(error), f"line {line}, {written}, {header[columns.used[error.index]]}") from None
        if rows.extremes is not None:
            widen(rows.extremes, values, values)
        if name.decode() in wanted:
            rows.names.append(written)
            kept.append(values)
            if len(kept) > 10 * len(wanted) + 1000:  # EPICv2 has ten designs of one site at the most
                raise text.refusal("the probes are listed over and over. Give each one row.", f"line {line}")
    rows.values, rows.probes = np.array(kept).reshape(len(kept), len(columns.used)), lines.probes
    return rows


def _picker(used: list[int]) -> Callable[[list[str]], list[str]]:
    if used == list(range(used[0], used[-1] + 1)):
        return lambda cells: cells[used[0] : used[-1] + 1]
    return lambda cells: [cells[index] for index in used]
