"""In text, a row that is too short or too long has its cells under the wrong headings, or has lost some."""

from collections.abc import Callable

from epiage_desktop.readers.tables.cells import is_number
from epiage_desktop.readers.tables.table import SheetTable

# An instrument's export gives every number the same decimals. So many alike show that; a few typed ones may be chance.
COMPARED_ROWS = 50
LEAST_NUMBERS_ALIKE = 12


def check_row_lengths(table: SheetTable, cells_needed: Callable[[int], int]) -> None:
    """`cells_needed(row)` is how many cells the row must have."""
    grid = table.grid
    if not grid.delimited or not table.rows:
        return
    last_row = max(table.rows[-1:] + table.left_out[-1:])
    for row in table.rows:
        _check_not_too_long(table, row)
        if len(grid.rows[row]) >= cells_needed(row):
            continue
        if row == last_row:
            raise grid.refusal("the file is cut off: its last row stops early. Export or copy it again.", row)
        if any(is_number(grid.cell(row, field.column)) for field in table.fields_with("percent")):
            raise grid.refusal(f"{_both_lengths(table, row)}, and nothing says which are missing.", row)
    if grid.open_ended and table.rows[-1] == len(grid.rows) - 1:
        _check_last_number(table)


def _both_lengths(table: SheetTable, row: int) -> str:
    return f"the row has {len(table.grid.rows[row])} cells and the header {len(table.fields)}"


def _check_not_too_long(table: SheetTable, row: int) -> None:
    grid = table.grid
    width = len(table.fields)
    spills_over = grid.cell(row, width) and grid.cell(row, width - 1)
    if spills_over and any(is_number(text) for text in grid.rows[row]):
        raise grid.refusal(f"{_both_lengths(table, row)}. Does a name or number hold the separator?", row)


def _check_last_number(table: SheetTable) -> None:
    """A cut inside the last number shows only where every other has the same number of decimals."""
    grid = table.grid
    row = table.rows[-1]
    column = len(grid.rows[row]) - 1
    if column >= len(table.fields) or table.fields[column].role not in ("percent", "age"):
        return
    text = grid.cell(row, column)
    if is_number(text) and _decimals(text) < _fixed_decimals(_cells_like(table, row, column)):
        cause = f"the file seems cut off inside its last number, {text}. If that is whole, end the line with Enter."
        raise grid.refusal(cause, row, column)


def _cells_like(table: SheetTable, row: int, column: int) -> list[str]:
    """The other cells of that role, in the last rows."""
    texts = []
    for field in table.fields_with(table.fields[column].role):
        for other_row in table.rows[-COMPARED_ROWS:]:
            if (other_row, field.column) != (row, column):
                texts.append(table.grid.cell(other_row, field.column))
    return texts


def _fixed_decimals(texts: list[str]) -> int:
    """How many decimals every number is padded to, or 0."""
    decimals = [_decimals(text) for text in texts if is_number(text)]
    keeps_last_zeros = any(text.endswith("0") for text in texts)
    if len(decimals) >= LEAST_NUMBERS_ALIKE and len(set(decimals)) == 1 and keeps_last_zeros:
        return decimals[0]
    return 0


def _decimals(text: str) -> int:
    _, _, fraction = text.replace(",", ".").partition(".")
    return len(fraction)
