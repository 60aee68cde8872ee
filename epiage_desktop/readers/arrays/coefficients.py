"""The terms of a linear clock, from a table with a row for each probe."""

import math
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from epiage_desktop.domain.arrays.probes import probe_name
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.wording import first_names
from epiage_desktop.readers.arrays.values import read_number
from epiage_desktop.readers.files.grid import Grid

INTERCEPT = "intercept"
INTERCEPT_LABEL = re.compile(r"\W*(intercept|constant|const)\W*", re.IGNORECASE)
WEIGHT_HEADING = re.compile(r"coef|weight|estimate|effect", re.IGNORECASE)
MEAN_HEADING = re.compile(
    r"(reference|ref|training)?\W?_?(mean|median)(\W?_?(beta|by\W?cpg))?s?|gold\W?standard\d?", re.IGNORECASE
)
MOST_HEADINGS_SHOWN = 12
NOT_A_BETA = "a reference mean must be a beta from 0 to 1."


@dataclass
class Coefficients:
    title: str  # all that stands above the terms
    weights: dict[str, float] = field(default_factory=dict)  # by probe, and under `INTERCEPT`
    means: dict[str, float] = field(default_factory=dict)


class TermTable(NamedTuple):
    grid: Grid
    first_row: int
    term_column: int

    @property
    def rows(self) -> list[int]:
        return list(self.grid.filled_rows(self.first_row))

    @property
    def header(self) -> int | None:
        """The nearest row above the terms that is more than a title."""
        for row in reversed(range(self.first_row)):
            if len(self.grid.filled_cells(row)) > 1:
                return row
        return None


def find_terms(grids: list[Grid]) -> TermTable:
    tables = []
    for grid in grids:
        table = None if grid.hidden else _terms_in(grid)
        if table:
            tables.append(table)
    file = grids[0].file
    if not tables:
        raise Refusal("no probe, such as cg00000292, is named here. A clock needs a row for each.", file)
    if len(tables) > 1:
        sheets = first_names([table.grid.sheet for table in tables])
        raise Refusal(f"several sheets list probes: {sheets}. Save one alone.", file)
    return tables[0]


def read_coefficients(table: TermTable, chosen_heading: str) -> Coefficients:
    """`chosen_heading` picks the coefficients where there are several columns of them."""
    grid = table.grid
    headings = _numeric_headings(table)
    mean_column = next((column for column, heading in headings.items() if MEAN_HEADING.fullmatch(heading)), None)
    candidates = {column: heading for column, heading in headings.items() if column != mean_column}
    weight_column = _weight_column(grid, candidates, chosen_heading)
    header = table.header
    width = len(grid.rows[table.first_row if header is None else header])
    coefficients = Coefficients(title=" ".join(" ".join(cells) for cells in grid.rows[: table.first_row]))
    for row in table.rows:
        term = _read_term(table, row, weight_column)
        if term is None:
            continue
        if term in coefficients.weights:
            raise grid.refusal(f"{grid.cell(row, table.term_column)} is listed twice.", row, table.term_column)
        if grid.delimited and any(grid.rows[row][width:]):
            raise grid.refusal("this row has more cells than the header. Does a decimal comma split a number?", row)
        # In a table of several clocks, an empty cell is a probe that this one does not use.
        may_be_empty = chosen_heading != "" and term != INTERCEPT
        coefficients.weights[term] = _read_weight(grid, row, weight_column, may_be_empty)
        if mean_column is not None and term != INTERCEPT:
            mean = _read_mean(grid, row, mean_column)
            if not math.isnan(mean):
                coefficients.means[term] = mean
    return coefficients


def _terms_in(grid: Grid) -> TermTable | None:
    for row, cells in enumerate(grid.rows):
        for column, cell in enumerate(cells):
            if probe_name(cell):
                intercept_rows = (above for above in range(row) if INTERCEPT_LABEL.fullmatch(grid.cell(above, column)))
                return TermTable(grid, first_row=next(intercept_rows, row), term_column=column)
    return None


def _numeric_headings(table: TermTable) -> dict[int, str]:
    """The heading of each column that holds a number. It is empty where there is no header."""
    grid = table.grid
    rows = table.rows
    header = table.header
    headings = {}
    for column in range(max(len(grid.rows[row]) for row in rows)):
        cells = (grid.cell(row, column) for row in rows)
        if column != table.term_column and any(cell and read_number(cell) is not None for cell in cells):
            headings[column] = "" if header is None else grid.cell(header, column)
    return headings


def _weight_column(grid: Grid, headings: dict[int, str], chosen_heading: str) -> int:
    if not headings:
        raise grid.refusal("no column holds coefficients.")
    if chosen_heading:
        fitting = [column for column, heading in headings.items() if folded(heading) == folded(chosen_heading)]
    else:
        headed = [column for column, heading in headings.items() if heading]
        headed_as_weights = [column for column in headed if WEIGHT_HEADING.search(headings[column])]
        fitting = headed_as_weights or headed or list(headings)
    if len(fitting) != 1:
        shown = first_names(list(headings.values()), MOST_HEADINGS_SHOWN)
        raise grid.question("columns", f"name the column that holds this clock's coefficients. There are {shown}.")
    return fitting[0]


def _read_term(table: TermTable, row: int, weight_column: int) -> str | None:
    """A probe or `INTERCEPT`, or None for a footnote."""
    label = table.grid.cell(row, table.term_column)
    if INTERCEPT_LABEL.fullmatch(label):
        return INTERCEPT
    probe = probe_name(label)
    if probe is None and table.grid.cell(row, weight_column):
        raise table.grid.refusal(f'"{label}" is neither a probe name nor the intercept.', row, table.term_column)
    return probe


def _read_weight(grid: Grid, row: int, column: int, may_be_empty: bool) -> float:
    weight = read_number(grid.cell(row, column))
    if weight is not None and math.isfinite(weight):
        return weight
    if weight is not None and math.isnan(weight) and may_be_empty:
        return 0.0
    raise grid.refusal(f'the coefficient "{grid.cell(row, column)}" is not a number.', row, column)


def _read_mean(grid: Grid, row: int, column: int) -> float:
    """NaN if none is given."""
    mean = read_number(grid.cell(row, column))
    if mean is None or mean < 0 or mean > 1:
        raise grid.refusal(NOT_A_BETA, row, column)
    return mean
