"""A file's sheets to plates."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from epiage_desktop.domain.common.messages import Message, listing, message
from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.hashes import plate_id
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.plate import Plate, Source, Use, Well
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.readers.files.grid import Grid
from epiage_desktop.readers.plates import run_facts
from epiage_desktop.readers.plates.id_pattern import compile_pattern
from epiage_desktop.readers.plates.layouts import is_long, layout_of
from epiage_desktop.readers.plates.long_table import read_long_table
from epiage_desktop.readers.plates.other_reports import check_is_methylation_report
from epiage_desktop.readers.plates.plate_sheet import PlateSheet, apply_plate_sheet
from epiage_desktop.readers.plates.results import (
    NO_SAMPLE_COLUMN,
    result_tables,
    with_name_column,
    with_numeric_columns,
)
from epiage_desktop.readers.plates.sample_names import name_samples
from epiage_desktop.readers.plates.scale import PercentReader
from epiage_desktop.readers.plates.sites import SiteFinder
from epiage_desktop.readers.plates.wells import TableWells
from epiage_desktop.readers.plates.wide_table import read_wide_table
from epiage_desktop.readers.tables.cells import in_quotes, shortened
from epiage_desktop.readers.tables.headings import site_names
from epiage_desktop.readers.tables.particulars import RowReader
from epiage_desktop.readers.tables.table import SheetTable

MOST_ROWS_SHOWN = 4  # of those left out


def is_simulated(*texts: str) -> bool:
    return any(SIMULATED in text.upper() for text in texts)


@dataclass
class PlateReader:
    """Reads one file. What it has understood so far stays here, for a preview to show beside a refusal."""

    sha256: str
    assay: Assay | None  # None reads the positions and gives them no site
    profile: Profile
    use: Use = "casework"
    partial: bool = False  # a table may lack some of the assay's sites
    plate_sheet: PlateSheet | None = None
    notes: list[Message] = field(default_factory=list)
    tables: list[SheetTable] = field(default_factory=list)
    by_position: bool = False  # the assay's position map was used

    def read(self, grids: Sequence[Grid]) -> list[Plate]:
        if self.profile.id_pattern:
            compile_pattern(self.profile.id_pattern)  # a bad one is refused before anything in the file
        plates = []
        for table in result_tables(grids, site_names(self.assay), self.profile):
            notes: list[Message] = []
            plates.append(self._read_plate(table, notes))
            self.notes += [_in_file(table.grid, note) for note in notes]
        is_whole_file = len(grids) == len(plates) == 1 and len(plates[0].wells) == len(self.tables[0].rows)
        if is_whole_file and not self.notes:
            return [replace(plates[0], whole_file=True)]
        return plates

    def _read_plate(self, table: SheetTable, notes: list[Message]) -> Plate:
        self.tables.append(table)
        table = self._settle_columns(table, notes)
        self.tables[-1] = table
        grid = table.grid
        wells = self._read_wells(table, notes)
        if table.left_out:
            notes.append(_note_on_rows_left_out(table))
        return Plate(
            id=plate_id(wells),
            source=Source(grid.file, self.sha256, grid.sheet),
            layout=layout_of(table),
            wells=tuple(wells),
            run_name=run_facts.run_name(table),
            assay=self.assay.name if self.assay else "",
            use=self.use,
            unit=self.profile.unit or "percent",
            run_date=run_facts.run_date(table, self.profile.dates),
            lot=run_facts.reagent_lot(table),
            simulated=is_simulated(grid.file, grid.sheet, *table.title_lines),
        )

    def _settle_columns(self, table: SheetTable, notes: list[Message]) -> SheetTable:
        """The table, with columns of methylation and of names."""
        grid = table.grid
        check_is_methylation_report(table)
        if not table.field("percent") and self.assay is None:
            table = with_numeric_columns(table, notes)
        if not table.field("percent"):
            expected = listed(self.assay.site_names) if self.assay else "CpG1"
            headings = listed(in_quotes(text) for text in grid.filled_cells(table.header))
            cause = f"no column holds methylation. Expected {expected} or Pos. 1 Methylation (%); found {headings}."
            raise grid.question("columns", cause, table.header)
        if not table.rows:
            raise grid.refusal("there are no rows below the header.", table.header)
        table = with_name_column(table, notes)
        if not table.fields_with("sample", "well") and self.use != "reference":
            raise grid.question("columns", NO_SAMPLE_COLUMN, table.header)
        return table

    def _read_wells(self, table: SheetTable, notes: list[Message]) -> list[Well]:
        percents = PercentReader(table.grid, self.profile.unit)
        read_table = read_long_table if is_long(table) else read_wide_table
        table_wells = read_table(table, RowReader(table, self.profile.dates), percents)
        wells = self._give_sites(table, table_wells, notes)
        percents.check_not_fractions(wells, from_instrument=table.field("quality") is not None)
        if self.plate_sheet is not None:
            wells = apply_plate_sheet(self.plate_sheet, wells, table.grid, notes)
        wells = name_samples(table, wells, self.profile, notes, lists_every_well=self.assay is None)
        if not wells:
            raise table.grid.refusal("no row below the header has a name or a result.", table.header)
        return wells

    def _give_sites(self, table: SheetTable, table_wells: TableWells, notes: list[Message]) -> list[Well]:
        """The wells of the lab's assay, with a site for each reading."""
        if self.assay is None:
            return table_wells.wells
        finder = SiteFinder(table, self.assay, self.profile, notes)
        site_maps = finder.site_maps(table_wells, partial=self.partial)
        if finder.by_position:
            self.by_position = True
        wells = []
        for well in table_wells.wells:
            if sites := site_maps.get(well.instrument_assay):
                readings = tuple(replace(reading, site=sites[reading.position]) for reading in well.readings)
                wells.append(replace(well, readings=readings))
        return wells


def _in_file(grid: Grid, note: Message) -> Message:
    if grid.sheet:
        return message("reading.in-sheet", file=grid.file, sheet=grid.sheet, note=note)
    return message("about", subject=grid.file, text=note)


def _note_on_rows_left_out(table: SheetTable) -> Message:
    rows = [
        message("reading.row-and-text", row=row + 1, text=shortened(table.grid.filled_cells(row)[0]))
        for row in table.left_out
    ]
    return message("reading.rows-left-out", rows=listing(rows, MOST_ROWS_SHOWN))
