"""A table with a row for each well, and columns for each position."""

import re

from msgspec.structs import replace

from epiage_desktop.domain.common.names import folded, letters_and_digits
from epiage_desktop.domain.measurement.profile import ColumnRole
from epiage_desktop.readers.files.grid import check_size
from epiage_desktop.readers.plates.scale import PercentReader
from epiage_desktop.readers.plates.wells import MeasurementReader, Position, PositionFields, TableWells
from epiage_desktop.readers.tables.headings import position_number
from epiage_desktop.readers.tables.missing import is_missing
from epiage_desktop.readers.tables.particulars import RowReader
from epiage_desktop.readers.tables.row_lengths import check_row_lengths
from epiage_desktop.readers.tables.table import SheetTable

# What the instrument writes as a position's type.
CONTROL_TYPE = re.compile(r"bisul|conversion|control")
NOT_CPG_TYPE = re.compile(r"snp|aq|allele|indel|mutation|cpn")


def read_wide_table(table: SheetTable, particulars: RowReader, percents: PercentReader) -> TableWells:
    all_positions = _fields_by_position(table)
    check_size(table.grid.file, cells=len(table.rows) * len(all_positions))
    rows_by_assay: dict[str, list[int]] = {}
    for row in table.rows:
        rows_by_assay.setdefault(table.text(row, "assay"), []).append(row)
    used_by_assay = {
        assay: _positions_used(table, rows, all_positions, shares_file=len(rows_by_assay) > 1)
        for assay, rows in rows_by_assay.items()
    }
    _check_lengths(table, rows_by_assay, used_by_assay, all_positions)
    measurements = MeasurementReader(table, percents)
    wells = []
    positions = {}
    for assay, rows in rows_by_assay.items():
        cpgs, controls = _cpgs_and_controls(table, rows, used_by_assay[assay])
        positions[assay] = [position for position, _ in cpgs]
        for row in rows:
            readings = tuple(measurements.reading(row, position, columns) for position, columns in cpgs)
            unconverted = measurements.unconverted(row, controls)
            well = particulars.well(row)
            wells.append(replace(well, readings=readings, instrument_assay=assay, unconverted=unconverted))
    return TableWells(sorted(wells, key=lambda well: well.row), positions, ordered=True)


def _fields_by_position(table: SheetTable) -> list[PositionFields]:
    by_label: dict[str, PositionFields] = {}
    for field in table.fields_with("percent"):
        if folded(field.label) in by_label:
            cause = f"two columns give {field.label}. Keep one."
            raise table.grid.question("columns", cause, table.header, field.column)
        by_label[folded(field.label)] = PositionFields(field, others={})
    by_letters = {letters_and_digits(label): columns for label, columns in by_label.items()}
    for field in table.fields:
        if field.role in ("percent", "ignore") or not field.label:
            continue
        if columns := by_label.get(folded(field.label)) or by_letters.get(letters_and_digits(field.label)):
            columns.others[field.role] = field
    positions = list(by_label.values())
    if _are_numbered(positions):
        positions.sort(key=_instrument_number)
    return positions


def _instrument_number(columns: PositionFields) -> int:
    """0 if the heading gives none."""
    return position_number(columns.percent.label) or 0


def _are_numbered(positions: list[PositionFields]) -> bool:
    return all(_instrument_number(columns) for columns in positions)


def _positions_used(
    table: SheetTable, rows: list[int], positions: list[PositionFields], *, shares_file: bool
) -> list[PositionFields]:
    """Those of one instrument assay. In an instrument's export, a shorter assay leaves the last positions empty."""
    if not shares_file:
        is_export = table.field("assay") is not None and table.field("quality") is not None
        if not is_export or _may_be_cut_off(table, rows, positions):
            return positions
    for count in range(len(positions), 0, -1):
        texts = _signs_of_use(table, rows, positions[count - 1])
        if shares_file:
            texts = [text for text in texts if not is_missing(text)]
        if any(texts):
            return positions[:count]
    return positions


def _may_be_cut_off(table: SheetTable, rows: list[int], positions: list[PositionFields]) -> bool:
    """With no other row to compare, a short one cannot be told from one that was cut."""
    grid = table.grid
    return grid.delimited and len(rows) == 1 and len(grid.rows[rows[0]]) <= positions[-1].percent.column


def _signs_of_use(table: SheetTable, rows: list[int], columns: PositionFields) -> list[str]:
    """Not the position's name, under which a short row's own summary may stand."""
    texts = []
    for field in columns.fields:
        if field.role in ("percent", "quality", "type"):
            texts += [table.grid.cell(row, field.column) for row in rows]
    return texts


def _check_lengths(
    table: SheetTable,
    rows_by_assay: dict[str, list[int]],
    used_by_assay: dict[str, list[PositionFields]],
    all_positions: list[PositionFields],
) -> None:
    width_by_assay = {assay: _width_of(used) for assay, used in used_by_assay.items()}

    def cells_needed(row: int) -> int:
        assay = table.text(row, "assay")
        is_last_and_alone = row == table.rows[-1] and len(rows_by_assay[assay]) == 1
        if is_last_and_alone and not any(_is_filled(table, row, columns) for columns in all_positions):
            return max(width_by_assay.values())  # cut off within or soon after the assay's name
        return width_by_assay[assay]

    check_row_lengths(table, cells_needed)


def _width_of(positions: list[PositionFields]) -> int:
    """How many cells a row needs to reach them all. It may leave out a last, empty warning."""
    width = 0
    for columns in positions:
        for field in columns.fields:
            if field.role != "warning":
                width = max(width, field.column + 1)
    return width


def _is_filled(table: SheetTable, row: int, columns: PositionFields) -> bool:
    return any(not is_missing(table.grid.cell(row, field.column)) for field in columns.fields)


def _cpgs_and_controls(
    table: SheetTable, rows: list[int], used: list[PositionFields]
) -> tuple[list[tuple[Position, PositionFields]], list[PositionFields]]:
    """The CpG positions, numbered without the others, and the bisulfite controls."""
    cpgs = []
    controls = []
    not_cpg_count = 0
    are_numbered = _are_numbered(used)
    for index, columns in enumerate(used, 1):
        position_type = letters_and_digits(_first_text(table, rows, columns, "type"))
        if CONTROL_TYPE.search(position_type):
            controls.append(columns)
            not_cpg_count += 1
        elif NOT_CPG_TYPE.match(position_type):
            not_cpg_count += 1
        else:
            number = _instrument_number(columns) if are_numbered else index
            position = Position(
                number=number - not_cpg_count,
                label=columns.percent.label,
                name=_first_text(table, rows, columns, "position name"),
                coordinate=columns.percent.coordinate,
            )
            cpgs.append((position, columns))
    return cpgs, controls


def _first_text(table: SheetTable, rows: list[int], columns: PositionFields, role: ColumnRole) -> str:
    if role in columns.others:
        for row in rows:
            if text := table.grid.cell(row, columns.others[role].column):
                return text
    return ""
