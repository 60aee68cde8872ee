"""A plate sheet: what is in each well, as a list or laid out like the plate."""

from collections.abc import Sequence

from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Message, Person, listing, message
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.measurement.plate import Well
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.readers.files.grid import Grid
from epiage_desktop.readers.tables.cells import read_name
from epiage_desktop.readers.tables.particulars import RowReader
from epiage_desktop.readers.tables.row_lengths import check_row_lengths
from epiage_desktop.readers.tables.table import read_cell, tables_in

PlateSheet = dict[str, Well]  # by place; the wells have no readings

FROM_THE_SHEET = ("name", "pcr", "run", "age", "tissue", "dna_ng", "single_source")
ROW_LETTERS = frozenset("ABCDEFGHIJKLMNOP")  # of a plate of up to 384 wells
LEAST_PLATE_COLUMNS = 3  # a 1 and a 2 side by side may be a PCR and a run in a list
MOST_RENAMED_SHOWN = 4


def read_plate_sheet(grids: Sequence[Grid], profile: Profile) -> PlateSheet:
    sheets = []
    for grid in grids:
        if grid.hidden:
            continue
        if sheet := _read_plate_grid(grid) or _read_list(grid, profile):
            sheets.append(sheet)
    if len(sheets) > 1:
        raise Refusal("more than one sheet describes a plate. Save the right one as a file of its own.", grids[0].file)
    if not sheets:
        cause = "a plate sheet needs the columns Well and Sample, or names under 1 to 12 and beside A to H."
        raise Refusal(cause, grids[0].file)
    return sheets[0]


def apply_plate_sheet(sheet: PlateSheet, wells: Sequence[Well], grid: Grid, notes: list[Message]) -> list[Well]:
    """The wells of a results file, with what the sheet says of them in place of what the file says."""
    if not any(well.place in sheet for well in wells):
        raise grid.refusal("none of this file's wells is on the plate sheet.")
    described = []
    for well in wells:
        if well.place in sheet:
            described.append(_as_described(well, sheet[well.place]))
        elif well.has_result and not well.name:
            raise grid.refusal(f"well {well.place} has results, but is not on the plate sheet.", well.row - 1)
        else:
            described.append(well)
    notes += _notes_on_differences(sheet, wells)
    return described


def _read_list(grid: Grid, profile: Profile) -> PlateSheet:
    sheet: PlateSheet = {}
    for table in tables_in(grid, frozenset(), Profile()):
        if not (table.field("well") and table.field("sample")):
            continue
        check_row_lengths(table, lambda row: 0)
        reader = RowReader(table, profile.dates)
        for row in table.rows:
            well = reader.well(row)
            if well.name and not well.place:
                raise grid.refusal(f"{well.name} has no well.", row)
            _add_well(sheet, well, grid)
    return sheet


def _read_plate_grid(grid: Grid) -> PlateSheet:
    sheet: PlateSheet = {}
    plate_columns: dict[int, int] = {}
    for row in grid.filled_rows():
        letter = grid.cell(row, min(plate_columns) - 1).upper() if plate_columns else ""
        if letter not in ROW_LETTERS:
            plate_columns = _plate_columns(grid.rows[row]) or plate_columns
            continue
        for column, number in plate_columns.items():
            name = read_cell(grid, row, column, read_name)
            _add_well(sheet, Well(row + 1, name, readings=(), place=f"{letter}{number}"), grid)
    return sheet


def _plate_columns(texts: list[str]) -> dict[int, int]:
    """The plate's column numbers by the grid's column, if the row counts 1, 2, 3 and leaves room for the letters."""
    numbers = {column: int(text) for column, text in enumerate(texts) if text.isdecimal() and len(text) <= 2}
    counts_from_one = list(numbers.values()) == list(range(1, len(numbers) + 1))
    if counts_from_one and len(numbers) >= LEAST_PLATE_COLUMNS and min(numbers) > 0:
        return numbers
    return {}


def _add_well(sheet: PlateSheet, well: Well, grid: Grid) -> None:
    if not well.name:
        return
    if well.place in sheet:
        cause = f"well {well.place} is listed twice; the first is in row {sheet[well.place].row}."
        raise grid.refusal(cause, well.row - 1)
    sheet[well.place] = well


def _as_described(well: Well, entry: Well) -> Well:
    stated = {name: getattr(entry, name) for name in FROM_THE_SHEET if getattr(entry, name) not in (None, "")}
    return replace(well, **stated)


def _notes_on_differences(sheet: PlateSheet, wells: Sequence[Well]) -> list[Message]:
    renamed = []
    unlisted = []
    for well in wells:
        if not well.name:
            continue
        entry = sheet.get(well.place)
        if entry is None:
            unlisted.append(well.place)
        elif folded(well.name) != folded(entry.name):
            renamed.append(
                message("plate-sheet.renamed-well", place=well.place, old=Person(well.name), new=Person(entry.name))
            )
    absent = sorted(sheet.keys() - {well.place for well in wells})
    notes = []
    if renamed:
        notes.append(message("plate-sheet.other-names", wells=listing(renamed, MOST_RENAMED_SHOWN)))
    if unlisted:
        notes.append(message("plate-sheet.wells-not-listed", wells=listing(unlisted)))
    if absent:
        notes.append(message("plate-sheet.wells-not-in-file", wells=listing(absent)))
    return notes
