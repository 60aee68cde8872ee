"""The header of a table with probes in rows, and the first rows under it."""

import re

from epiage_desktop.domain.arrays.probes import probe_name
from epiage_desktop.readers.arrays.probe_rows import PREVIEW_PROBES
from epiage_desktop.readers.arrays.table_start import GEO_MARKS, SECTION_TITLE, TableStart
from epiage_desktop.readers.arrays.table_stream import TableStream, decode
from epiage_desktop.readers.arrays.values import read_number
from epiage_desktop.readers.files.separators import split_line

PREVIEW_BYTES = 2_000_000  # a cohort of thousands has long lines
SEARCHED_LINES = 50  # above the first probe; rows of ages or sexes may lie between it and the header
PROBE_HEADING = re.compile(
    r"\W*(|id.?ref|(probe|cpg|cg|target|ilmn|illumina|site|marker|row)s?.?(id|name|marker|site)?s?|id|name|x|v1"
    r"|unnamed: 0|composite element ref)",
    re.IGNORECASE,
)


def read_preview(stream: TableStream, start: TableStart) -> list[list[str]]:
    """The first rows of probes, which stay to be read."""
    lines: list[bytes] = []
    while len(lines) < PREVIEW_PROBES and sum(map(len, lines)) < PREVIEW_BYTES:
        line = stream.read_line()
        if not line:
            break
        lines.append(line)
    stream.put_back(b"".join(lines))
    rows = [split_line(line.decode(errors="replace"), start.separator) for line in lines]
    return [row for row in rows if len(row) > start.probe_column and probe_name(row[start.probe_column])]


def find_header(stream: TableStream, start: TableStart, preview: list[list[str]]) -> list[str]:
    """A heading for each column of the probes' rows."""
    width = max(map(filled_width, preview), default=0)
    candidates = []
    for line in reversed(start.lines_above[-SEARCHED_LINES:]):  # the nearest wins a tie
        if line.startswith(GEO_MARKS) or SECTION_TITLE.fullmatch(line):
            continue
        cells = headings_in(line, start)
        if len(cells) == width - 1 and not PROBE_HEADING.fullmatch(cells[0]):  # R gives its row names no heading
            cells.insert(0, "")
        if _could_be_header(cells, start, width):
            candidates.append(cells)
    if not candidates:
        raise stream.refusal("no row above the first probe names the samples.", f"line {start.line}")
    return max(candidates, key=lambda cells: (heads_the_probes(cells, start), len(cells) >= width))


def headings_in(line: bytes, start: TableStart) -> list[str]:
    return [cell.strip() for cell in split_line(decode(line), start.separator)]


def heads_the_probes(cells: list[str], start: TableStart) -> bool:
    """Whether the cell in the probes' column is a usual heading for them, or is empty."""
    return len(cells) > start.probe_column and PROBE_HEADING.fullmatch(cells[start.probe_column]) is not None


def filled_width(cells: list[str]) -> int:
    """How many cells there are, up to the last that is not empty."""
    width = len(cells)
    while width and not cells[width - 1].strip():
        width -= 1
    return width


def _could_be_header(cells: list[str], start: TableStart, width: int) -> bool:
    filled = [cell for cell in cells if cell]
    if len(filled) < width / 2 or len(cells) <= start.probe_column:
        return False
    measurements = [cell for cell in filled if read_number(cell) is not None and not cell.isdigit()]
    return heads_the_probes(cells, start) or len(measurements) < len(cells) / 2
