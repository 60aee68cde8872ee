"""Tables as delimited text that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

Cell = str | float | int | None

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")  # a spreadsheet evaluates a field that starts with one of these
TEXT_MARK = "'"  # a spreadsheet's own mark for "this is text"


class _FixedNumber(float):
    """A number that prints as `text`. It is not a string, so that its minus sign is not taken for a formula's."""

    text: str

    def __repr__(self) -> str:
        return self.text


def fixed(value: float | None, decimals: int = 6) -> float | None:
    """A number that is written with all its decimals."""
    if value is None:
        return None
    number = _FixedNumber(value)
    number.text = f"{value:.{decimals}f}"
    return number


def csv_text(header: Sequence[str], rows: Iterable[Sequence[Cell]], delimiter: str = ",", point: str = ".") -> str:
    """`point` is the decimal mark of the numbers."""
    output = io.StringIO()
    writer = csv.writer(output, delimiter=delimiter, lineterminator="\n")
    writer.writerow([_field(title, point) for title in header])
    for row in rows:
        writer.writerow([_field(cell, point) for cell in row])
    return output.getvalue()


def _field(cell: Cell, point: str) -> Cell:
    if isinstance(cell, str):
        return TEXT_MARK + cell if cell.startswith(FORMULA_STARTS) else cell
    if cell is None or point == ".":
        return cell
    return str(cell).replace(".", point)
