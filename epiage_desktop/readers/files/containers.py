"""Bytes to grids: delimited text, HTML and workbooks, told apart by content and never by file name."""

import csv
import io
import re
from itertools import islice

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.readers.files.grid import MAX_ROWS, Grid, check_size
from epiage_desktop.readers.files.text import text_of

EXPORT_INSTEAD = "In the PyroMark software, export the CpG Analysis Results report as text or HTML instead."
SEPARATORS = "\t;,|"
WHOLE_CELL = re.compile(r"[^\t;,|]*|[-+]?\d*,\d+\s*%?")
HTML_TABLE = re.compile(r"<table[\s>]", re.IGNORECASE)
NOT_TABLES = {
    b"%PDF": f"this is a PDF. In a pyrogram report the percentages are pictures. {EXPORT_INSTEAD}",
    b"\x89PNG": f"this is a picture. {EXPORT_INSTEAD}",
    b"\xff\xd8\xff": f"this is a picture. {EXPORT_INSTEAD}",
    b"\x1f\x8b": "this is a compressed file. Unpack it first; array files belong under Arrays (epiage clocks).",
    b"SQLite format": "this is a workspace or another database, not a table of results.",
}


def read_grids(data: bytes, file: str, encoding: str = "") -> list[Grid]:
    """Every sheet or table that holds anything. There is at least one."""
    for start, cause in NOT_TABLES.items():
        if data.startswith(start):
            raise Refusal(cause, file)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from epiage_desktop.readers.files.workbook import workbook_grids

        grids = workbook_grids(data, file)
    else:
        grids = _text_grids(_text(data, file, encoding), file)
    if filled := [grid for grid in grids if any(map(any, grid.rows))]:
        return filled
    raise Refusal("the file is empty.", file)


def _text(data: bytes, file: str, encoding: str) -> str:
    if (text := text_of(data, encoding)) is None:
        cause = f"this is not {encoding or 'UTF-8, UTF-16 or Windows'} text, or it is cut off or damaged."
        raise Refusal(cause, file)
    return text.lstrip("\ufeff").rstrip("\x1a")


def _text_grids(text: str, file: str) -> list[Grid]:
    if "<PyroSmartDO" in text[:5000] or file.lower().endswith(".pyrorun"):
        raise Refusal(f"this is a PyroMark run file, which holds no table of results. {EXPORT_INSTEAD}", file)
    if "\0" in text:
        raise Refusal("this is not a text file or a workbook that EpiAge can read. Save it as CSV UTF-8 or xlsx.", file)
    if text.lstrip().startswith("<") and HTML_TABLE.search(text):
        from epiage_desktop.readers.files.html_tables import html_grids

        return html_grids(text, file)
    head = io.StringIO(text[:200_000], newline=None).read().split("\n")[:300]
    separator = max(SEPARATORS, key=lambda separator: _whole_cells(head, separator))
    check_size(0, 0, text.count(separator), file)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        rows = [[cell.strip() for cell in row] for row in islice(reader, MAX_ROWS + 1)]
    except csv.Error as error:
        raise Refusal("a cell never ends. Is a quotation mark left open?", file, f"line {reader.line_num}") from error
    check_size(len(rows), max(map(len, rows), default=0), 0, file)
    grid = Grid(file, rows, delimited=True, open_ended=not text.endswith(("\n", "\r")))
    if '"' in text:
        _check_quotes(grid, separator)
    return [grid]


def _whole_cells(lines: list[str], separator: str) -> int:
    """How well `separator` splits the lines. With decimal commas, counting separators would pick the comma."""
    rows = (re.sub(r'"[^"]*"', "", line).split(separator) for line in lines if separator in line)
    return sum(bool(WHOLE_CELL.fullmatch(cell.strip())) for row in rows for cell in row[:50])


def _check_quotes(grid: Grid, separator: str) -> None:
    """An open quotation mark swallows the rows below it without any error."""
    width = max(map(len, grid.rows))
    for row, cells in enumerate(grid.rows):
        for column, cell in enumerate(cells):
            if "\n" in cell and any(line.count(separator) >= max(width - 2, 1) for line in cell.split("\n")[1:]):
                raise grid.refusal("a quotation mark is left open, and hides the rows below it.", row, column)
