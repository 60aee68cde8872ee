"""A whole file as grids, whether it is delimited text, HTML or a workbook."""

import re

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.readers.files.delimited import delimited_grid
from epiage_desktop.readers.files.grid import Grid
from epiage_desktop.readers.files.kinds import FileKind, kind_of
from epiage_desktop.readers.files.text import text_of

EXPORT_INSTEAD = "In the PyroMark software, export the CpG Analysis Results report as text or HTML instead."
NOT_TABLES = {
    FileKind.PDF: f"this is a PDF. In a pyrogram report the percentages are pictures. {EXPORT_INSTEAD}",
    FileKind.PICTURE: f"this is a picture. {EXPORT_INSTEAD}",
    FileKind.GZIP: "this is a compressed file. Unpack it first; array files belong under Arrays (epiage clocks).",
    FileKind.DATABASE: "this is a workspace or another database, not a table of results.",
}

HTML_TABLE = re.compile(r"<table[\s>]", re.IGNORECASE)
RUN_FILE_TAG = "<PyroSmartDO"
RUN_FILE_TAG_WITHIN = 5000  # characters; it is the root element of a PyroMark run file
BYTE_ORDER_MARK = "\ufeff"
DOS_END_OF_FILE = "\x1a"


def read_grids(data: bytes, file: str, encoding: str = "") -> list[Grid]:
    """Every sheet or table that holds anything. There is at least one."""
    kind = kind_of(data)
    if kind in NOT_TABLES:
        raise Refusal(NOT_TABLES[kind], file)
    if kind in (FileKind.ZIP, FileKind.XLS):
        grids = _workbook_grids(data, file)
    else:
        grids = [_text_grid(_decode(data, file, encoding), file)]
    filled_grids = [grid for grid in grids if not grid.is_blank]
    if not filled_grids:
        raise Refusal("the file is empty.", file)
    return filled_grids


def _workbook_grids(data: bytes, file: str) -> list[Grid]:
    from epiage_desktop.readers.files.formatted_workbook import formatted_sheets

    return [
        Grid(file, list(sheet.rows), sheet.name, hidden=sheet.hidden, merged=sheet.merged)
        for sheet in formatted_sheets(data, file)
    ]


def _decode(data: bytes, file: str, encoding: str) -> str:
    text = text_of(data, encoding)
    if text is None:
        expected = encoding or "UTF-8, UTF-16 or Windows"
        raise Refusal(f"this is not {expected} text, or it is cut off or damaged.", file)
    return text.lstrip(BYTE_ORDER_MARK).rstrip(DOS_END_OF_FILE)


def _text_grid(text: str, file: str) -> Grid:
    if RUN_FILE_TAG in text[:RUN_FILE_TAG_WITHIN] or file.lower().endswith(".pyrorun"):
        raise Refusal(f"this is a PyroMark run file, which holds no table of results. {EXPORT_INSTEAD}", file)
    if "\0" in text:
        raise Refusal("this is not a text file or a workbook that EpiAge can read. Save it as CSV UTF-8 or xlsx.", file)
    if text.lstrip().startswith("<") and HTML_TABLE.search(text):
        from epiage_desktop.readers.files.html_tables import html_grid

        return html_grid(text, file)
    return delimited_grid(text, file)
