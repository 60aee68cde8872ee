"""Text with a separator between its cells, as a grid."""

import csv
import io
from itertools import islice

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.readers.files.grid import MAX_ROWS, Grid, check_size
from epiage_desktop.readers.files.separators import likeliest_separator


def delimited_grid(text: str, file: str) -> Grid:
    separator = likeliest_separator(text)
    check_size(file, cells=text.count(separator))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    rows = []
    try:
        for cells in islice(reader, MAX_ROWS + 1):
            rows.append([cell.strip() for cell in cells])
    except csv.Error as error:
        raise Refusal("a cell never ends. Is a quotation mark left open?", file, f"line {reader.line_num}") from error
    grid = Grid(file, rows, delimited=True, open_ended=not text.endswith(("\n", "\r")))
    check_size(file, rows=len(rows), columns=grid.width)
    if '"' in text:
        _check_quotation_marks(grid, separator)
    return grid


def _check_quotation_marks(grid: Grid, separator: str) -> None:
    """An open quotation mark swallows the rows below it without any error."""
    separators_in_a_row = max(grid.width - 2, 1)  # a row may lack its last cell
    for row, cells in enumerate(grid.rows):
        for column, cell in enumerate(cells):
            if "\n" not in cell:
                continue
            later_lines = cell.split("\n")[1:]
            if any(line.count(separator) >= separators_in_a_row for line in later_lines):
                raise grid.refusal("a quotation mark is left open, and hides the rows below it.", row, column)
