"""Methylation cells to percent, and a question where they look like fractions."""

from collections.abc import Sequence

from epiage_desktop.domain.common.errors import Question, Refusal
from epiage_desktop.domain.measurement.plate import Unit, Well
from epiage_desktop.readers.files.grid import Grid
from epiage_desktop.readers.tables import cells

LARGEST_M_VALUE = 15  # 99.997%
FRACTION = 1.05  # array betas overshoot 1 a little


class Scale:
    """Reads the methylation cells of one table. A cell with a percent sign is percent, whatever was declared."""

    def __init__(self, grid: Grid, unit: Unit | None) -> None:
        if unit == "rescale":
            cause = "rescaling is for arrays. Give these values as percent, fractions or M-values."
            raise Refusal(cause, grid.file)
        self.grid, self.unit = grid, unit
        self._bare: dict[str, float] = {}  # by cell

    def percent(self, row: int, column: int) -> float | None:
        text = self.grid.cell(row, column)
        try:
            found = cells.quantity(text, "methylation", ("%",))
        except cells.BadCell as error:
            raise self.grid.refusal(str(error), row, column) from error
        if found is None:
            return None
        value, sign = found
        if sign or self.unit in (None, "percent"):
            if not 0 <= value <= 100:
                raise self.grid.refusal(f"{text} is outside 0 to 100 percent.", row, column)
            if not sign:
                self._bare[self.grid.name(row, column)] = value
            return value + 0.0  # never -0.0
        if self.unit == "fraction":
            if not 0 <= value <= 1:
                raise self.grid.refusal(f"{text} is outside 0 to 1, so it is not a fraction.", row, column)
            return round(value * 100, 10)
        if abs(value) > LARGEST_M_VALUE:
            raise self.grid.refusal(f"{text} is too far from 0 to be an M-value.", row, column)
        return round(100 / (1 + 2**-value), 10)

    def check(self, wells: Sequence[Well], flagged: bool) -> None:
        """`flagged` is for an instrument's own export, where nobody has pasted in a row or column of fractions."""
        if self.unit is not None:
            return
        self._ask(list(self._bare), 1, "no value without a percent sign is above 1")
        if flagged:
            return
        columns: dict[str, list[str]] = {}
        for well in wells:
            if well.age is not None:
                self._ask([reading.cell for reading in well.readings], 3, f"no value of {well.name} is above 1")
            for reading in well.readings:
                if reading.site:
                    columns.setdefault(reading.label, []).append(reading.cell)
        for label, spots in columns.items():
            self._ask(spots, 8, f"no value of {label} is above 1")

    def _ask(self, spots: list[str], fewest: int, what: str) -> None:
        values = {spot: self._bare[spot] for spot in spots if spot in self._bare}
        if len(values) >= fewest and 0 < max(values.values()) <= FRACTION:
            place = ", ".join(filter(None, (self.grid.place(), f"cell {next(iter(values))}")))
            raise Question("unit", f"{what}, so these look like fractions and not percent.", self.grid.file, place)
