"""Tables as delimited text that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

Cell = str | float | int | None

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def _field(cell: Cell) -> Cell:
    if isinstance(cell, str):
        # The apostrophe is a spreadsheet's own mark for "this is text".
        return f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell
    return cell


def csv_text(header: Sequence[str], rows: Iterable[Sequence[Cell]], delimiter: str = ",") -> str:
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter, lineterminator="\n")
    writer.writerow(map(_field, header))
    writer.writerows(map(_field, row) for row in rows)
    return out.getvalue()
