"""What an import would do: a file beside what was understood of it, before anything is stored."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Text
from epiage_desktop.domain.common.wording import counted, listed
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.donor import DonorSheet
from epiage_desktop.domain.measurement.plate import Plate, Use
from epiage_desktop.domain.measurement.profile import MappedColumn, Profile
from epiage_desktop.readers.files.grid import Grid, column_letters
from epiage_desktop.readers.plates.donor_sheet import has_ages
from epiage_desktop.readers.plates.id_pattern import USUAL_PATTERNS, split_name
from epiage_desktop.readers.plates.reader import PlateReader
from epiage_desktop.readers.plates.results import numeric_columns
from epiage_desktop.readers.tables.table import headings_of, tables_in
from epiage_desktop.reports.layout.csv_table import Cell
from epiage_desktop.reports.layout.document import Table, columns
from epiage_desktop.science.quality.control_names import usual_control
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.importing.assays import adopt_assay, save_profile
from epiage_desktop.workflows.importing.donors import load_ages, store_ages
from epiage_desktop.workflows.importing.plates import Loaded, load_plates, profiles_for, store_plates
from epiage_desktop.workflows.importing.sources import File, as_file, open_sheets

SHOWN_ROWS, SHOWN_COLUMNS = 500, 200


class Request(NamedTuple):
    files: Sequence[Path | File]
    use: Use
    assay: Assay
    profile: Profile
    plate_sheet: Path | None = None
    only_ages: bool = False  # the analyst says that every file is a donor sheet


@dataclass
class Preview:
    loaded: Loaded = field(default_factory=lambda: Loaded([], []))
    sheets: list[DonorSheet] = field(default_factory=list)
    problem: Refusal | None = None
    suggestion: str = ""  # a name pattern that would join wells into samples
    unconfirmed: bool = False  # sites were given by a position map that nobody has checked yet
    # The rest is about the one file on show.
    shown: int = 0
    cells: Table = field(default_factory=lambda: Table("", (), ()))
    understood: Table = field(default_factory=lambda: Table("", (), ()))
    columns: list[MappedColumn] = field(default_factory=list)
    sheet_names: list[str] = field(default_factory=list)
    profile: Profile = field(default_factory=Profile)  # as applied, ready to be saved

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Keeps the first refusal, and goes on."""
        try:
            yield
        except Refusal as refusal:
            self.problem = self.problem or refusal

    @property
    def summary(self) -> str:
        wells = [well for plate in self.loaded.plates for well in plate.wells]
        names = {well.sample for well in wells}
        controls = sum(bool(usual_control(name)) for name in names)
        parts = [f"{counted(len(wells), 'well')} of {counted(len(names) - controls, 'sample')}"] * bool(wells)
        parts += [counted(controls, "kind of control", "kinds of control")] * bool(controls)
        parts += [counted(sum(len(sheet.ages) for sheet in self.sheets), "age")] * bool(self.sheets)
        return f"{listed(parts)}."


def preview_import(workspace: Workspace, request: Request, shown: int | None = None) -> Preview:
    """By default it shows the first file of results."""
    found, (files, use, assay, profile, plate_sheet, only_ages) = Preview(), request
    read: dict[int, tuple[File, bool]] = {}
    for index, path in enumerate(files):
        with found.noting():
            file = as_file(path)
            read[index] = (
                file,
                only_ages
                or (use in ("donors", "reference") and _only_ages(file) and (len(files) > 1 or not profile.columns)),
            )
    results = {index: file for index, (file, is_ages) in read.items() if not is_ages}
    first = next(iter(results), 0)
    found.shown = shown = first if shown is None else shown
    for index, (file, is_ages) in read.items():
        own = Profile(dates=profile.dates) if is_ages and not only_ages else profile
        with found.noting():
            if index == shown:
                _show(found, workspace, file, assay, own)
            if is_ages:
                found.sheets.append(sheet := load_ages(workspace, file, use, own))
                if index == shown:
                    rows = [(donor.name, donor.age, donor.tissue) for donor in sheet.donors]
                    found.understood = Table("", columns("Sample", "Age", "Tissue"), rows)
    if results and shown not in results:
        with found.noting():
            _show(other := Preview(), workspace, results[first], assay, profile)
            found.profile = other.profile
    with found.noting():
        found.loaded = load_plates(workspace, list(results.values()), use, assay, profile, plate_sheet=plate_sheet)
    plates = found.loaded.plates
    if own_plates := [plate for plate in plates if plate.source.name == files[shown].name]:
        found.understood = _wells_table(own_plates, assay)
    found.unconfirmed = found.loaded.by_position and not assay.confirmed
    found.suggestion = _suggested_pattern(plates)
    return found


def import_previewed(
    workspace: Workspace, found: Preview, assay: Assay, profile: Profile | None
) -> tuple[list[str], list[Text]]:
    """Stores what was shown, and `profile` for the next time. Gives the ids of the runs, and notes."""
    names = [plate.source.name for plate in found.loaded.plates] + [sheet.source.name for sheet in found.sheets]
    with workspace.action(f"Imported {listed(names)}"):
        adopt_assay(workspace, replace(assay, confirmed=assay.confirmed or found.unconfirmed))
        if profile:
            save_profile(workspace, profile)
        for sheet in found.sheets:
            store_ages(workspace, sheet)
        return store_plates(workspace, found.loaded)


def _only_ages(file: File) -> bool:
    """A table whose measurements have headings that we do not know must not pass for a donor sheet."""
    with suppress(Refusal):
        tables = [tables_in(grid, frozenset(), Profile())[0] for grid in open_sheets(file, [], None)[0]]
        measured = any(
            table.field("percent") or len(numeric_columns(table, []).every("percent")) > 1 for table in tables
        )
        return not measured and any(map(has_ages, tables))
    return False


def _show(found: Preview, workspace: Workspace, file: File, assay: Assay, given: Profile) -> None:
    grids, profile = open_sheets(file, profiles_for(workspace, assay), given)
    found.sheet_names = [grid.sheet for grid in grids if grid.sheet]
    reader, sites = PlateReader(file.sha256, assay, profile), {}
    with suppress(Refusal):  # it comes again when the file is loaded; here we want what was understood up to it
        wells = [well for plate in reader.read(grids) for well in plate.wells]
        sites = {reading.label: reading.site for well in wells for reading in well.readings if reading.site}
    table = reader.tables[0] if reader.tables else None
    grid = next((grid for grid in grids if grid.sheet == (table.grid.sheet if table else profile.sheet)), grids[0])
    found.cells = _cells_table(grid, table.header if table and not table.grid.turned else None)
    if table:
        fields = table.fields[:SHOWN_COLUMNS]
        found.columns = [
            MappedColumn(f.heading, f.role, sites.get(f.label, "") * (f.role == "percent")) for f in fields
        ]
        found.profile = replace(profile, assay=assay.name, headings=headings_of(table.grid, table.header))


def _cells_table(grid: Grid, header: int | None) -> Table:
    rows = grid.rows[:SHOWN_ROWS]
    width = min(max(map(len, rows)), SHOWN_COLUMNS)
    cells: list[Sequence[Cell]] = [
        (at + 1, *(str(grid.cell(at, column)) for column in range(width))) for at in range(len(rows))
    ]
    note = f"The first {SHOWN_ROWS} of {len(grid.rows):,} rows." * (len(rows) < len(grid.rows))
    return Table(
        "", columns("Row", *map(column_letters, range(width))), cells, note, strong=[] if header is None else [header]
    )


def _wells_table(plates: Sequence[Plate], assay: Assay) -> Table:
    wells = [well for plate in plates for well in plate.wells]
    facts = {"Well": "place", "Sample": "sample", "PCR": "pcr", "Run": "run", "Age": "age", "DNA, ng": "dna_ng"}
    given = {
        title: name for title, name in facts.items() if any(getattr(well, name) not in (None, "") for well in wells)
    }
    rows: list[Sequence[Cell]] = []
    for well in wells:
        values = {reading.site: reading.percent for reading in well.readings}
        flags = ", ".join(sorted({reading.quality for reading in well.readings if reading.site}))
        rows.append(
            (*(getattr(well, name) for name in given.values()), *map(values.get, assay.site_names), flags, well.tissue)
        )
    return Table("", [*columns(*given), *columns(*assay.site_names, decimals=2), *columns("Quality", "Tissue")], rows)


def _suggested_pattern(plates: Sequence[Plate]) -> str:
    wells = [well for plate in plates[:3] if plate.use != "reference" for well in plate.wells[:400]]
    names = [
        well.name for well in wells if well.name == well.sample and well.age is None and not usual_control(well.name)
    ]
    for pattern in USUAL_PATTERNS[:3]:
        samples = [split.sample for name in set(names) if (split := split_name(name, pattern))]
        if len(samples) > max(len(wells) / 2, len(set(samples))):
            return pattern
    return ""
