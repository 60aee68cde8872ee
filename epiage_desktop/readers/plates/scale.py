"""Methylation cells to percent, and a question where they look like fractions."""

from collections.abc import Sequence

from epiage_desktop.domain.common.errors import Question, Refusal
from epiage_desktop.domain.measurement.plate import Unit, Well
from epiage_desktop.readers.files.grid import Grid, join_places
from epiage_desktop.readers.tables.cells import BadCell, read_quantity

LARGEST_M_VALUE = 15  # 99.997%
LARGEST_FRACTION = 1.05  # array betas overshoot 1 a little
DECIMALS = 10  # of a converted value: all that was written, without the noise of arithmetic

# How many values, none above 1, it takes to ask. Fewer may truly be under 1%.
LEAST_IN_A_TABLE = 1
LEAST_IN_A_DONORS_ROW = 3  # a reference table with a person pasted in from an array study
LEAST_IN_A_COLUMN = 8  # a table with a CpG pasted in from one


class PercentReader:
    """Reads the methylation cells of one table. A cell with a percent sign is percent, whatever was declared."""

    def __init__(self, grid: Grid, unit: Unit | None) -> None:
        if unit == "rescale":
            raise Refusal("rescaling is for arrays. Give these values as percent, fractions or M-values.", grid.file)
        self._grid = grid
        self._unit = unit
        self._values_without_sign: dict[str, float] = {}  # by cell name

    def read(self, row: int, column: int) -> float | None:
        text = self._grid.cell(row, column)
        try:
            quantity = read_quantity(text, "methylation", ("%",))
            if quantity is None:
                return None
            if quantity.unit == "%":
                return _to_percent(quantity.value, "percent", text)
            self._values_without_sign[self._grid.cell_name(row, column)] = quantity.value
            return _to_percent(quantity.value, self._unit or "percent", text)
        except BadCell as error:
            raise self._grid.refusal(str(error), row, column) from error

    def check_not_fractions(self, wells: Sequence[Well], *, from_instrument: bool) -> None:
        """Into an instrument's own export, nobody has pasted a row or column of fractions."""
        if self._unit is not None:
            return
        self._ask_if_fractions(list(self._values_without_sign), LEAST_IN_A_TABLE, "without a percent sign")
        if from_instrument:
            return
        cells_by_position: dict[str, list[str]] = {}
        for well in wells:
            if well.age is not None:
                cells = [reading.cell for reading in well.readings]
                self._ask_if_fractions(cells, LEAST_IN_A_DONORS_ROW, f"of {well.name}")
            for reading in well.readings:
                if reading.site:
                    cells_by_position.setdefault(reading.label, []).append(reading.cell)
        for label, cells in cells_by_position.items():
            self._ask_if_fractions(cells, LEAST_IN_A_COLUMN, f"of {label}")

    def _ask_if_fractions(self, cells: list[str], least: int, which: str) -> None:
        cells = [cell for cell in cells if cell in self._values_without_sign]
        if len(cells) < least:
            return
        if 0 < max(self._values_without_sign[cell] for cell in cells) <= LARGEST_FRACTION:
            cause = f"no value {which} is above 1, so these look like fractions and not percent."
            raise Question("unit", cause, self._grid.file, join_places(self._grid.place(), f"cell {cells[0]}"))


def check_percent(value: float, text: str) -> None:
    if not 0 <= value <= 100:
        raise BadCell(f"{text} is outside 0 to 100 percent.")


def _to_percent(value: float, unit: Unit, text: str) -> float:
    if unit == "percent":
        check_percent(value, text)
        return abs(value)  # never -0.0
    if unit == "fraction":
        if not 0 <= value <= 1:
            raise BadCell(f"{text} is outside 0 to 1, so it is not a fraction.")
        return round(value * 100, DECIMALS)
    if abs(value) > LARGEST_M_VALUE:
        raise BadCell(f"{text} is too far from 0 to be an M-value.")
    return round(100 / (1 + 2**-value), DECIMALS)
