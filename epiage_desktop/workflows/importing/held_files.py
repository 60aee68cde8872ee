"""The imported files that are in use: results, and sheets of ages."""

from collections.abc import Sequence

from epiage_desktop.domain.common.wording import date_and_time
from epiage_desktop.domain.measurement.donor import DonorSheet
from epiage_desktop.domain.measurement.run import RunEntry
from epiage_desktop.reports.layout.document import Table, columns
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.importing.donors import withdraw_ages
from epiage_desktop.workflows.importing.plates import withdraw_plate

HeldFile = RunEntry | DonorSheet


def name_of(file: HeldFile) -> str:
    return file.file if isinstance(file, RunEntry) else file.source.name


def files_table(files: Sequence[HeldFile]) -> Table:
    rows = []
    for file in files:
        if isinstance(file, RunEntry):
            rows.append((name_of(file), "results", file.wells, file.run_date, file.lot, date_and_time(file.imported)))
        else:
            rows.append((name_of(file), "ages", len(file.donors), "", "", ""))
    return Table("", columns("File", "Holds", "Rows", "Run date", "Lot", "Imported"), rows)


def withdraw_file(workspace: Workspace, file: HeldFile, reason: str) -> None:
    if isinstance(file, RunEntry):
        withdraw_plate(workspace, file.id, reason)
    else:
        withdraw_ages(workspace, file, reason)
