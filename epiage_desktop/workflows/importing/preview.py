"""What an import would do: a file beside what was understood of it, before anything is stored."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Text, listing, message
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.donor import DonorSheet
from epiage_desktop.domain.measurement.plate import Use
from epiage_desktop.domain.measurement.profile import MappedColumn, Profile
from epiage_desktop.readers.files.grid import Grid, column_letters
from epiage_desktop.readers.plates.donor_sheet import has_ages
from epiage_desktop.readers.plates.id_pattern import USUAL_PATTERNS
from epiage_desktop.readers.plates.reader import PlateReader
from epiage_desktop.readers.plates.results import with_numeric_columns
from epiage_desktop.readers.tables.header_rows import headings_of
from epiage_desktop.readers.tables.table import tables_in
from epiage_desktop.reports.layout.document import Table
from epiage_desktop.reports.quality.import_tables import cells_table, donors_table, import_summary, read_wells_table
from epiage_desktop.science.quality.name_patterns import suggested_pattern
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.importing.assays import adopt_assay, profiles_for, save_profile
from epiage_desktop.workflows.importing.donors import load_ages, store_ages
from epiage_desktop.workflows.importing.plates import Loaded, load_plates, sample_in_name, store_plates
from epiage_desktop.workflows.importing.sources import File, as_file, open_sheets

# More than this would make the preview slow.
SHOWN_ROWS = 500
SHOWN_COLUMNS = 200

# A pattern with one label also fits the names of different people, such as Item_1 and Item_2.
SUGGESTED_PATTERNS = [pattern for pattern in USUAL_PATTERNS if "{pcr}" in pattern and "{run}" in pattern]


class PreviewRequest(NamedTuple):
    files: Sequence[Path | File]
    use: Use
    assay: Assay
    profile: Profile
    plate_sheet: Path | None = None
    only_ages: bool = False  # the analyst says that every file is a donor sheet


def _empty_table() -> Table:
    return Table("", (), ())


@dataclass
class Preview:
    loaded: Loaded = field(default_factory=lambda: Loaded([], []))
    sheets: list[DonorSheet] = field(default_factory=list)
    problem: Refusal | None = None
    suggestion: str = ""  # a name pattern that would join wells into samples
    unconfirmed: bool = False  # sites were given by a position map that nobody has checked yet
    # The rest is about the one file on show.
    shown: int = 0
    cells: Table = field(default_factory=_empty_table)
    understood: Table = field(default_factory=_empty_table)
    columns: list[MappedColumn] = field(default_factory=list)
    sheet_names: list[str] = field(default_factory=list)
    profile: Profile = field(default_factory=Profile)  # as applied, ready to be saved

    @contextmanager
    def noting_problem(self) -> Iterator[None]:
        """Keeps the first refusal, and goes on."""
        try:
            yield
        except Refusal as refusal:
            self.problem = self.problem or refusal

    @property
    def summary(self) -> str:
        return import_summary(self.loaded.plates, self.sheets)


def preview_import(workspace: Workspace, request: PreviewRequest, shown: int | None = None) -> Preview:
    """`shown` is the index of the file to show. By default it is the first file of results."""
    preview = Preview()
    files: dict[int, File] = {}
    for index, path in enumerate(request.files):
        with preview.noting_problem():
            files[index] = as_file(path)
    result_files = {index: file for index, file in files.items() if not _is_donor_sheet(file, request)}
    first_results = min(result_files, default=0)
    preview.shown = first_results if shown is None else shown

    for index, file in files.items():
        with preview.noting_problem():
            if index not in result_files:
                _add_donor_sheet(preview, workspace, request, file, is_shown=index == preview.shown)
            elif index == preview.shown:
                _show_file(preview, workspace, file, request.assay, request.profile)
    if result_files and preview.shown not in result_files:  # the profile to save is still that of the results
        with preview.noting_problem():
            of_results = Preview()
            _show_file(of_results, workspace, result_files[first_results], request.assay, request.profile)
            preview.profile = of_results.profile
    with preview.noting_problem():
        _add_plates(preview, workspace, request, list(result_files.values()))
    return preview


def import_previewed(
    workspace: Workspace, preview: Preview, assay: Assay, profile: Profile | None
) -> tuple[list[str], list[Text]]:
    """Stores what was shown, and `profile` for the next time. Gives the ids of the runs, and notes."""
    file_names = [plate.source.name for plate in preview.loaded.plates]
    file_names += [sheet.source.name for sheet in preview.sheets]
    with workspace.action(message("files.imported", files=listing(file_names))):
        # To import what an unconfirmed position map gave is to confirm that map.
        adopt_assay(workspace, replace(assay, confirmed=assay.confirmed or preview.unconfirmed))
        if profile:
            save_profile(workspace, profile)
        for sheet in preview.sheets:
            store_ages(workspace, sheet)
        return store_plates(workspace, preview.loaded)


def _is_donor_sheet(file: File, request: PreviewRequest) -> bool:
    if request.only_ages:
        return True
    if request.use not in ("donors", "reference"):
        return False
    if len(request.files) == 1 and request.profile.columns:  # the analyst is mapping its columns as results
        return False
    try:
        return _has_ages_and_no_measurements(file)
    except Refusal:  # it comes again when the file is read as results
        return False


def _has_ages_and_no_measurements(file: File) -> bool:
    """A table whose measurements have headings that we do not know must not pass for a donor sheet."""
    grids, _ = open_sheets(file, [], None)
    tables = [tables_in(grid, frozenset(), Profile())[0] for grid in grids]
    for table in tables:
        if table.field("percent") or len(with_numeric_columns(table, []).fields_with("percent")) > 1:
            return False
    return any(has_ages(table) for table in tables)


def _add_donor_sheet(
    preview: Preview, workspace: Workspace, request: PreviewRequest, file: File, is_shown: bool
) -> None:
    # Beside files of results, the analyst's choices are about those.
    profile = request.profile if request.only_ages else Profile(dates=request.profile.dates)
    if is_shown:
        _show_file(preview, workspace, file, request.assay, profile)
    sheet = load_ages(workspace, file, request.use, profile)
    preview.sheets.append(sheet)
    if is_shown:
        preview.understood = donors_table(sheet)


def _add_plates(preview: Preview, workspace: Workspace, request: PreviewRequest, files: Sequence[File]) -> None:
    assay = request.assay
    loaded = load_plates(workspace, files, request.use, assay, request.profile, plate_sheet=request.plate_sheet)
    preview.loaded = loaded
    preview.unconfirmed = loaded.by_position and not assay.confirmed
    preview.suggestion = suggested_pattern(loaded.plates, SUGGESTED_PATTERNS, sample_in_name)
    shown_plates = [plate for plate in loaded.plates if plate.source.name == request.files[preview.shown].name]
    if shown_plates:
        preview.understood = read_wells_table(shown_plates, assay.site_names)


def _show_file(preview: Preview, workspace: Workspace, file: File, assay: Assay, choices: Profile) -> None:
    """Fills in the file's sheets, cells and columns, and the profile that reads it."""
    grids, profile = open_sheets(file, profiles_for(workspace, assay), choices)
    preview.sheet_names = [grid.sheet for grid in grids if grid.sheet]
    reader = PlateReader(file.sha256, assay, profile)
    sites_by_label = _read_sites_by_label(reader, grids)
    if not reader.tables:
        preview.cells = _first_cells(_grid_named(profile.sheet, grids), header=None)
        return
    table = reader.tables[0]
    header = None if table.grid.turned else table.header
    preview.cells = _first_cells(_grid_named(table.grid.sheet, grids), header)
    for column in table.fields[:SHOWN_COLUMNS]:
        site = sites_by_label.get(column.label, "") if column.role == "percent" else ""
        preview.columns.append(MappedColumn(column.heading, column.role, site))
    preview.profile = replace(profile, assay=assay.name, headings=headings_of(table.grid, table.header))


def _read_sites_by_label(reader: PlateReader, grids: list[Grid]) -> dict[str, str]:
    try:
        plates = reader.read(grids)
    except Refusal:  # it comes again when the file is loaded; the reader keeps the tables that it got to
        return {}
    sites: dict[str, str] = {}
    for plate in plates:
        for well in plate.wells:
            sites |= {reading.label: reading.site for reading in well.readings if reading.site}
    return sites


def _grid_named(sheet: str, grids: Sequence[Grid]) -> Grid:
    """Or else the first."""
    return next((grid for grid in grids if grid.sheet == sheet), grids[0])


def _first_cells(grid: Grid, header: int | None) -> Table:
    rows = grid.rows[:SHOWN_ROWS]
    width = min(max(len(row) for row in rows), SHOWN_COLUMNS)
    letters = [column_letters(column) for column in range(width)]
    texts = [[str(grid.cell(row, column)) for column in range(width)] for row in range(len(rows))]
    return cells_table(letters, texts, row_count=len(grid.rows), header=header)
