"""A file's sheets to plates."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.hashes import plate_id
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.plate import Plate, Source, Use, Well
from epiage_desktop.domain.measurement.profile import ColumnRole, Profile
from epiage_desktop.readers.files.grid import Grid
from epiage_desktop.readers.plates.id_pattern import Split, compiled, split_name
from epiage_desktop.readers.plates.plate_sheet import PlateSheet, named_by
from epiage_desktop.readers.plates.results import (
    check_kind,
    holds_results,
    layout_of,
    name_column,
    numeric_columns,
    result_tables,
)
from epiage_desktop.readers.plates.scale import Scale
from epiage_desktop.readers.plates.sites import SiteFinder
from epiage_desktop.readers.plates.wells import Wells, wells_of
from epiage_desktop.readers.tables import cells, dates
from epiage_desktop.readers.tables.headings import site_names
from epiage_desktop.readers.tables.particulars import RowReader
from epiage_desktop.readers.tables.sheets import chosen_sheets
from epiage_desktop.readers.tables.table import Table

RUN_NAME = re.compile(r"run(?: ?name)? ?[:=] ?(.+)|run ?name (.+)", re.IGNORECASE)
RUN_DATE = re.compile(r"(?:run ?date(?:/time)?|date of run|run started)[ :=]+(.+)", re.IGNORECASE)
LOT = re.compile(r"(?:reagent |kit )?lot(?: no\.?| number)?[ :=#]+(.+)", re.IGNORECASE)


def is_simulated(*texts: str) -> bool:
    return any(SIMULATED in text.upper() for text in texts)


@dataclass
class PlateReader:
    """Reads one file. What it has understood so far stays here, for a preview to show beside a refusal."""

    sha256: str
    assay: Assay | None  # None reads the positions and gives them no site
    profile: Profile
    use: Use = "casework"
    partial: bool = False
    plate_sheet: PlateSheet | None = None
    notes: list[str] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    by_position: bool = False  # the assay's position map was used

    def read(self, grids: Sequence[Grid]) -> list[Plate]:
        if self.profile.id_pattern:
            compiled(self.profile.id_pattern)
        sites = site_names(self.assay)
        plates = []
        sheets = chosen_sheets(
            grids, self.profile.sheet, lambda one: holds_results(one, sites, self.profile), "results"
        )
        for grid in sheets:
            tables = result_tables(grid, sites, self.profile)
            for table in [table for table in tables if table.rows and table.field("percent")] or tables[:1]:
                notes: list[str] = []
                plates.append(self._plate(table, notes))
                where = ", ".join(filter(None, (grid.file, grid.place())))
                self.notes += [f"{where}: {note}" for note in notes]
        if len(grids) == len(plates) == 1 and not self.notes and len(plates[0].wells) == len(self.tables[0].rows):
            return [replace(plates[0], whole_file=True)]
        return plates

    def _plate(self, table: Table, notes: list[str]) -> Plate:
        self.tables.append(table)
        table = self.tables[-1] = self._checked(table, notes)
        grid, scale = table.grid, Scale(table.grid, self.profile.unit)
        found = wells_of(table, RowReader(table, self.profile.dates), scale)
        wells = self._with_sites(table, found, notes)
        scale.check(wells, flagged=bool(table.field("quality")))
        if self.plate_sheet is not None:
            wells = named_by(self.plate_sheet, wells, grid, notes)
        wells = self._samples(table, wells, notes)
        if not wells:
            raise grid.refusal("no row below the header has a name or a result.", table.header)
        if table.left_out:
            rows = listed(
                [f"{row + 1} ({cells.quoted(next(filter(None, grid.rows[row])))})" for row in table.left_out], 4
            )
            notes.append(f"left out as remarks or summaries: row {rows}.")
        run_date = ""
        with suppress(cells.BadCell):  # it only orders the control charts, and may be left unknown
            run_date = dates.read_date(_stated(table, RUN_DATE, "run date"), self.profile.dates).isoformat()
        return Plate(
            id=plate_id(wells),
            source=Source(grid.file, self.sha256, grid.sheet),
            layout=layout_of(table),
            wells=tuple(wells),
            run_name=_stated(table, RUN_NAME),
            assay=self.assay.name if self.assay else "",
            use=self.use,
            unit=self.profile.unit or "percent",
            run_date=run_date,
            lot=_stated(table, LOT, "lot"),
            simulated=is_simulated(grid.file, grid.sheet, *table.title_lines),
        )

    def _checked(self, table: Table, notes: list[str]) -> Table:
        grid = table.grid
        check_kind(table)
        if not table.field("percent") and self.assay is None:
            table = numeric_columns(table, notes)
        if not table.field("percent"):
            expected = listed(self.assay.site_names) if self.assay else "CpG1"
            headings = listed([cells.quoted(text) for text in grid.rows[table.header] if text], 8)
            cause = f"no column holds methylation. Expected {expected} or Pos. 1 Methylation (%); found {headings}."
            raise grid.question("columns", cause, table.header)
        if not table.rows:
            raise grid.refusal("there are no rows below the header.", table.header)
        table = name_column(table, notes)
        if not table.field("sample") and not table.field("well") and self.use != "reference":
            raise grid.question("columns", 'there is no column "sample" to give the names.', table.header)
        return table

    def _with_sites(self, table: Table, found: Wells, notes: list[str]) -> list[Well]:
        if self.assay is None:
            return found.wells
        finder = SiteFinder(table, self.assay, self.profile, self.partial, notes)
        maps = finder.site_maps(found)
        self.by_position = self.by_position or finder.by_position
        return [
            replace(well, readings=tuple(replace(reading, site=sites[reading.position]) for reading in well.readings))
            for well in found.wells
            if (sites := maps.get(well.instrument_assay))
        ]

    def _samples(self, table: Table, wells: list[Well], notes: list[str]) -> list[Well]:
        pattern = self.profile.id_pattern
        named, nameless = [], []
        for well in wells:
            if not well.name and not well.has_result and (self.assay or not well.place):
                continue
            if not well.name and not well.place and table.field("sample"):
                raise table.grid.refusal("the row has results but no sample name.", well.row - 1)
            split = split_name(well.name, pattern) if pattern else None
            if not well.name:
                split = Split(f"Well {well.place}" if well.place else f"{table.grid.file} row {well.row}")
                nameless.append(well.where)
            sample, pcr, run = split or Split(well.name)
            tissue = well.tissue or self.profile.tissue
            named.append(replace(well, sample=sample, pcr=well.pcr or pcr, run=well.run or run, tissue=tissue))
        if nameless and self.assay:
            notes.append(f"these have no name, so each is a sample of its own: {listed(nameless)}.")
        _check_ages(table, named)
        return named


def _check_ages(table: Table, wells: list[Well]) -> None:
    first: dict[str, Well] = {}
    for well in wells:
        if well.age is not None and (other := first.setdefault(folded(well.sample), well)).age != well.age:
            cause = f"{well.sample} has two ages: {other.age:g} in row {other.row}, and {well.age:g} here."
            raise table.grid.refusal(cause, well.row - 1)


def _stated(table: Table, line: re.Pattern[str], role: ColumnRole | None = None) -> str:
    """What a title line says of the run, or else what a column says of every well."""
    for text in table.title_lines:
        if match := line.fullmatch(text[:300]):
            return match[match.lastindex or 0].strip()
    values = {str(table.text(row, role)) for row in table.rows} - {""} if role and table.field(role) else set()
    return values.pop() if len(values) == 1 else ""
