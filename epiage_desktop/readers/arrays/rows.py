"""What a table says of the probes asked for, whichever way it lies."""

from dataclasses import dataclass, field

import numpy as np

from epiage_desktop.readers.arrays.cells import Floats
from epiage_desktop.readers.arrays.columns import Columns


@dataclass
class Rows:
    columns: Columns = field(default_factory=Columns)
    names: list[str] = field(default_factory=list)  # of the probes kept, as written
    values: Floats = field(default_factory=lambda: np.empty((0, 0)))  # those probes x the used columns
    extremes: Floats | None = None  # each used column's lowest and highest value over all probes, if asked for
    probes: int = 0  # in the whole table
    first: list[str] = field(default_factory=list)  # the names that the table starts with
    facts: dict[str, dict[str, str]] = field(default_factory=dict)  # by sample, from a row's other cells


def widen(extremes: Floats, low: Floats | float, high: Floats | float) -> None:
    extremes[0], extremes[1] = np.fmin(extremes[0], low), np.fmax(extremes[1], high)


def ragged(cells: int, width: int) -> str:
    cause = "Is the file cut off" if cells < width else "Does a decimal comma or a name split a cell"
    return f"this line has {cells:,} cells, and the header {width:,}. {cause}?"
