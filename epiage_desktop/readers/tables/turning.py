"""A sheet with a sample in each column, turned so that it has one in each row."""

from dataclasses import replace

from epiage_desktop.readers.files.grid import Grid, check_size
from epiage_desktop.readers.tables.headings import SiteNames, label_of, role_of
from epiage_desktop.readers.tables.table import SheetTable

LEAST_POSITIONS = 2  # one may be a title that names the locus


def has_samples_in_columns(table: SheetTable, sites: SiteNames) -> bool:
    """Whether no heading names a position, and at least half of the rows start with one, each with another."""
    if table.field("percent"):
        return False
    grid = table.grid
    left = _first_filled_column(grid)
    row_labels = [label_of(grid.cell(row, left), sites) for row in grid.filled_rows()]
    positions = [label for label in row_labels if label]
    return len(set(positions)) == len(positions) and len(positions) >= max(len(row_labels) / 2, LEAST_POSITIONS)


def turn(grid: Grid, sites: SiteNames) -> Grid:
    """Any title above the names is left out."""
    width = grid.width
    height = len(grid.rows)
    check_size(grid.file, rows=width, columns=height, cells=width * height)
    left = _first_filled_column(grid)
    top = _row_of_names(grid, left)
    turned_rows = []
    for column in range(width):
        turned_rows.append([""] * top + [grid.cell(row, column) for row in range(top, height)])
    corner = grid.cell(top, left)
    if not label_of(corner, sites) and role_of(corner, sites) != "well":
        turned_rows[left][top] = "Sample"  # the corner heads the positions, or is empty
    return replace(grid, rows=turned_rows, delimited=False, merged={}, turned=True)


def _row_of_names(grid: Grid, left: int) -> int:
    for row in grid.filled_rows():
        if len(grid.filled_cells(row)) > 1 or grid.cell(row, left + 1):
            return row
    raise grid.refusal("the sheet names positions, but holds no values beside them.")


def _first_filled_column(grid: Grid) -> int:
    return min(grid.filled_columns(row)[0] for row in grid.filled_rows())
