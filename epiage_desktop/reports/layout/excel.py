"""Any report document as a workbook: a first sheet with its text, a sheet per table, and its provenance."""

import io
from collections.abc import Sequence
from datetime import datetime

import xlsxwriter

from epiage_desktop.domain.common.wording import date_and_time
from epiage_desktop.reports.layout.document import (
    Block,
    Bullets,
    Column,
    Document,
    Facts,
    Heading,
    Paragraph,
    Signatures,
    Subheading,
    Table,
    columns,
)
from epiage_desktop.reports.layout.excel_sheets import Rows, SheetWriter, TextLine, free_sheet_name

FIRST_SHEET = "Report"
LAST_SHEET = "Provenance"
RESERVED_NAMES = (FIRST_SHEET, LAST_SHEET, "History")  # Excel keeps the last for itself
EMPTY_LINE = TextLine()


def excel_bytes(document: Document) -> bytes:
    heading = document.heading
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        created = datetime.fromisoformat(heading.issued)
        book.set_properties({"title": f"{document.title} {heading.id}", "created": created})
        writer = SheetWriter(book, heading)
        first_sheet = writer.add_sheet(FIRST_SHEET)  # before the tables' sheets, though it is filled after them
        writer.write_text(first_sheet, _report_lines(writer, document))
        for live_sheet in document.live:
            _add_table(writer, live_sheet.name, live_sheet.columns, live_sheet.rows, live_sheet.note)
        provenance = [(line.label, line.text) for line in _heading_lines(heading)]
        writer.add_table(LAST_SHEET, columns("Source", "Version or SHA-256"), [*provenance, *document.origins])
    return output.getvalue()


def _heading_lines(heading: Heading) -> list[TextLine]:
    lines = [
        TextLine("Marked", ", ".join(heading.stamps), bold=True),
        TextLine("Report", heading.id),
        TextLine("Date", date_and_time(heading.issued)),
        TextLine("Laboratory", heading.lab.name),
        TextLine("Address", heading.lab.address),
    ]
    return [line for line in lines if line.text]


def _report_lines(writer: SheetWriter, document: Document) -> list[TextLine]:
    """The text of the first sheet. Each table that it points to is added to the workbook on the way."""
    lines = [TextLine(document.title, document.subject, bold=True), *_heading_lines(document.heading)]
    for section in document.sections:
        section_lines: list[TextLine] = []
        for block in section.blocks:
            section_lines += _block_lines(writer, block)
        if section_lines:
            lines += [EMPTY_LINE, TextLine(section.title, bold=True), *section_lines]
    return [*lines, EMPTY_LINE, TextLine("End of report", document.heading.id, bold=True)]


def _block_lines(writer: SheetWriter, block: Block) -> list[TextLine]:
    """Nothing for an empty block, or for a figure."""
    match block:
        case Paragraph() if block.text:
            return [TextLine(text=block.text, bold=block.emphasis)]
        case Subheading():
            return [TextLine(block.text)]
        case Bullets():
            return [TextLine(text=item) for item in block.items]
        case Facts():
            return [TextLine(label, value) for label, value in block.filled_rows]
        case Signatures():
            return [TextLine(role, f"{name}  {when}".strip()) for role, name, when in block.rows]
        case Table() if block.rows:
            name = _add_table(writer, block.sheet or block.title, block.columns, block.rows, block.note)
            return [TextLine(block.title, f"See the sheet “{name}”.")]
    return []


def _add_table(writer: SheetWriter, title: str, table_columns: Sequence[Column], rows: Rows, note: str) -> str:
    """Returns the name that its sheet got."""
    name = free_sheet_name(title, taken=[*RESERVED_NAMES, *writer.book.sheetnames])
    writer.add_table(name, table_columns, rows, note)
    return name
