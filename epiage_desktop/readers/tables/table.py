"""The tables in a sheet: each with its header, its fields and its rows of data."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from epiage_desktop.domain.measurement.profile import ColumnRole, Profile
from epiage_desktop.readers.files.grid import Grid
from epiage_desktop.readers.tables.body_rows import is_remark, sort_rows
from epiage_desktop.readers.tables.cells import BadCell
from epiage_desktop.readers.tables.dates import AmbiguousDate
from epiage_desktop.readers.tables.fields import SheetField, fields_of, fields_with_role
from epiage_desktop.readers.tables.header_rows import (
    first_header,
    is_lower_header,
    is_next_header,
    is_upper_header,
    naming_headings,
)
from epiage_desktop.readers.tables.headings import SiteNames

Value = TypeVar("Value")

MAX_TABLES = 1000  # in one sheet; years of runs, pasted one below another


@dataclass(frozen=True)
class SheetTable:
    grid: Grid
    header: int
    fields: list[SheetField]  # one for each column
    rows: list[int]  # of data
    title: list[int]  # the filled rows above the header
    left_out: list[int]  # remarks and summaries among or below the data

    @cached_property
    def _first_field_by_role(self) -> dict[ColumnRole, SheetField]:
        return {field.role: field for field in reversed(self.fields)}

    def field(self, role: ColumnRole) -> SheetField | None:
        return self._first_field_by_role.get(role)

    def fields_with(self, *roles: ColumnRole) -> list[SheetField]:
        return fields_with_role(self.fields, *roles)

    def text(self, row: int, role: ColumnRole) -> str:
        """Empty if no column has that role."""
        field = self.field(role)
        return str(self.grid.label(row, field.column)) if field else ""

    def read(self, row: int, field: SheetField, reader: Callable[[str], Value]) -> Value:
        return read_cell(self.grid, row, field.column, reader)

    @property
    def title_lines(self) -> list[str]:
        return [" ".join(self.grid.filled_cells(row)) for row in self.title]


class _TableStart(NamedTuple):
    top: int  # the first row that may be of its title
    header: int


def read_cell(grid: Grid, row: int, column: int, reader: Callable[[str], Value]) -> Value:
    """A cell through `reader`, whose complaint becomes a refusal that names the cell."""
    try:
        return reader(grid.label(row, column))
    except AmbiguousDate as error:
        raise grid.question("dates", str(error), row, column) from error
    except BadCell as error:
        raise grid.refusal(str(error), row, column) from error


def tables_in(grid: Grid, sites: SiteNames, profile: Profile) -> list[SheetTable]:
    """At least one; several where exports were pasted one below another."""
    tables: list[SheetTable] = []
    start: _TableStart | None = _TableStart(top=0, header=first_header(grid, sites, profile))
    while start is not None:
        if len(tables) == MAX_TABLES:
            raise grid.refusal(f"the sheet has more than the limit of {MAX_TABLES:,} tables.", start.header)
        table, start = _read_table(grid, start, sites, profile)
        tables.append(table)
    return tables


def _read_table(
    grid: Grid, start: _TableStart, sites: SiteNames, profile: Profile
) -> tuple[SheetTable, _TableStart | None]:
    """The table, and where the next one starts."""
    naming = naming_headings(grid, start.header, sites)
    header = _lowest_header(grid, start.header, naming, sites)
    title = [row for row in range(start.top, header) if any(grid.rows[row])]
    upper_header = title[-1] if title and is_upper_header(grid, title[-1], header, sites) else None
    fields = fields_of(grid, header, upper_header, sites, profile.columns)
    body, next_header = _rows_up_to_next_header(grid, header, naming, sites)
    next_start = None
    if next_header is not None:
        # The last rows before the next header may be that table's upper header and title.
        next_top = next_header
        if body and upper_header is not None and is_upper_header(grid, body[-1], next_header, sites):
            next_top = body.pop()
        while body and is_remark(grid, body[-1], fields, in_footer=True):
            next_top = body.pop()
        next_start = _TableStart(next_top, next_header)
    rows = sort_rows(grid, body, fields)
    return SheetTable(grid, header, fields, rows=rows.data, title=title, left_out=rows.left_out), next_start


def _lowest_header(grid: Grid, header: int, naming: set[str], sites: SiteNames) -> int:
    below = next(grid.filled_rows(header + 1), None)
    if below is not None and is_lower_header(grid, below, sites) and naming.isdisjoint(grid.rows[below]):
        return below
    return header


def _rows_up_to_next_header(
    grid: Grid, header: int, naming: set[str], sites: SiteNames
) -> tuple[list[int], int | None]:
    rows: list[int] = []
    for row in grid.filled_rows(header + 1):
        if is_next_header(grid, row, naming, sites):
            return rows, row
        rows.append(row)
    return rows, None
