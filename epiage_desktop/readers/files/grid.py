"""A sheet of cells, whatever kind of file it came in."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from string import ascii_uppercase

from epiage_desktop.domain.common.errors import Question, Refusal, Topic

# A grid is held whole. The largest real one, a reference set of 20,000 people at 50 sites, is well inside these.
MAX_BYTES = 50_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 2_000
MAX_CELLS = 3_000_000

Spot = tuple[int, int]  # row and column, from 0


class DateCell(str):
    """A cell that a spreadsheet holds as a date or time, in ISO 8601."""


class ExponentCell(str):
    """A cell that a spreadsheet holds as a number and shows as 1.00E+05."""


@cache
def column_letters(column: int) -> str:
    """A for 0, Z for 25 and AA for 26."""
    rounds, last = divmod(column, len(ascii_uppercase))
    if rounds == 0:
        return ascii_uppercase[last]
    return column_letters(rounds - 1) + ascii_uppercase[last]


def join_places(*places: str) -> str:
    """Such as "sheet Results, row 4", from the places that are not empty."""
    return ", ".join(place for place in places if place)


def check_size(file: str, *, rows: int = 0, columns: int = 0, cells: int = 0) -> None:
    if rows > MAX_ROWS:
        raise Refusal(f"the file has more than the limit of {MAX_ROWS:,} rows.", file)
    if columns > MAX_COLUMNS:
        raise Refusal(f"the file has more than the limit of {MAX_COLUMNS:,} columns.", file)
    if cells > MAX_CELLS:
        raise Refusal(f"the file has more than the limit of {MAX_CELLS:,} cells.", file)


@dataclass(frozen=True)
class Grid:
    """Cells as text without outer spaces. Rows keep the file's own numbering and lengths."""

    file: str
    rows: list[list[str]]
    sheet: str = ""
    hidden: bool = False
    delimited: bool = False  # only then does the length of a row say anything
    open_ended: bool = False  # no line end follows the last row
    merged: dict[Spot, Spot] = field(default_factory=dict)  # a covered cell, and the cell that covers it
    turned: bool = False  # rows and columns have changed places; cells keep the names that they have in the file

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    @property
    def is_blank(self) -> bool:
        return not any(any(cells) for cells in self.rows)

    def filled_rows(self, start: int = 0) -> Iterator[int]:
        return (row for row in range(start, len(self.rows)) if any(self.rows[row]))

    def filled_cells(self, row: int) -> list[str]:
        return [text for text in self.rows[row] if text]

    def filled_columns(self, row: int) -> list[int]:
        return [column for column, text in enumerate(self.rows[row]) if text]

    def cell(self, row: int, column: int) -> str:
        cells = self.rows[row]
        return cells[column] if column < len(cells) else ""

    def label(self, row: int, column: int) -> str:
        """As `cell`, but a name merged over several rows stands in each. A measurement never does."""
        if not self.merged:
            return self.cell(row, column)
        top, left = self.merged.get((row, column), (row, column))
        return self.cell(top, left) if left == column else ""

    def cell_name(self, row: int, column: int) -> str:
        """Such as E12."""
        if self.turned:
            row, column = column, row
        return f"{column_letters(column)}{row + 1}"

    def place(self, row: int | None = None, column: int | None = None) -> str:
        """The sheet, a row of it or a cell of it, for a refusal."""
        sheet = f"sheet {self.sheet}" if self.sheet else ""
        if row is None:
            return sheet
        if column is not None:
            return join_places(sheet, f"cell {self.cell_name(row, column)}")
        if self.turned:
            return join_places(sheet, f"column {column_letters(row)}")
        return join_places(sheet, f"row {row + 1}")

    def refusal(self, cause: str, row: int | None = None, column: int | None = None) -> Refusal:
        return Refusal(cause, self.file, self.place(row, column))

    def question(self, topic: Topic, cause: str, row: int | None = None, column: int | None = None) -> Question:
        return Question(topic, cause, self.file, self.place(row, column))
