"""The sheets of an xlsx or xls workbook, with each cell as the analyst sees it but never rounded."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from datetime import date, time, timedelta
from functools import lru_cache
from typing import Any

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.readers.files.grid import MAX_UNPACKED, Date, Exponent, Grid, Spot, check_size

MERGE = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
UNCALCULATED = re.compile(rb'<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>')
NO_VALUE = "=(a formula that was never calculated)"


def workbook_grids(data: bytes, file: str) -> list[Grid]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which we do not read
            return _xlsx(data, file) if data.startswith(b"PK") else _xls(data, file)
    except Refusal:
        raise
    except Exception as error:  # both libraries raise whatever their parsers happen to meet
        cause = "this is not an Excel workbook, or it is cut off, damaged or locked with a password."
        raise Refusal(f"{cause} Save it again as xlsx or CSV.", file) from error


@lru_cache(maxsize=256)
def _codes(number_format: str) -> str:
    """A number format less its literal text, so that 0.0"%" is not taken for percent."""
    return re.sub(r'"[^"]*"|[\\_*].|\[[^]]*]', "", number_format).split(";")[0].upper()


def _shown(value: object, number_format: str) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, date | time | timedelta):
        return Date(str(value).removesuffix(" 00:00:00"))
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value).upper()
    codes = _codes(number_format)
    if "%" in codes:
        return f"{value * 100:.13g}%"
    text = f"{value:.15g}"
    if "E+" in codes or "e+" in text:
        return Exponent(text)
    return text.zfill(len(codes)) if text.isdigit() and set(codes) == {"0"} else text


def _covered(ranges: Iterable[tuple[int, int, int, int]], rows: list[list[str]], file: str) -> dict[Spot, Spot]:
    """`ranges` are (top, bottom, left, right), with the ends left out. Only merges down a column matter."""
    merged: dict[Spot, Spot] = {}
    count = 0
    for top, bottom, left, _ in ranges:
        below = range(top + 1, min(bottom, len(rows)))
        count += len(below)
        check_size(0, 0, count, file)
        merged.update(dict.fromkeys(((row, left) for row in below), (top, left)))
    return merged


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _xlsx(data: bytes, file: str) -> list[Grid]:
    from openpyxl import load_workbook
    from openpyxl.utils.cell import coordinate_to_tuple

    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
        raise Refusal(f"the workbook unpacks to more than the limit of {MAX_UNPACKED // 10**6} MB.", file)
    grids = []
    count = 0
    sheets: list[Any] = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False).worksheets
    for sheet in sheets:
        # The streaming reader tells of neither merged cells nor formulas that lack a value.
        xml = archive.read(sheet._worksheet_path)
        check_size(0, 0, count + xml.count(b"<c ") + xml.count(b"<c>"), file)
        sheet.reset_dimensions()  # other programs write wrong ones
        rows: list[list[str]] = []
        for row, cells in enumerate(sheet.iter_rows()):
            count += len(cells)
            texts = _trimmed(["" if cell.value is None else _shown(cell.value, cell.number_format) for cell in cells])
            check_size(row + 1 if texts else row // 6, len(texts), count, file)  # formats can run to Excel's last row
            rows.append(texts)
        for name in UNCALCULATED.findall(xml) if b"<f" in xml else ():
            row, column = coordinate_to_tuple(name.decode())
            check_size(row, column, count, file)
            rows[row - 1] += [""] * (column - len(rows[row - 1]))
            rows[row - 1][column - 1] = NO_VALUE
        corners = (map(coordinate_to_tuple, name.decode().split(":")) for name in MERGE.findall(xml))
        merged = _covered(((top - 1, low, left - 1, right) for (top, left), (low, right) in corners), rows, file)
        grids.append(Grid(file, rows, sheet.title, hidden=sheet.sheet_state != "visible", merged=merged))
    return grids


def _xls(data: bytes, file: str) -> list[Grid]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, on_demand=True, logfile=io.StringIO()
    )

    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
        if cell.ctype == xlrd.XL_CELL_DATE:
            return _shown(xlrd.xldate_as_datetime(cell.value, book.datemode), "")
        if cell.ctype == xlrd.XL_CELL_NUMBER:
            return _shown(cell.value, book.format_map[book.xf_list[cell.xf_index].format_key].format_str or "")
        return _shown(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value, "")

    grids = []
    count = 0
    for sheet in book:
        count += sum(map(sheet.row_len, range(sheet.nrows)))
        check_size(sheet.nrows, sheet.ncols, count, file)
        rows = [_trimmed([text(cell) for cell in cells]) for cells in sheet.get_rows()]
        merged = _covered(sheet.merged_cells, rows, file)
        grids.append(Grid(file, rows, sheet.name, hidden=bool(sheet.visibility), merged=merged))
    return grids
