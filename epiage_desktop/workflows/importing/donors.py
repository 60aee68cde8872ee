"""Donor sheets: the known ages, which join the measurements by name."""

from pathlib import Path

from epiage_desktop.domain.hashes import donor_sheet_key
from epiage_desktop.domain.measurement.donor import DonorSheet
from epiage_desktop.domain.measurement.plate import Source, Use
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.readers.plates.donor_sheet import read_donors
from epiage_desktop.readers.plates.reader import is_simulated
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.importing.assays import profiles
from epiage_desktop.workflows.importing.sources import File, as_file, open_sheets
from epiage_desktop.workflows.lab.history import required_reason


def load_ages(
    workspace: Workspace, file: Path | File, use: Use = "donors", profile: Profile | None = None
) -> DonorSheet:
    file = as_file(file)
    grids, profile = open_sheets(file, profiles(workspace), profile)
    donors, tables = read_donors(grids, profile)
    source = Source(file.name, file.sha256, tables[0].grid.sheet)
    return DonorSheet(source, tuple(donors), use, is_simulated(file.name, *tables[0].title_lines))


def store_ages(workspace: Workspace, sheet: DonorSheet) -> None:
    """Keeps the ages and the file's hash. The file itself is not kept, since it may hold dates of birth."""
    with workspace.action(f"Imported {len(sheet.ages)} ages"):
        if workspace.get(DonorSheet, donor_sheet_key(sheet)) != sheet:
            workspace.put(donor_sheet_key(sheet), sheet)


def stored_ages(workspace: Workspace, use: Use) -> list[DonorSheet]:
    return list(workspace.all(DonorSheet, f"{use}/").values())


def withdraw_ages(workspace: Workspace, sheet: DonorSheet, why: str) -> None:
    with workspace.action("Withdrew a donor sheet", required_reason(why)):
        for key, stored in workspace.all(DonorSheet).items():
            if stored == sheet:
                workspace.remove(DonorSheet, key)
