"""The sheets of an xlsx or xls workbook, with each cell as the analyst sees it but never rounded."""

import io
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple
from zipfile import ZipFile

from epiage_desktop.readers.files.grid import ExponentCell, Spot, check_size
from epiage_desktop.readers.files.kinds import FileKind, kind_of
from epiage_desktop.readers.files.workbook import (
    WorkbookSheet,
    check_unpacked_size,
    refusing_damage,
    text_of_non_number,
    without_empty_end,
)

MAX_UNPACKED = 100_000_000  # bytes; about the limit on cells
EMPTY_ROWS_PER_ROW = 6  # a formatted column runs to Excel's last row, which is under six times our limit

# openpyxl's streaming reader tells of neither merged cells nor formulas that lack a value.
MERGED_RANGE = re.compile(rb'mergeCell ref="([A-Z]+\d+):([A-Z]+\d+)"')
UNCALCULATED_CELL = re.compile(rb'<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>')
UNCALCULATED = "=(a formula that was never calculated)"

LITERALS_IN_FORMAT = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')


class _Merge(NamedTuple):
    """Only merges down a column matter."""

    top: int
    end: int  # the first row below it
    column: int


def formatted_sheets(data: bytes, file: str) -> list[WorkbookSheet]:
    with refusing_damage(file):
        if kind_of(data) is FileKind.XLS:
            return _xls_sheets(data, file)
        return _xlsx_sheets(data, file)


def _xlsx_sheets(data: bytes, file: str) -> list[WorkbookSheet]:
    from openpyxl import load_workbook

    archive = ZipFile(io.BytesIO(data))
    check_unpacked_size(archive, MAX_UNPACKED, file)
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    worksheets: list[Any] = book.worksheets
    sheets = []
    cell_count = 0
    for worksheet in worksheets:
        xml = archive.read(worksheet._worksheet_path)
        check_size(file, cells=cell_count + xml.count(b"<c ") + xml.count(b"<c>"))
        rows, cell_count = _xlsx_rows(worksheet, cell_count, file)
        _mark_uncalculated(xml, rows, file)
        merged = _covered_cells(_xlsx_merges(xml), len(rows), file)
        sheets.append(WorkbookSheet(worksheet.title, worksheet.sheet_state != "visible", rows, merged))
    return sheets


def _xlsx_rows(worksheet: Any, cell_count: int, file: str) -> tuple[list[list[str]], int]:
    """The rows, and the workbook's count of cells with theirs added."""
    worksheet.reset_dimensions()  # other programs write wrong ones
    rows = []
    for row, cells in enumerate(worksheet.iter_rows()):
        cell_count += len(cells)
        texts = without_empty_end([_xlsx_text(cell) for cell in cells])
        row_count = row + 1 if texts else row // EMPTY_ROWS_PER_ROW
        check_size(file, rows=row_count, columns=len(texts), cells=cell_count)
        rows.append(texts)
    return rows, cell_count


def _xlsx_text(cell: Any) -> str:
    if cell.value is None:
        return ""
    if isinstance(cell.value, int | float) and not isinstance(cell.value, bool):
        return _text_of_number(cell.value, cell.number_format)
    return text_of_non_number(cell.value)


def _spot_of(cell_name: bytes) -> Spot:
    from openpyxl.utils.cell import coordinate_to_tuple

    row, column = coordinate_to_tuple(cell_name.decode())
    return row - 1, column - 1


def _mark_uncalculated(xml: bytes, rows: list[list[str]], file: str) -> None:
    """Such a cell would otherwise pass for one with no result."""
    if b"<f" not in xml:
        return
    for cell_name in UNCALCULATED_CELL.findall(xml):
        row, column = _spot_of(cell_name)
        check_size(file, rows=row + 1, columns=column + 1)
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column] = UNCALCULATED


def _xlsx_merges(xml: bytes) -> list[_Merge]:
    merges = []
    for first_cell, last_cell in MERGED_RANGE.findall(xml):
        top, left = _spot_of(first_cell)
        bottom, _ = _spot_of(last_cell)
        merges.append(_Merge(top, bottom + 1, left))
    return merges


def _xls_sheets(data: bytes, file: str) -> list[WorkbookSheet]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, on_demand=True, logfile=io.StringIO()
    )
    sheets = []
    cell_count = 0
    for worksheet in book:
        cell_count += sum(worksheet.row_len(row) for row in range(worksheet.nrows))
        check_size(file, rows=worksheet.nrows, columns=worksheet.ncols, cells=cell_count)
        rows = [_xls_texts(cells, book) for cells in worksheet.get_rows()]
        merges = [_Merge(top, end, left) for top, end, left, _ in worksheet.merged_cells]
        merged = _covered_cells(merges, len(rows), file)
        sheets.append(WorkbookSheet(worksheet.name, bool(worksheet.visibility), rows, merged))
    return sheets


def _xls_texts(cells: Iterable[Any], book: Any) -> list[str]:
    import xlrd

    texts = []
    for cell in cells:
        if cell.ctype == xlrd.XL_CELL_NUMBER:
            number_format = book.format_map[book.xf_list[cell.xf_index].format_key]
            texts.append(_text_of_number(cell.value, number_format.format_str or ""))
        elif cell.ctype == xlrd.XL_CELL_ERROR:
            texts.append(xlrd.error_text_from_code[cell.value])
        elif cell.ctype == xlrd.XL_CELL_DATE:
            texts.append(text_of_non_number(xlrd.xldate_as_datetime(cell.value, book.datemode)))
        elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
            texts.append(text_of_non_number(bool(cell.value)))
        else:
            texts.append(text_of_non_number(cell.value))
    return without_empty_end(texts)


def _covered_cells(merges: Iterable[_Merge], row_count: int, file: str) -> dict[Spot, Spot]:
    covered: dict[Spot, Spot] = {}
    cell_count = 0
    for merge in merges:
        rows_below = range(merge.top + 1, min(merge.end, row_count))
        cell_count += len(rows_below)
        check_size(file, cells=cell_count)
        for row in rows_below:
            covered[row, merge.column] = (merge.top, merge.column)
    return covered


def _text_of_number(value: float, number_format: str) -> str:
    codes = _format_codes(number_format)
    if "%" in codes:
        return f"{value * 100:.13g}%"  # two digits short of Excel's 15, to drop the noise of multiplying
    text = f"{value:.15g}"
    if "E+" in codes or "e+" in text:
        return ExponentCell(text)
    if text.isdigit() and set(codes) == {"0"}:  # a name such as 0012
        return text.zfill(len(codes))
    return text


@lru_cache(maxsize=256)
def _format_codes(number_format: str) -> str:
    """The format of a positive number less its literal text, so that 0.0"%" is not taken for percent."""
    return LITERALS_IN_FORMAT.sub("", number_format).split(";")[0].upper()
