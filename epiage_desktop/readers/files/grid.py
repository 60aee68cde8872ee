"""A sheet of cells, whatever kind of file it came in."""

from dataclasses import dataclass, field
from functools import cache

from epiage_desktop.domain.common.errors import Question, Refusal, Topic

MAX_BYTES = 50_000_000
MAX_UNPACKED = 100_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 2_000
MAX_CELLS = 3_000_000

Spot = tuple[int, int]  # row and column, from 0


class Date(str):
    """A cell that a spreadsheet holds as a date or time, in ISO 8601."""


class Exponent(str):
    """A cell that a spreadsheet holds as a number and shows as 1.00E+05."""


@cache
def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def cell_name(row: int, column: int) -> str:
    return f"{column_letters(column)}{row + 1}"


def check_size(rows: int, columns: int, cells: int, file: str) -> None:
    for count, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (cells, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise Refusal(f"the file has more than the limit of {limit:,} {what}.", file)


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

    def cell(self, row: int, column: int) -> str:
        cells = self.rows[row]
        return cells[column] if column < len(cells) else ""

    def label(self, row: int, column: int) -> str:
        """As `cell`, but a name merged over several rows stands in each. A measurement never does."""
        if not self.merged:
            return self.cell(row, column)
        top, left = self.merged.get((row, column), (row, column))
        return self.cell(top, left) if left == column else ""

    def name(self, row: int, column: int) -> str:
        return cell_name(column, row) if self.turned else cell_name(row, column)

    def place(self, row: int | None = None, column: int | None = None) -> str:
        if row is None:
            spot = ""
        elif column is None:
            spot = f"column {column_letters(row)}" if self.turned else f"row {row + 1}"
        else:
            spot = f"cell {self.name(row, column)}"
        return ", ".join(filter(None, (self.sheet and f"sheet {self.sheet}", spot)))

    def refusal(self, cause: str, row: int | None = None, column: int | None = None) -> Refusal:
        return Refusal(cause, self.file, self.place(row, column))

    def question(self, topic: Topic, cause: str, row: int | None = None, column: int | None = None) -> Question:
        return Question(topic, cause, self.file, self.place(row, column))
