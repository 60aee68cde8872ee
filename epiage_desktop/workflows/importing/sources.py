"""Opening a file for import, under the lab's profile for its kind."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import asdict, replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.hashes import sha256
from epiage_desktop.domain.measurement.profile import EVERY_SHEET, Profile
from epiage_desktop.readers.files.containers import read_grids
from epiage_desktop.readers.files.grid import MAX_BYTES, Grid
from epiage_desktop.readers.tables.header_rows import row_headed
from epiage_desktop.storage.files import read_file


class File(NamedTuple):
    """A file that is already in memory, such as cells pasted from a spreadsheet."""

    name: str
    data: bytes

    @property
    def sha256(self) -> str:
        return sha256(self.data)


def as_file(file: Path | File) -> File:
    if isinstance(file, File):
        return file
    return File(file.name, read_file(file, MAX_BYTES))


def open_sheets(file: File, saved_profiles: Sequence[Profile], choices: Profile | None) -> tuple[list[Grid], Profile]:
    """The file's sheets, and the newest saved profile that fits them, with the analyst's choices on top."""
    choices = choices or Profile()

    @cache
    def grids_in(encoding: str) -> list[Grid]:
        return read_grids(file.data, file.name, encoding)

    for profile in reversed(saved_profiles):
        try:
            grids = grids_in(choices.encoding or profile.encoding)
            fitting_sheets = [grid.sheet for grid in grids if row_headed(grid, profile.headings) is not None]
        except Refusal:  # the file is not in this profile's encoding
            continue
        if fitting_sheets:
            return grids, _with_choices(_fitted_to(profile, fitting_sheets), choices)
    return grids_in(choices.encoding), choices


def _fitted_to(profile: Profile, sheets: Sequence[str]) -> Profile:
    """The header is found by its headings, since the number of title rows varies, and so may the sheet's name."""
    sheet = profile.sheet if profile.sheet in (*sheets, EVERY_SHEET) else ""
    return replace(profile, header_row=None, sheet=sheet)


def _with_choices(profile: Profile, choices: Profile) -> Profile:
    filled_fields = {name: value for name, value in asdict(choices).items() if value}
    return replace(profile, **filled_fields)
