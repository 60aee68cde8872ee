"""Which character parts the cells of a text table."""

import csv
import io
import re
from collections.abc import Iterator

SEPARATORS = "\t;|,"  # in the order of trust: a comma may be a decimal one
SPACE = " "  # R's write.table uses it, but it is also part of many names

# How much of a file is looked at. It reaches past the longest title block of an instrument's report.
SNIFFED_CHARACTERS = 200_000
SNIFFED_LINES = 300
SNIFFED_CELLS_PER_LINE = 50

QUOTED_TEXT = re.compile(r'"[^"]*"')
WHOLE_CELL = re.compile(rf"[^{SEPARATORS}]*|[-+]?\d*,\d+\s*%?")  # has no separator, or only a decimal comma


def split_line(line: str, separator: str) -> list[str]:
    line = line.strip(" \r\n")
    if separator != SPACE and '"' not in line:
        return line.split(separator)
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:  # a stray quotation mark; the count of cells then shows whether it matters
        return line.split(separator)


def possible_splits(line: str) -> Iterator[tuple[str, list[str]]]:
    """Each separator with its cells, the most trusted first. For a reader that knows what a cell must hold."""
    for separator in SEPARATORS + SPACE:
        yield separator, split_line(line, separator)


def likeliest_separator(text: str) -> str:
    """The one that leaves the most whole cells. Counting separators would pick a decimal comma."""
    start = io.StringIO(text[:SNIFFED_CHARACTERS], newline=None).read()
    lines = start.split("\n")[:SNIFFED_LINES]
    return max(SEPARATORS, key=lambda separator: _count_whole_cells(lines, separator))


def _count_whole_cells(lines: list[str], separator: str) -> int:
    count = 0
    for line in lines:
        if separator in line:
            cells = QUOTED_TEXT.sub("", line).split(separator)[:SNIFFED_CELLS_PER_LINE]
            count += sum(1 for cell in cells if WHOLE_CELL.fullmatch(cell.strip()))
    return count
