"""A workbook's visible sheets as tab-separated text, so that they are read as any other table."""

from collections.abc import Iterable, Iterator
from typing import IO

from epiage_desktop.readers.arrays.table_stream import FilePart
from epiage_desktop.readers.files.formatted_workbook import formatted_sheets
from epiage_desktop.readers.files.grid import MAX_BYTES
from epiage_desktop.readers.files.large_workbook import large_sheets

CELLS_PER_BLOCK = 50_000  # about a megabyte of text


def xlsx_parts(stream: IO[bytes], file: str, member: str) -> Iterator[tuple[FilePart, Iterator[bytes]]]:
    stream.seek(0)
    for sheet in large_sheets(stream.read(), file):
        if not sheet.hidden:
            yield FilePart(member, sheet.name), _blocks_of_text(sheet.rows, width=0)


def xls_parts(stream: IO[bytes], file: str, member: str) -> Iterator[tuple[FilePart, Iterator[bytes]]]:
    """The old format holds 65,536 rows at the most, so the reader for plates serves."""
    for sheet in formatted_sheets(stream.read(MAX_BYTES), file):
        rows = list(sheet.rows)
        if any(rows) and not sheet.hidden:
            yield FilePart(member, sheet.name), _blocks_of_text(rows, width=max(map(len, rows)))


def _blocks_of_text(rows: Iterable[list[str]], width: int) -> Iterator[bytes]:
    """A row lacks its last empty cells, so each is filled out to `width`, or to the widest above it."""
    lines = []
    for cells in rows:
        width = max(width, len(cells))
        lines.append(_line_of(cells + [""] * (width - len(cells))))
        if len(lines) * width >= CELLS_PER_BLOCK:
            yield "".join(lines).encode()
            lines = []
    yield "".join(lines).encode()


def _line_of(cells: list[str]) -> str:
    text = "".join(cells)
    if '"' in text or "  " in text or not text.isprintable():  # rare, and slow to look for in each cell
        cells = [_as_one_cell(cell) for cell in cells]
    return "\t".join(cells) + "\n"


def _as_one_cell(text: str) -> str:
    text = " ".join(text.split())
    if '"' not in text:
        return text
    doubled = text.replace('"', '""')
    return f'"{doubled}"'
