"""Which rows below a header are data, and which are units, summaries or remarks."""

import re
from typing import NamedTuple

from epiage_desktop.domain.common.names import letters_and_digits
from epiage_desktop.readers.files.grid import Grid
from epiage_desktop.readers.tables.cells import WELL_PLACE, is_number
from epiage_desktop.readers.tables.fields import SheetField, fields_with_role

SUMMARY_WORDS = {
    *("mean", "average", "median", "mittelwert", "moyenne"),
    *("sd", "stdev", "stddev", "standarddeviation", "minimum", "maximum"),
    *("total", "totals", "sum", "grandtotal", "subtotal", "summe"),
}
UNIT = re.compile(r"[(\[]?(%|years?|yrs?|y|ng|percent)[)\]]?", re.IGNORECASE)
RULED_LINE = re.compile(r"[-=_:+ ]{3,}")
COMMENT_MARKS = ("#", "*", "//")
STARTS_WITH_A_CAPTION = re.compile(r"[^\W\d][\w ]*:")  # such as "Operator: AB"

MOST_CELLS_OF_A_REMARK = 2  # a caption and its value, as in a report's footer
MOST_COLUMNS_OF_A_NARROW_TABLE = 3  # a donor sheet, where a row of two cells is still data
MOST_WORDS_OF_A_NAME = 3  # such as "Item 4 swab", alone in the row of a failed well
MOST_WORDS_OF_A_LAST_NAME = 2  # below the data, where "End of report" is likelier


class BodyRows(NamedTuple):
    data: list[int]
    left_out: list[int]  # summaries and remarks


def is_row_of_units(texts: list[str]) -> bool:
    """A ruled line counts as one."""
    return all(UNIT.fullmatch(text) or RULED_LINE.fullmatch(text) for text in texts if text)


def sort_rows(grid: Grid, body: list[int], fields: list[SheetField]) -> BodyRows:
    """`body` are the filled rows below the header."""
    naming_columns = [field.column for field in fields_with_role(fields, "sample", "well")]
    footer_start = _start_of_footer(grid, body)
    rows = BodyRows(data=[], left_out=[])
    for row in body:
        if is_row_of_units(grid.rows[row]):
            continue
        if _is_summary(grid, row, naming_columns) or is_remark(grid, row, fields, in_footer=row >= footer_start):
            rows.left_out.append(row)
        else:
            rows.data.append(row)
    return rows


def is_remark(grid: Grid, row: int, fields: list[SheetField], *, in_footer: bool) -> bool:
    """A line of prose, as against a sample that has nothing but its name."""
    texts = grid.filled_cells(row)
    if len(texts) > MOST_CELLS_OF_A_REMARK or WELL_PLACE.fullmatch(texts[0]):
        return False
    if len(texts) == 1:
        return _is_marked_as_remark(texts[0]) or _is_lone_remark(grid, row, fields, in_footer)
    caption, value = texts
    if caption.endswith(":"):
        return True
    if not in_footer or len(fields) <= MOST_COLUMNS_OF_A_NARROW_TABLE:
        return False
    return _is_marked_as_remark(caption) or (_follows_blank_row(grid, row) and " " in caption and not is_number(value))


def _start_of_footer(grid: Grid, body: list[int]) -> int:
    """The row after the last that is too full for a remark. In a narrow table, only the last row may be a footer."""
    for row in reversed(body):
        if len(grid.filled_cells(row)) > MOST_CELLS_OF_A_REMARK:
            return row + 1
    return body[-1] if body else 0


def _is_summary(grid: Grid, row: int, naming_columns: list[int]) -> bool:
    names = [grid.cell(row, column) for column in naming_columns]
    if any(letters_and_digits(name) in SUMMARY_WORDS for name in names):
        return True
    return not any(names) and letters_and_digits(grid.filled_cells(row)[0]) in SUMMARY_WORDS


def _is_marked_as_remark(text: str) -> bool:
    return text.startswith(COMMENT_MARKS) or text.endswith(":") or STARTS_WITH_A_CAPTION.match(text) is not None


def _follows_blank_row(grid: Grid, row: int) -> bool:
    return not any(grid.rows[row - 1])


def _is_lone_remark(grid: Grid, row: int, fields: list[SheetField], in_footer: bool) -> bool:
    """For a row with one cell."""
    [column] = grid.filled_columns(row)
    role = fields[column].role if column < len(fields) else None
    if role != "sample" and fields_with_role(fields, "sample"):
        return role not in ("percent", "age")
    word_count = len(grid.cell(row, column).split())
    if in_footer:
        return _follows_blank_row(grid, row) or word_count > MOST_WORDS_OF_A_LAST_NAME
    return word_count > MOST_WORDS_OF_A_NAME
