"""Donor sheets: the known ages, which join the measurements by name."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from epiage_desktop.domain.common.messages import message
from epiage_desktop.domain.hashes import donor_sheet_key
from epiage_desktop.domain.measurement.donor import DonorSheet
from epiage_desktop.domain.measurement.plate import Source, Use
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.importing.assays import profiles
from epiage_desktop.workflows.lab.history import required_reason

if TYPE_CHECKING:
    from epiage_desktop.workflows.importing.sources import File


def load_ages(
    workspace: Workspace, file: Path | File, use: Use = "donors", profile: Profile | None = None
) -> DonorSheet:
    # Imported late: the window's first page needs the stored sheets, and must not wait for the readers.
    from epiage_desktop.readers.plates.donor_sheet import read_donors
    from epiage_desktop.readers.plates.reader import is_simulated
    from epiage_desktop.workflows.importing.sources import as_file, open_sheets

    file = as_file(file)
    grids, profile = open_sheets(file, profiles(workspace), profile)
    donors, tables = read_donors(grids, profile)
    first_table = tables[0]
    return DonorSheet(
        source=Source(file.name, file.sha256, first_table.grid.sheet),
        donors=tuple(donors),
        use=use,
        simulated=is_simulated(file.name, *first_table.title_lines),
    )


def store_ages(workspace: Workspace, sheet: DonorSheet) -> None:
    """Keeps the ages and the file's hash. The file itself is not kept, since it may hold dates of birth."""
    key = donor_sheet_key(sheet)
    with workspace.action(message("ages.imported", count=len(sheet.ages))):
        if workspace.get(DonorSheet, key) != sheet:
            workspace.put(key, sheet)


def stored_ages(workspace: Workspace, use: Use) -> list[DonorSheet]:
    return list(workspace.all(DonorSheet, f"{use}/").values())


def withdraw_ages(workspace: Workspace, sheet: DonorSheet, reason: str) -> None:
    with workspace.action(message("ages.withdrawn"), required_reason(reason)):
        for key, stored in workspace.all(DonorSheet).items():
            if stored == sheet:
                workspace.remove(DonorSheet, key)
