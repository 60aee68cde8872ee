"""The tables in a sheet: where the header is, and which rows below it are data."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import TypeVar

from epiage_desktop.domain.common.names import folded, letters_and_digits
from epiage_desktop.domain.measurement.profile import ColumnRole, Profile
from epiage_desktop.readers.files.grid import Grid, check_size
from epiage_desktop.readers.tables import cells
from epiage_desktop.readers.tables.columns import Field, fields_of
from epiage_desktop.readers.tables.dates import AmbiguousDate
from epiage_desktop.readers.tables.headings import meaning

T = TypeVar("T")

MAX_TITLE_ROWS = 200
MAX_TABLES = 1000
SUMMARIES = {"mean", "average", "median", "sd", "stdev", "stddev", "standarddeviation", "total", "totals", "sum"}
SUMMARIES |= {"grandtotal", "subtotal", "minimum", "maximum", "mittelwert", "moyenne", "summe"}
UNITS = re.compile(r"[(\[]?(%|years?|yrs?|y|ng|percent)[)\]]?", re.IGNORECASE)
RULE = re.compile(r"[-=_:+ ]{3,}")


@dataclass(frozen=True)
class Table:
    grid: Grid
    header: int
    fields: list[Field]
    rows: list[int]  # of data
    title: list[int]  # the rows above the header
    left_out: list[int]  # notes and summaries among or below the data

    @cached_property
    def _by_role(self) -> dict[ColumnRole, Field]:
        return {field.role: field for field in reversed(self.fields)}

    def field(self, role: ColumnRole) -> Field | None:
        return self._by_role.get(role)

    def every(self, role: ColumnRole) -> list[Field]:
        return [field for field in self.fields if field.role == role]

    def text(self, row: int, role: ColumnRole) -> str:
        return self.grid.label(row, field.column) if (field := self._by_role.get(role)) else ""

    def read(self, row: int, field: Field, reader: Callable[[str], T]) -> T:
        """A cell through `reader`, whose complaint becomes a refusal that names the cell."""
        try:
            return reader(self.grid.label(row, field.column))
        except AmbiguousDate as error:
            raise self.grid.question("dates", str(error), row, field.column) from error
        except cells.BadCell as error:
            raise self.grid.refusal(str(error), row, field.column) from error

    @property
    def title_lines(self) -> list[str]:
        return [" ".join(filter(None, self.grid.rows[row])) for row in self.title]


def filled_rows(grid: Grid, start: int = 0) -> Iterator[int]:
    return (row for row in range(start, len(grid.rows)) if any(grid.rows[row]))


def headings_of(grid: Grid, row: int) -> tuple[str, ...]:
    """What identifies a kind of file to a saved profile."""
    return tuple(folded(text) for text in grid.rows[row] if text)


def row_headed(grid: Grid, headings: tuple[str, ...]) -> int | None:
    return next((row for row in islice(filled_rows(grid), MAX_TITLE_ROWS) if headings_of(grid, row) == headings), None)


def tables_in(grid: Grid, sites: frozenset[str], profile: Profile) -> list[Table]:
    """At least one; several where exports were pasted one below another."""
    header: int | None = _header(grid, sites, profile)
    tables: list[Table] = []
    start = 0
    while header is not None:
        if len(tables) == MAX_TABLES:
            raise grid.refusal(f"the sheet has more than the limit of {MAX_TABLES:,} tables.", header)
        table, start, header = _table(grid, start, header, sites, profile)
        tables.append(table)
    return tables


def turned(table: Table, sites: frozenset[str]) -> Grid | None:
    """The sheet with rows for columns, if it has a sample in each column."""
    grid = table.grid
    rows = list(filled_rows(grid))
    left = min(next(column for column, text in enumerate(grid.rows[row]) if text) for row in rows)
    labels = [found.label for row in rows if (found := meaning(grid.cell(row, left), sites)) and found.label]
    if table.field("percent") or len(set(labels)) < max(len(labels), len(rows) / 2, 2):
        return None
    width = max(map(len, grid.rows))
    check_size(width, len(grid.rows), width * len(grid.rows), grid.file)
    top = next(row for row in rows if sum(map(bool, grid.rows[row])) > 1 or grid.cell(row, left + 1))
    lines = [[grid.cell(row, column) if row >= top else "" for row in range(len(grid.rows))] for column in range(width)]
    if not ((corner := meaning(lines[left][top], sites)) and (corner.label or corner.role == "well")):
        lines[left][top] = "Sample"
    return replace(grid, rows=lines, delimited=False, merged={}, turned=True)


def _score(texts: list[str], sites: frozenset[str]) -> int:
    """How much a row looks like a header."""
    filled = [text for text in texts[:300] if text]
    known = [found for text in filled if (found := meaning(text, sites))]
    measured = sum(cells.is_number(text) and not text.isdigit() for text in filled)
    names = any(found.role in ("sample", "well") for found in known)
    return 0 if measured else len(known) + 2 * (names and len(filled) > 1)


def _header(grid: Grid, sites: frozenset[str], profile: Profile) -> int:
    if profile.header_row:
        if not 0 < profile.header_row <= len(grid.rows) or not any(grid.rows[profile.header_row - 1]):
            raise grid.question("columns", f"row {profile.header_row} is empty, so it cannot be the header.")
        return profile.header_row - 1
    if profile.headings and (saved := row_headed(grid, profile.headings)) is not None:
        return saved
    top = list(islice(filled_rows(grid), MAX_TITLE_ROWS))
    scores = {row: _score(grid.rows[row], sites) for row in top}
    best = max(top, key=scores.__getitem__)
    if scores[best] < 3:  # too little to go by: the first row that is about as wide as the table
        widths = {row: sum(map(bool, grid.rows[row])) for row in top}
        return next(row for row in top if 2 * widths[row] > max(widths.values()))
    # An earlier table with fewer positions scores lower, and must not be passed over.
    marks = _marks(grid.rows[best], sites)
    return next(row for row in top if row == best or (scores[row] > 4 and marks & _marks(grid.rows[row], sites)))


def _marks(texts: list[str], sites: frozenset[str]) -> set[str]:
    """The headings by which a header is known when it comes again."""
    return {text for text in texts if (found := meaning(text, sites)) and found.role in ("sample", "well")}


def _is_lower_header(grid: Grid, row: int, sites: frozenset[str]) -> bool:
    texts = [text for text in grid.rows[row] if text]
    found = [meaning(text, sites) for text in texts]
    known = sum(bool(one and one.role in ("percent", "quality")) for one in found)
    return known >= max(2, len(texts) / 3) and not any(map(cells.is_number, texts)) and not _is_units(texts)


def _is_units(texts: list[str]) -> bool:
    return all(UNITS.fullmatch(text) or RULE.fullmatch(text) for text in texts if text)


def _is_upper_header(grid: Grid, row: int, header: int, sites: frozenset[str]) -> bool:
    found = {column: one for column, text in enumerate(grid.rows[row]) if (one := meaning(text, sites))}
    if any(cells.is_number(text) and not text.isdigit() for text in grid.rows[row]):
        return False
    return any(column and one.label for column, one in found.items()) or any(
        one.role in ("sample", "well", "age") and not grid.cell(header, column) and len(found) > 1
        for column, one in found.items()
    )


def _table(
    grid: Grid, start: int, header: int, sites: frozenset[str], profile: Profile
) -> tuple[Table, int, int | None]:
    """The table, with the first row and the header of the next."""
    marks = _marks(grid.rows[header], sites)
    below = next(filled_rows(grid, header + 1), None)
    if below is not None and _is_lower_header(grid, below, sites) and not marks & set(grid.rows[below]):
        header = below
    title = [row for row in range(start, header) if any(grid.rows[row])]
    upper = title[-1] if title and _is_upper_header(grid, title[-1], header, sites) else None
    fields = fields_of(grid, header, upper, sites, profile.columns)
    body: list[int] = []
    following = None
    for row in filled_rows(grid, header + 1):
        if not marks.isdisjoint(grid.rows[row]) and _score(grid.rows[row], sites) > 3:
            following = row
            break
        body.append(row)
    end = len(grid.rows) if following is None else following
    if following is not None and body and upper is not None and _is_upper_header(grid, body[-1], following, sites):
        end = body.pop()
    while following is not None and body and _is_remark(grid, body[-1], fields, last=True):
        end = body.pop()
    rows, left_out = _sort_rows(grid, body, fields)
    return Table(grid, header, fields, rows, title, left_out), end, following


def _is_remark(grid: Grid, row: int, fields: list[Field], last: bool) -> bool:
    """A line of prose, as against a sample that has nothing but its name."""
    texts = grid.rows[row]
    filled = [column for column, text in enumerate(texts) if text]
    first = texts[filled[0]]
    if len(filled) > 2 or (len(filled) == 2 and not (first.endswith(":") or (last and len(fields) > 3))):
        return False
    if cells.PLACE.fullmatch(first):
        return False
    if first.startswith(("#", "*", "//")) or first.endswith(":") or re.match(r"[^\W\d][\w ]*:", first):
        return True
    if len(filled) == 2:
        return not any(grid.rows[row - 1]) and not cells.is_number(texts[filled[1]]) and " " in first
    is_name = filled[0] < len(fields) and fields[filled[0]].role == "sample"
    if not is_name and any(field.role == "sample" for field in fields):
        return filled[0] >= len(fields) or fields[filled[0]].role not in ("percent", "age")
    return len(first.split()) > 3 or (last and (not any(grid.rows[row - 1]) or len(first.split()) > 2))


def _sort_rows(grid: Grid, body: list[int], fields: list[Field]) -> tuple[list[int], list[int]]:
    naming = [field.column for field in fields if field.role in ("sample", "well")]
    last = max((row for row in body if sum(map(bool, grid.rows[row])) > 2), default=body[-1] - 1 if body else 0)
    rows, left_out = [], []
    for row in body:
        texts = grid.rows[row]
        first = next(filter(None, texts))
        if _is_units(texts):
            continue
        is_summary = letters_and_digits(first) in SUMMARIES and all(
            grid.cell(row, column) in ("", first) for column in naming
        )
        is_summary = is_summary or any(letters_and_digits(grid.cell(row, column)) in SUMMARIES for column in naming)
        if is_summary or _is_remark(grid, row, fields, row > last):
            left_out.append(row)
        else:
            rows.append(row)
    return rows, left_out


def check_row_lengths(table: Table, needed: Callable[[int], int]) -> None:
    """In text, a row that is too short or too long has its cells under the wrong headings, or has lost some.

    `needed(row)` is how many cells the row must have.
    """
    grid, width = table.grid, len(table.fields)
    if not grid.delimited or not table.rows:
        return
    last = max(table.rows[-1:] + table.left_out[-1:])
    for row in table.rows:
        texts = grid.rows[row]
        if len(texts) > width and texts[width] and texts[width - 1] and any(map(cells.is_number, texts)):
            cause = f"the row has {len(texts)} cells and the header {width}. Does a name or number hold the separator?"
            raise grid.refusal(cause, row)
        if len(texts) >= needed(row):
            continue
        if row == last:
            raise grid.refusal("the file is cut off: its last row stops early. Export or copy it again.", row)
        if any(cells.is_number(grid.cell(row, field.column)) for field in table.every("percent")):
            cause = f"the row has {len(texts)} cells and the header {width}, and nothing says which are missing."
            raise grid.refusal(cause, row)
    if grid.open_ended and last == table.rows[-1] == len(grid.rows) - 1:
        _check_last_cell(table)


def _check_last_cell(table: Table) -> None:
    """A cut inside the last number shows only where every other has the same number of decimals."""
    grid, row = table.grid, table.rows[-1]
    column = len(grid.rows[row]) - 1
    if column >= len(table.fields) or table.fields[column].role not in ("percent", "age"):
        return
    columns = [field.column for field in table.every(table.fields[column].role)]
    texts = [grid.cell(other, one) for other in table.rows[-50:] for one in columns if (other, one) != (row, column)]
    decimals = [_decimals(text) for text in texts if cells.is_number(text)]
    text = grid.cell(row, column)
    is_fixed = len(decimals) >= 12 and len(set(decimals)) == 1 and any(other.endswith("0") for other in texts)
    if is_fixed and cells.is_number(text) and _decimals(text) < decimals[0]:
        cause = f"the file seems cut off inside its last number, {text}. If that is whole, end the line with Enter."
        raise grid.refusal(cause, row, column)


def _decimals(text: str) -> int:
    return len(text.replace(",", ".").partition(".")[2])
