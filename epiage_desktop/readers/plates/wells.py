"""What wide and long tables share: the wells that they give, and how one reading is taken from a row."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from epiage_desktop.domain.common.names import letters_and_digits
from epiage_desktop.domain.measurement.plate import Quality, Reading, Well
from epiage_desktop.domain.measurement.profile import ColumnRole
from epiage_desktop.readers.plates.scale import PercentReader, check_percent
from epiage_desktop.readers.tables.cells import QUALITIES, read_quality, read_quantity
from epiage_desktop.readers.tables.fields import SheetField
from epiage_desktop.readers.tables.missing import is_missing
from epiage_desktop.readers.tables.table import SheetTable

WORST_FIRST: tuple[Quality, ...] = ("failed", "check", "passed", "unknown")
FAILED_IN_PLACE_OF_A_VALUE = ("failed", "fail")


class Position(NamedTuple):
    """One position of one instrument assay, as the file describes it."""

    number: int
    label: str
    name: str = ""  # what the instrument's operator called it
    coordinate: str = ""


class TableWells(NamedTuple):
    wells: list[Well]
    positions: dict[str, list[Position]]  # by instrument assay
    ordered: bool  # whether the order of the positions is the sequencing direction


@dataclass
class PositionFields:
    """The columns of one position."""

    percent: SheetField
    others: dict[ColumnRole, SheetField]

    @property
    def fields(self) -> list[SheetField]:
        return [self.percent, *self.others.values()]


class MeasurementReader:
    """Reads what the instrument measured in a row."""

    def __init__(self, table: SheetTable, percents: PercentReader) -> None:
        self._table = table
        self._percents = percents
        self._fields_of_whole_well = {
            "quality": [field for field in table.fields_with("quality") if not field.label],
            "warning": [field for field in table.fields_with("warning") if not field.label],
        }
        self._control_fields = [*table.fields_with("unconverted"), *table.fields_with("converted")]

    def reading(self, row: int, position: Position, columns: PositionFields) -> Reading:
        grid = self._table.grid
        column = columns.percent.column
        qualities = [self._table.read(row, field, read_quality) for field in self._fields_about(columns, "quality")]
        if grid.cell(row, column).lower() in FAILED_IN_PLACE_OF_A_VALUE:
            qualities.append("failed")
            percent = None
        else:
            percent = self._percents.read(row, column)
        warnings = [grid.cell(row, field.column) for field in self._fields_about(columns, "warning")]
        return Reading(
            position=position.number,
            percent=percent,
            quality=min(qualities, key=WORST_FIRST.index) if qualities else "unknown",
            warning="; ".join(str(text) for text in warnings if not is_missing(text)),
            cell=grid.cell_name(row, column),
            label=position.label,
        )

    def unconverted(self, row: int, control_positions: Sequence[PositionFields] = ()) -> float | None:
        """The worst of the well's bisulfite controls, as percent of cytosine left unconverted."""
        values = []
        for field in self._control_fields + [columns.percent for columns in control_positions]:
            value = self._table.read(row, field, _read_control)
            if value is not None:
                values.append(100 - value if field.role == "converted" else value)
        return max(values, default=None)

    def _fields_about(self, columns: PositionFields, role: ColumnRole) -> list[SheetField]:
        of_whole_well = self._fields_of_whole_well[role]
        if role in columns.others:
            return [*of_whole_well, columns.others[role]]
        return of_whole_well


def _read_control(text: str) -> float | None:
    if QUALITIES.get(letters_and_digits(text)) == "passed":
        return None
    quantity = read_quantity(text, "bisulfite control", ("%",))
    if quantity is None:
        return None
    check_percent(quantity.value, text)
    return quantity.value
