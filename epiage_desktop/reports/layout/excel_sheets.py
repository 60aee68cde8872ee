"""The sheets of a report's workbook: their names, page set-up, widths and cells. Widths are in characters."""

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from epiage_desktop.reports.layout.csv_table import Cell
from epiage_desktop.reports.layout.document import Column, Formula, Heading, cell_text

EXCEL_PAPERS = {"A4": 9, "Letter": 1}
LONGEST_NAME = 31  # Excel's limit for a sheet's name
LONGEST_NUMBERED_NAME = 26  # leaves room for " (99)"
FORBIDDEN_IN_NAME = re.compile(r"[][:*?/\\'\x00-\x1f]")

LABEL_WIDTH = 36
TEXT_WIDTH = 100
USED_SHARE_OF_LINE = 0.9  # wrapping at words leaves the end of a line empty
LINE_POINTS = 15
TALLEST_ROW_POINTS = 400  # Excel allows 409

NARROWEST_COLUMN = 6
WIDEST_COLUMN = 70  # longer text wraps
LONGEST_UNWRAPPED_TITLE = 24
FILTER_BUTTON_WIDTH = 3
STAMP_MARGIN = 6  # bold capitals are wider than the average character
ROWS_MEASURED = 500  # enough to judge a column's width by

TITLE_BACKGROUND = "#E8EDF2"
STAMP_COLOUR = "#A8281E"

Rows = Sequence[Sequence[Cell | Formula]]


class TextLine(NamedTuple):
    """A row of a sheet of text."""

    label: Cell = None
    text: Cell = None
    bold: bool = False


def free_sheet_name(title: str, taken: Sequence[str]) -> str:
    """A name that Excel allows, as near to the title as can be. Excel tells no capitals apart in names."""
    taken_in_lower_case = {name.lower() for name in taken}
    stem = " ".join(FORBIDDEN_IN_NAME.sub(" ", title).split()) or "Table"
    name = stem[:LONGEST_NAME].strip()
    number = 1
    while name.lower() in taken_in_lower_case:
        number += 1
        name = f"{stem[:LONGEST_NUMBERED_NAME]} ({number})"
    return name


class SheetWriter:
    """Writes the sheets of one XlsxWriter workbook, each with the report's id and stamps."""

    def __init__(self, book: Any, heading: Heading) -> None:
        self.book = book
        self.heading = heading
        self.stamps = "  ".join(heading.stamps)
        self._formats: dict[tuple[tuple[str, object], ...], Any] = {}

    def add_sheet(self, name: str) -> Any:
        sheet = self.book.add_worksheet(name)
        sheet.set_paper(EXCEL_PAPERS[self.heading.lab.paper])
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)  # one page wide, and as long as it takes
        sheet.set_header(f"&L&A&R{self.stamps}")  # the sheet's name on the left, and the stamps on the right
        sheet.set_footer(f"&L{self.heading.id}&RPage &P of &N")
        return sheet

    def write_text(self, sheet: Any, lines: Sequence[TextLine]) -> None:
        sheet.hide_gridlines(2)  # on the screen as well as on paper
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, 0, LABEL_WIDTH)
        sheet.set_column(1, 1, TEXT_WIDTH)
        for row, line in enumerate(lines):
            # Not every spreadsheet program grows a row to fit its wrapped text.
            height = max(_wrapped_lines(line.label, LABEL_WIDTH), _wrapped_lines(line.text, TEXT_WIDTH))
            if height > 1:
                sheet.set_row(row, min(LINE_POINTS * height, TALLEST_ROW_POINTS))
            cell_format = self._format(bold=line.bold, text_wrap=True, align="left")
            _write_cell(sheet, row, 0, line.label, cell_format)
            _write_cell(sheet, row, 1, line.text, cell_format)

    def add_table(self, name: str, columns: Sequence[Column], rows: Rows, note: str = "") -> None:
        sheet = self.add_sheet(name)
        for index, column in enumerate(columns):
            self._write_column(sheet, index, column, [row[index] for row in rows])
        sheet.freeze_panes(1, 0)
        sheet.repeat_rows(0)
        sheet.autofilter(0, 0, len(rows), len(columns) - 1)
        if self.stamps:
            # Beside the table, so that the stamps show on every sheet and no row of data moves.
            stamp_column = len(columns) + 1
            sheet.set_column(stamp_column, stamp_column, len(self.stamps) + STAMP_MARGIN)
            sheet.write_string(0, stamp_column, self.stamps, self._format(bold=True, font_color=STAMP_COLOUR))
        if note:
            sheet.write_string(len(rows) + 2, 0, note, self._format(italic=True))

    def _write_column(self, sheet: Any, index: int, column: Column, cells: Sequence[Cell | Formula]) -> None:
        wanted_width = _wanted_width(column, cells)
        sheet.set_column(index, index, min(wanted_width, WIDEST_COLUMN))
        title_format = self._format(bold=True, bottom=1, bg_color=TITLE_BACKGROUND, text_wrap=True)
        number_format = self._format(num_format=_number_pattern(column.decimals))
        text_format = self._format(num_format="@", text_wrap=wanted_width > WIDEST_COLUMN)
        sheet.write_string(0, index, column.title, title_format)
        for row, cell in enumerate(cells, start=1):
            _write_cell(sheet, row, index, cell, text_format if isinstance(cell, str) else number_format)

    def _format(self, **properties: object) -> Any:
        key = tuple(properties.items())
        if key not in self._formats:
            self._formats[key] = self.book.add_format({"valign": "top", **properties})
        return self._formats[key]


def _wanted_width(column: Column, cells: Sequence[Cell | Formula]) -> int:
    width = max(min(len(column.title), LONGEST_UNWRAPPED_TITLE), NARROWEST_COLUMN)
    for cell in cells[:ROWS_MEASURED]:
        value = cell.value if isinstance(cell, Formula) else cell
        width = max(width, len(cell_text(value, column.decimals)))
    return width + FILTER_BUTTON_WIDTH


def _number_pattern(decimals: int | None) -> str:
    if decimals is None:
        return "General"
    if decimals == 0:
        return "0"
    return "0." + "0" * decimals


def _wrapped_lines(cell: Cell, width: int) -> int:
    characters_per_line = int(USED_SHARE_OF_LINE * width)
    return sum(len(line) // characters_per_line + 1 for line in cell_text(cell).splitlines())


def _write_cell(sheet: Any, row: int, column: int, cell: Cell | Formula, cell_format: Any) -> None:
    """By the cell's type, never by its look, so that no text becomes a formula, a link or a number."""
    if isinstance(cell, str):
        if cell:
            sheet.write_string(row, column, cell, cell_format)
    elif isinstance(cell, Formula):
        sheet.write_formula(row, column, cell.text, cell_format, cell.value)
    elif cell is not None and math.isfinite(cell):
        sheet.write_number(row, column, cell, cell_format)
