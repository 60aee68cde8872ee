"""Tables as delimited text that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

Cell = str | float | int | None

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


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
