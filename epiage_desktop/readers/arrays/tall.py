"""Tables with probes in rows. Lines are picked as bytes, and only those that are wanted are decoded."""

import re
from collections.abc import Callable, Collection, Iterator

import numpy as np

from epiage_desktop.domain.probes import PROBE, probe_name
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
        line, others, rest, ended = self.head.line - 1, 0, b"", False
        for block in self.text.blocks():
            if ended:
                continue  # an archive's checksum is at its end
            block, start = rest + block, 0
            find = block.find
            skip = block.startswith(b'"')
            while end := find(b"\n", start) + 1:
                line += 1
                key = block[start + skip : start + skip + 10]
                # Nearly every line starts with a cg name that is not wanted, and costs no more than this test.
                if key in keys or not b"cg0" < key < b"cg:" or wanted is None:
                    if match := self._name(block, start, end):
                        if (name := match[1].lower()) in keys or wanted is None:
                            yield line, name, block[start:end]
                    else:
                        others += 1
                        if ended := self._ends_table(block[start:end], line):
                            break
                start = end
            rest = b"" if ended else block[start:]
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
