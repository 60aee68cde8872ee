"""The sheets of an xlsx workbook of millions of cells, with each number as it is stored."""

import io
from collections.abc import Iterator
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.readers.files.workbook import (
    WorkbookSheet,
    check_unpacked_size,
    refusing_damage,
    text_of_non_number,
    without_empty_end,
)

# Calamine holds a sheet whole, in about twice its unpacked size. This is an EPIC array of about 25 samples.
MAX_UNPACKED = 1_000_000_000  # bytes


def large_sheets(data: bytes, file: str) -> list[WorkbookSheet]:
    """A sheet is loaded only when its rows are read."""
    with refusing_damage(file):
        archive = ZipFile(io.BytesIO(data))
        check_unpacked_size(archive, MAX_UNPACKED, file, "Save it as CSV.")
        if archive.testzip():  # calamine stops at a sheet's last row, before the checksum
            raise BadZipFile("a checksum is wrong")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return [
        WorkbookSheet(sheet.name, sheet.visible != SheetVisibleEnum.Visible, _rows(book, sheet.name, file))
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet
    ]


def _rows(book: CalamineWorkbook, name: str, file: str) -> Iterator[list[str]]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    except CalamineError as error:  # it has no class of its own for its limit
        cause = "the sheet is damaged, or its corners span more than the limit of 100 million cells. Save it as CSV."
        raise Refusal(cause, file, f"sheet {name}") from error
    if sheet.start is None:
        return
    _, first_column = sheet.start
    margin = [""] * first_column  # calamine gives the empty rows above the first cell, but not the columns beside it
    for values in sheet.iter_rows(preserve_errors=True):  # or else an error would pass for an empty cell
        yield without_empty_end(margin + [_text(value) for value in values])


def _text(value: object) -> str:
    if type(value) is float:
        return repr(value).removesuffix(".0")
    if isinstance(value, CellError):
        return value.value
    return text_of_non_number(value)
