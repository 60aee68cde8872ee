"""Lines to cells, and cells to numbers."""

import csv
import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

NO_VALUE = {"", "na", "nan", "n/a", "n.a.", "#n/a", "null", "none", "-", "--", "–", "—", ".", "?", "nd", "n.d."}


class NotANumber(ValueError):
    def __init__(self, index: int, cell: str) -> None:
        super().__init__(f'"{cell[:40]}" is not a number. Leave a missing value empty, or write NA.')
        self.index = index


def split(line: str, separator: str) -> list[str]:
    line = line.strip(" \r\n")
    if separator != " " and '"' not in line:
        return line.split(separator)
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:  # a stray quotation mark; the count of cells then shows whether it matters
        return line.split(separator)


@lru_cache(maxsize=256)
def number(cell: str) -> float | None:
    """NaN for a missing value, and None for text. A bound such as `<1E-16` counts as just inside it."""
    text = cell.strip().strip("\"'").strip().lower()
    if text in NO_VALUE:
        return math.nan
    try:
        value = float(text.lstrip("<>").removesuffix("%").replace(",", ".").replace("−", "-").replace("_", "!"))
    except ValueError:
        return None
    return math.nextafter(value, math.inf) if text.startswith(">") else value


def numbers(cells: Sequence[str]) -> Floats:
    try:
        if "_" not in "".join(cells):  # Python reads 0_5 as 5
            return np.array(cells, float)
    except ValueError:
        pass
    values = list(map(number, cells))
    if None in values:
        raise NotANumber(values.index(None), cells[values.index(None)])
    return np.array(values, float)
