"""Any report document as a workbook: a first sheet with its text, a sheet per table, and its provenance."""

import io
import math
import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import xlsxwriter

from epiage_desktop.domain.common.wording import date_and_time
from epiage_desktop.reports.layout.csv_table import Cell
from epiage_desktop.reports.layout.document import (
    Bullets,
    Column,
    Document,
    Facts,
    Formula,
    Paragraph,
    Signatures,
    Subheading,
    Table,
    shown,
)

WIDEST = 70  # characters; longer text wraps
LABEL_WIDTH, TEXT_WIDTH = 36, 100


def excel_bytes(document: Document) -> bytes:
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        _Writer(book, document).write()
    return out.getvalue()


class _Writer:
    def __init__(self, book: Any, document: Document) -> None:
        self.book, self.document = book, document
        self.names = {"report", "provenance", "history"}  # Excel keeps the last for itself
        self.formats: dict[tuple[tuple[str, object], ...], Any] = {}

    def write(self) -> None:
        document, heading = self.document, self.document.heading
        created = datetime.fromisoformat(heading.issued)
        self.book.set_properties({"title": f"{document.title} {heading.id}", "created": created})
        front = self._sheet("Report")
        lines: list[tuple[Cell, Cell, bool]] = [(document.title, document.subject, True)]
        facts = Facts(
            [
                ("Marked", ", ".join(heading.stamps)),
                ("Report", heading.id),
                ("Date", date_and_time(heading.issued)),
                ("Laboratory", heading.lab.name),
                ("Address", heading.lab.address),
            ]
        )
        lines += [(name, value, name == "Marked") for name, value in facts.given]
        for section in document.sections:
            body: list[tuple[Cell, Cell, bool]] = []
            for block in section.blocks:
                match block:
                    case Paragraph() if block.text:
                        body.append((None, block.text, block.emphasis))
                    case Subheading():
                        body.append((block.text, None, False))
                    case Bullets():
                        body += [(None, item, False) for item in block.items]
                    case Facts():
                        body += [(name, value, False) for name, value in block.given]
                    case Signatures():
                        body += [(role, f"{name}  {when}".strip(), False) for role, name, when in block.rows]
                    case Table() if block.rows:
                        name = self._table(block.sheet or block.title, block.columns, block.rows, block.note)
                        body.append((block.title, f"See the sheet “{name}”.", False))
            if body:
                lines += [(None, None, False), (section.title, None, True), *body]
        self._front(front, [*lines, (None, None, False), ("End of report", heading.id, True)])
        for live in document.live:
            self._table(live.name, live.columns, live.rows, live.note)
        self.names.remove("provenance")
        self._table("Provenance", [Column("Source"), Column("Version or SHA-256")], [*facts.given, *document.origins])

    def _format(self, **properties: object) -> Any:
        key = tuple(properties.items())
        if key not in self.formats:
            self.formats[key] = self.book.add_format({"valign": "top", **properties})
        return self.formats[key]

    def _sheet(self, name: str) -> Any:
        heading = self.document.heading
        sheet = self.book.add_worksheet(name)
        sheet.set_paper({"A4": 9, "Letter": 1}[heading.lab.paper])
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.set_header(f"&L&A&R{'  '.join(heading.stamps)}")
        sheet.set_footer(f"&L{heading.id}&RPage &P of &N")
        return sheet

    def _front(self, sheet: Any, lines: Sequence[tuple[Cell, Cell, bool]]) -> None:
        sheet.hide_gridlines(2)
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, 0, LABEL_WIDTH)
        sheet.set_column(1, 1, TEXT_WIDTH)
        for row, (label, value, bold) in enumerate(lines):
            style = self._format(bold=bold, text_wrap=True, align="left")
            # Not every spreadsheet program grows a row to fit its wrapped text.
            if (height := max(_lines(label, LABEL_WIDTH), _lines(value, TEXT_WIDTH))) > 1:
                sheet.set_row(row, min(15 * height, 400))
            _put(sheet, row, 0, label, style)
            _put(sheet, row, 1, value, style)

    def _table(
        self, title: str, columns: Sequence[Column], rows: Sequence[Sequence[Cell | Formula]], note: str = ""
    ) -> str:
        name = self._free_name(title)
        sheet = self._sheet(name)
        header = self._format(bold=True, bottom=1, bg_color="#E8EDF2", text_wrap=True)
        for at, column in enumerate(columns):
            cells = [row[at] for row in rows]
            seen = (cell.value if isinstance(cell, Formula) else cell for cell in cells[:500])
            longest = max((len(shown(cell, column.decimals)) for cell in seen), default=0)
            width = max(longest, min(len(column.title), 24), 6) + 3
            sheet.set_column(at, at, min(width, WIDEST))
            sheet.write_string(0, at, column.title, header)
            digits = "General" if column.decimals is None else f"0.{'0' * column.decimals}".rstrip(".")
            number, text = self._format(num_format=digits), self._format(num_format="@", text_wrap=width > WIDEST)
            for row, cell in enumerate(cells, 1):
                _put(sheet, row, at, cell, text if isinstance(cell, str) else number)
        sheet.freeze_panes(1, 0)
        sheet.repeat_rows(0)
        sheet.autofilter(0, 0, len(rows), len(columns) - 1)
        # Beside the table, so that the stamps show on every sheet and no row of data moves.
        if stamps := "  ".join(self.document.heading.stamps):
            sheet.set_column(len(columns) + 1, len(columns) + 1, len(stamps) + 6)
            sheet.write_string(0, len(columns) + 1, stamps, self._format(bold=True, font_color="#A8281E"))
        if note:
            sheet.write_string(len(rows) + 2, 0, note, self._format(italic=True))
        return name

    def _free_name(self, title: str) -> str:
        stem = " ".join(re.sub(r"[][:*?/\\'\x00-\x1f]", " ", title).split()) or "Table"
        name, number = stem[:31].strip(), 1
        while name.lower() in self.names:
            number += 1
            name = f"{stem[:26]} ({number})"
        self.names.add(name.lower())
        return name


def _lines(cell: Cell, width: int) -> int:
    return sum(len(line) // int(0.9 * width) + 1 for line in shown(cell).splitlines())


def _put(sheet: Any, row: int, column: int, cell: Cell | Formula, style: Any) -> None:
    """By the cell's type, never by its look, so that no text becomes a formula, a link or a number."""
    if isinstance(cell, str):
        if cell.startswith("<r>") and cell.endswith("</r>"):  # the library would take it for its own rich text
            sheet.write_rich_string(row, column, cell[:1], cell[1:2], cell[2:], style)
        elif cell:
            sheet.write_string(row, column, cell, style)
    elif isinstance(cell, Formula):
        sheet.write_formula(row, column, cell.text, style, cell.value)
    elif cell is not None and math.isfinite(cell):
        sheet.write_number(row, column, cell, style)
