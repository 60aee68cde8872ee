"""Cells to numbers, a row at a time."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from epiage_desktop.readers.tables.missing import is_missing, is_placeholder

Floats = NDArray[np.float64]

SHOWN_CHARACTERS = 40  # of a cell, in a refusal


class NotANumber(ValueError):
    def __init__(self, index: int, cell: str) -> None:
        super().__init__(f'"{cell[:SHOWN_CHARACTERS]}" is not a number. Leave a missing value empty, or write NA.')
        self.index = index


@lru_cache(maxsize=256)
def read_number(cell: str) -> float | None:
    """NaN for a placeholder, and None for text. A bound such as `<1E-16` counts as just inside it."""
    text = cell.strip().strip("\"'").strip()
    if "_" not in text:  # Python reads 0_5 as 5
        try:
            value = float(text.lstrip("<>").removesuffix("%").replace(",", ".").replace("−", "-"))
        except ValueError:
            pass
        else:
            return math.nextafter(value, math.inf) if text.startswith(">") else value
    return math.nan if is_placeholder(text) else None


def read_measurements(cells: Sequence[str]) -> Floats:
    """NaN for each missing value."""
    if "_" not in "".join(cells):
        try:
            return np.array(cells, float)
        except ValueError:
            pass  # some cell needs the slower way
    values = [read_number(cell) for cell in cells]
    if None in values:
        for index, cell in enumerate(cells):
            if values[index] is None and not is_missing(cell):
                raise NotANumber(index, cell)
    return np.array(values, float)  # which makes None NaN
