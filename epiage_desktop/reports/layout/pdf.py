"""Any report document as a PDF/A file."""

import io
import json
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

import matplotlib
import typst

from epiage_desktop.bundled import bundled
from epiage_desktop.domain.common.wording import date_and_time
from epiage_desktop.figures import fonts
from epiage_desktop.figures.fonts import printable
from epiage_desktop.reports.layout.document import (
    SOFTWARE,
    Block,
    Bullets,
    Document,
    Facts,
    Paragraph,
    Plot,
    Signatures,
    Subheading,
    Table,
    shown,
)

LINE = 104  # characters of table text across the page
PADDING = 2  # of a cell, in characters
MOST_ROWS = 2_000  # some 45 pages; the workbook holds the rest

Content = dict[str, Any]


def pdf_bytes(document: Document) -> bytes:
    heading = document.heading
    files = {"main.typ": bundled("resources", "templates", "report.typ").read_bytes()}
    sections = (
        {"title": section.title, "blocks": [part for block in section.blocks for part in _content(block, files)]}
        for section in document.sections
    )
    report = {
        "title": document.title,
        "subject": document.subject,
        "id": heading.id,
        "issued": date_and_time(heading.issued),
        "stamps": heading.stamps,
        "lab": heading.lab.name,
        "address": heading.lab.address,
        "paper": {"A4": "a4", "Letter": "us-letter"}[heading.lab.paper],
        "software": SOFTWARE,
        "fonts": list(fonts.FAMILIES),
        "contents": document.contents,
        "sections": [section for section in sections if section["blocks"]],
        "origins": document.origins,
    }
    files["report.json"] = json.dumps(
        _printable(report) | {"logo": list(heading.logo or b"")}
    ).encode()  # it takes only text files
    project: Any = files
    return typst.compile(
        project,
        font_paths=typst.Fonts(False, False, [str(fonts.FOLDER)]),
        pdf_standards="a-2b",  # for archives, and it turns a missing glyph into an error
        pdf_tags=False,
        timestamp=datetime.fromisoformat(heading.issued),
    )


def _printable(content: Any) -> Any:
    if isinstance(content, str):
        return printable(content)
    if isinstance(content, dict):
        return {key: _printable(value) for key, value in content.items()}
    return list(map(_printable, content)) if isinstance(content, list | tuple) else content


def _content(block: Block, files: dict[str, bytes]) -> Iterator[Content]:
    match block:
        case Paragraph() if block.text:
            yield {"kind": "paragraph", "text": block.text, "emphasis": block.emphasis}
        case Subheading():
            yield {"kind": "subheading", "text": block.text}
        case Bullets() if block.items:
            yield {"kind": "bullets", "items": list(block.items)}
        case Facts() if block.given:
            yield {"kind": "facts", "rows": [(name, shown(value)) for name, value in block.given]}
        case Signatures():
            yield {"kind": "signatures", "rows": list(block.rows)}
        case Table() if block.rows and block.printed_rows != 0:
            yield from _table_parts(block)
        case Plot():
            name, drawing = f"figure{len(files)}.svg", io.BytesIO()
            with matplotlib.rc_context({"svg.hashsalt": "epiage"}):
                block.figure.savefig(drawing, format="svg", metadata={"Date": None})
            files[name] = drawing.getvalue()
            yield {"kind": "plot", "file": name, "caption": block.caption, "inches": block.figure.get_figwidth()}


def _table_parts(table: Table) -> Iterator[Content]:
    rows = table.rows[: min(table.printed_rows or MOST_ROWS, MOST_ROWS)]
    note = table.note
    if len(rows) < len(table.rows):
        note = f"The first {len(rows):,} of {len(table.rows):,} rows; the workbook has them all. {note}"
    printed = [index for index, column in enumerate(table.columns) if column.printed]
    texts = {i: [shown(row[i], table.columns[i].decimals) for row in rows] for i in printed}
    numeric = {i: any(isinstance(row[i], int | float) for row in rows) for i in printed}
    longest = {i: max(map(len, texts[i])) for i in printed}
    least = {
        i: PADDING
        + max(
            min(longest[i], 18),
            *(min(len(word), 14) + 1 for word in f"{table.columns[i].title} .".replace("-", "- ").split()),
        )
        for i in printed
    }
    wanted = {
        i: max(least[i], PADDING + min(max(longest[i], len(table.columns[i].title) * 2 // 3), 90)) for i in printed
    }
    parts = _side_by_side(printed, table.keys, least)
    for number, part in enumerate(parts, 1):
        # What room is left goes to the columns whose text would wrap.
        lacking = sum(wanted[i] - least[i] for i in part)
        share = min(max(LINE - sum(least[i] for i in part), 0) / lacking, 1) if lacking else 0
        yield {
            "kind": "table",
            "title": table.title if len(parts) == 1 else f"{table.title}, part {number} of {len(parts)}",
            "columns": [table.columns[i].title for i in part],
            "numeric": [numeric[i] for i in part],
            "widths": [least[i] + share * (wanted[i] - least[i]) for i in part],
            "rows": list(zip(*(texts[i] for i in part), strict=True)),
            "strong": list(table.strong),
            "note": note if number == len(parts) else "",
        }


def _side_by_side(columns: Sequence[int], keys: int, widths: dict[int, int]) -> list[list[int]]:
    parts = [list(columns[:keys])]
    for column in columns[keys:]:
        if len(parts[-1]) > keys and sum(widths[i] for i in (*parts[-1], column)) > LINE:
            parts.append(list(columns[:keys]))
        parts[-1].append(column)
    return parts
