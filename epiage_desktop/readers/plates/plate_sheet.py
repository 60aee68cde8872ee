"""A plate sheet: what is in each well, as a list or laid out like the plate."""

from collections.abc import Sequence

from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.measurement.plate import Well
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.readers.files.grid import Grid
from epiage_desktop.readers.tables import cells
from epiage_desktop.readers.tables.particulars import RowReader
from epiage_desktop.readers.tables.table import check_row_lengths, filled_rows, tables_in

PlateSheet = dict[str, Well]  # by place; the wells have no readings

FROM_THE_SHEET = ("name", "pcr", "run", "age", "tissue", "dna_ng", "single_source")


def read_plate_sheet(grids: Sequence[Grid], profile: Profile) -> PlateSheet:
    found = [wells for grid in grids if not grid.hidden and (wells := _laid_out(grid) or _listed(grid, profile))]
    if len(found) > 1:
        raise Refusal("more than one sheet describes a plate. Save the right one as a file of its own.", grids[0].file)
    if not found:
        cause = "a plate sheet needs the columns Well and Sample, or names under 1 to 12 and beside A to H."
        raise Refusal(cause, grids[0].file)
    return found[0]


def _add(sheet: PlateSheet, well: Well, grid: Grid) -> None:
    if well.name and (first := sheet.setdefault(well.place, well)) is not well:
        raise grid.refusal(f"well {well.place} is listed twice; the first is in row {first.row}.", well.row - 1)


def _listed(grid: Grid, profile: Profile) -> PlateSheet:
    sheet: PlateSheet = {}
    for table in tables_in(grid, frozenset(), Profile()):
        if table.field("well") and table.field("sample"):
            check_row_lengths(table, lambda row: 0)
            rows = RowReader(table, profile.dates)
            for row in table.rows:
                well = Well(row + 1, readings=(), **rows.particulars(row))
                if well.name and not well.place:
                    raise grid.refusal(f"{well.name} has no well.", row)
                _add(sheet, well, grid)
    return sheet


def _laid_out(grid: Grid) -> PlateSheet:
    sheet: PlateSheet = {}
    numbers: dict[int, int] = {}
    for row in filled_rows(grid):
        texts = grid.rows[row]
        counted = {column: int(text) for column, text in enumerate(texts) if text.isdecimal() and len(text) < 3}
        letter = grid.cell(row, min(numbers) - 1).upper() if numbers else ""
        if len(letter) == 1 and "A" <= letter <= "P":
            for column, number in numbers.items():
                try:
                    name = cells.name(grid.label(row, column))
                except cells.BadCell as error:
                    raise grid.refusal(str(error), row, column) from error
                _add(sheet, Well(row + 1, name, (), f"{letter}{number}"), grid)
        elif len(counted) > 2 and 0 not in counted and list(counted.values()) == list(range(1, len(counted) + 1)):
            numbers = counted
    return sheet


def named_by(sheet: PlateSheet, wells: Sequence[Well], grid: Grid, notes: list[str]) -> list[Well]:
    if not any(well.place in sheet for well in wells):
        raise grid.refusal("none of this file's wells is on the plate sheet.")
    named, renamed, unlisted = [], [], []
    for well in wells:
        if entry := sheet.get(well.place):
            if well.name and folded(well.name) != folded(entry.name):
                renamed.append(f"{well.place} ({well.name} is now {entry.name})")
            said = {name: value for name in FROM_THE_SHEET if (value := getattr(entry, name)) not in (None, "")}
            well = replace(well, **said)
        elif well.has_result and not well.name:
            raise grid.refusal(f"well {well.place} has results, but is not on the plate sheet.", well.row - 1)
        elif well.name:
            unlisted.append(well.place)
        named.append(well)
    if renamed:
        notes.append(f"the plate sheet gives other names than the file for {listed(renamed, 4)}.")
    if unlisted:
        notes.append(f"not on the plate sheet, and so named as in the file: {listed(unlisted)}.")
    if absent := sorted(set(sheet) - {well.place for well in wells}):
        notes.append(f"on the plate sheet, but not in the file: {listed(absent)}.")
    return named
