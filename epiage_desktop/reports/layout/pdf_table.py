"""How a table is fitted to the page: which rows are printed, how wide each column is, and where it is split.

Widths are in characters.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from epiage_desktop.reports.layout.csv_table import Cell
from epiage_desktop.reports.layout.document import Column, Table, cell_text

MOST_ROWS = 2_000  # some 45 pages; the workbook holds the rest
PAGE_WIDTH = 104
CELL_PADDING = 2
LONGEST_UNWRAPPED_CELL = 18  # a longer cell may wrap; the template breaks a word of this length
LONGEST_TITLE_WORD = 14  # a longer word does not widen its column further
WIDEST_TEXT = 90  # so that one long text leaves room for the other columns


@dataclass(frozen=True)
class PrintedColumn:
    title: str
    texts: list[str]
    numeric: bool  # numbers are set flush right
    least_width: int
    wanted_width: int  # at which no cell would wrap


def table_parts(table: Table) -> list[dict[str, Any]]:
    """The table as the template takes it: in one part, or in several if it is wider than the page."""
    rows = table.rows[: min(table.printed_rows or MOST_ROWS, MOST_ROWS)]
    printed_columns = [
        _printed_column(column, [row[index] for row in rows])
        for index, column in enumerate(table.columns)
        if column.printed
    ]
    parts = _split_to_fit(printed_columns, table.key_columns)
    contents = []
    for number, part in enumerate(parts, start=1):
        is_last = number == len(parts)
        contents.append(
            {
                "kind": "table",
                "title": table.title if len(parts) == 1 else f"{table.title}, part {number} of {len(parts)}",
                "columns": [column.title for column in part],
                "numeric": [column.numeric for column in part],
                "widths": _widths(part),
                "rows": list(zip(*(column.texts for column in part), strict=True)),
                "bold-rows": list(table.bold_rows),
                "note": _note(table, len(rows)) if is_last else "",
            }
        )
    return contents


def _note(table: Table, printed_rows: int) -> str:
    if printed_rows == len(table.rows):
        return table.note
    return f"The first {printed_rows:,} of {len(table.rows):,} rows; the workbook has them all. {table.note}"


def _printed_column(column: Column, cells: Sequence[Cell]) -> PrintedColumn:
    texts = [cell_text(cell, column.decimals) for cell in cells]
    longest_cell = max(len(text) for text in texts)
    least = max(min(longest_cell, LONGEST_UNWRAPPED_CELL), _least_title_width(column.title))
    title_on_two_lines = len(column.title) * 2 // 3
    wanted = min(max(longest_cell, title_on_two_lines), WIDEST_TEXT)
    return PrintedColumn(
        title=column.title,
        texts=texts,
        numeric=any(isinstance(cell, int | float) for cell in cells),
        least_width=CELL_PADDING + least,
        wanted_width=CELL_PADDING + max(least, wanted),
    )


def _least_title_width(title: str) -> int:
    """A title wraps at spaces and after hyphens, so it needs room only for its longest word."""
    words = title.replace("-", "- ").split()
    longest_word = max((len(word) for word in words), default=1)
    return min(longest_word, LONGEST_TITLE_WORD) + 1  # bold type is wider


def _split_to_fit(columns: list[PrintedColumn], key_columns: int) -> list[list[PrintedColumn]]:
    """Each part has the key columns, and as many others as fit, but at least one."""
    keys = columns[:key_columns]
    parts = [list(keys)]
    for column in columns[key_columns:]:
        part = parts[-1]
        fits = _least_width(part) + column.least_width <= PAGE_WIDTH
        if fits or len(part) == len(keys):
            part.append(column)
        else:
            parts.append([*keys, column])
    return parts


def _least_width(columns: Sequence[PrintedColumn]) -> int:
    return sum(column.least_width for column in columns)


def _widths(columns: Sequence[PrintedColumn]) -> list[float]:
    """Each column's least width. What is left of the page goes to the columns whose text would wrap."""
    spare = max(PAGE_WIDTH - _least_width(columns), 0)
    lacking = sum(column.wanted_width - column.least_width for column in columns)
    granted_share = min(spare / lacking, 1) if lacking else 0
    return [column.least_width + granted_share * (column.wanted_width - column.least_width) for column in columns]
