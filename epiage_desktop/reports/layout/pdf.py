"""Any report document as a PDF/A file. Its content goes to the template as JSON, so that no text is read as markup."""

import io
import json
from datetime import datetime
from typing import Any

import matplotlib
import typst

from epiage_desktop.bundled import bundled
from epiage_desktop.domain.common.wording import date_and_time
from epiage_desktop.figures import fonts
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
    cell_text,
)
from epiage_desktop.reports.layout.pdf_table import table_parts

TYPST_PAPERS = {"A4": "a4", "Letter": "us-letter"}

Content = dict[str, Any]
Drawings = dict[str, bytes]  # SVG files by name


def pdf_bytes(document: Document) -> bytes:
    drawings: Drawings = {}
    report = _printable(_report_content(document, drawings))
    report["logo"] = list(document.heading.logo or b"")  # as numbers, since Typst is given only text files
    project: Any = {
        "main.typ": bundled("resources", "templates", "report.typ").read_bytes(),
        "report.json": json.dumps(report).encode(),
        **drawings,
    }
    return typst.compile(
        project,
        font_paths=typst.Fonts(
            include_system_fonts=False, include_embedded_fonts=False, font_paths=[str(fonts.FOLDER)]
        ),
        pdf_standards="a-2b",  # for archives, and it turns a missing glyph into an error
        pdf_tags=False,
        timestamp=datetime.fromisoformat(document.heading.issued),
    )


def _report_content(document: Document, drawings: Drawings) -> Content:
    """Adds each figure to `drawings`."""
    sections = []
    for section in document.sections:
        blocks: list[Content] = []
        for block in section.blocks:
            blocks += _block_content(block, drawings)
        if blocks:
            sections.append({"title": section.title, "blocks": blocks})
    heading = document.heading
    return {
        "title": document.title,
        "subject": document.subject,
        "id": heading.id,
        "issued": date_and_time(heading.issued),
        "stamps": heading.stamps,
        "lab": heading.lab.name,
        "address": heading.lab.address,
        "paper": TYPST_PAPERS[heading.lab.paper],
        "software": SOFTWARE,
        "fonts": list(fonts.FAMILIES),
        "contents": document.contents,
        "sections": sections,
        "origins": document.origins,
    }


def _block_content(block: Block, drawings: Drawings) -> list[Content]:
    """Nothing for an empty block, and several parts for a wide table."""
    match block:
        case Paragraph() if block.text:
            return [{"kind": "paragraph", "text": block.text, "emphasis": block.emphasis}]
        case Subheading():
            return [{"kind": "subheading", "text": block.text}]
        case Bullets() if block.items:
            return [{"kind": "bullets", "items": list(block.items)}]
        case Facts() if block.filled_rows:
            return [{"kind": "facts", "rows": [(label, cell_text(value)) for label, value in block.filled_rows]}]
        case Signatures():
            return [{"kind": "signatures", "rows": list(block.rows)}]
        case Table() if block.rows and block.printed_rows != 0:
            return table_parts(block)
        case Plot():
            name = f"figure{len(drawings) + 1}.svg"
            drawings[name] = _svg(block)
            return [{"kind": "plot", "file": name, "caption": block.caption, "inches": block.figure.get_figwidth()}]
    return []


def _svg(plot: Plot) -> bytes:
    """With fixed ids and no date, so that one figure always gives the same bytes."""
    drawing = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "epiage"}):
        plot.figure.savefig(drawing, format="svg", metadata={"Date": None})
    return drawing.getvalue()


def _printable(content: Any) -> Any:
    """The content, with every string in it made printable in our fonts."""
    if isinstance(content, str):
        return fonts.printable(content)
    if isinstance(content, dict):
        return {key: _printable(value) for key, value in content.items()}
    if isinstance(content, list | tuple):
        return [_printable(part) for part in content]
    return content
