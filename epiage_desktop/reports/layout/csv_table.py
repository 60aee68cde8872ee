"""Tables as delimited text that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

Cell = str | float | int | None

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class _Fixed(float):
    """Still a number, so that its minus sign is not taken for a formula's."""

    text: str

    def __repr__(self) -> str:
        return self.text

    __str__ = __repr__


def fixed(value: float | None, decimals: int = 6) -> float | None:
    """A number that is written with all its decimals."""
    if value is None:
        return None
    number = _Fixed(value)
    number.text = f"{value:.{decimals}f}"
    return number


def _field(cell: Cell, point: str = ".") -> Cell:
    if isinstance(cell, str):
        # The apostrophe is a spreadsheet's own mark for "this is text".
        return f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell
    return cell if cell is None or point == "." else str(cell).replace(".", point)


def csv_text(header: Sequence[str], rows: Iterable[Sequence[Cell]], delimiter: str = ",", point: str = ".") -> str:
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter, lineterminator="\n")
    writer.writerow(map(_field, header))
    writer.writerows([_field(cell, point) for cell in row] for row in rows)
    return out.getvalue()
