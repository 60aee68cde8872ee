"""Opening a file for import, under the lab's profile for its kind."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import asdict, replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.hashes import sha256
from epiage_desktop.domain.measurement.profile import EVERY_SHEET, Profile
from epiage_desktop.readers.files.containers import read_grids
from epiage_desktop.readers.files.grid import MAX_BYTES, Grid
from epiage_desktop.readers.tables.table import row_headed
from epiage_desktop.storage.files import read_file


class File(NamedTuple):
    """A file that is already in memory, such as cells pasted from a spreadsheet."""

    name: str
    data: bytes

    @property
    def sha256(self) -> str:
        return sha256(self.data)


def as_file(file: Path | File) -> File:
    return file if isinstance(file, File) else File(file.name, read_file(file, MAX_BYTES))


def open_sheets(file: File, saved: list[Profile], given: Profile | None) -> tuple[list[Grid], Profile]:
    """The file's sheets, and the saved profile that fits them with whatever `given` says on top."""
    given = given or Profile()
    said = {name: value for name, value in asdict(given).items() if value}
    by_encoding: dict[str, list[Grid]] = {}

    def grids(encoding: str) -> list[Grid]:
        if encoding not in by_encoding:
            by_encoding[encoding] = read_grids(file.data, file.name, encoding)
        return by_encoding[encoding]

    for profile in reversed(saved):
        with suppress(Refusal):  # not in this profile's encoding
            found = grids(given.encoding or profile.encoding)
            if sheets := [grid.sheet for grid in found if row_headed(grid, profile.headings) is not None]:
                # The header is found by its headings, since the number of title rows varies.
                sheet = profile.sheet if profile.sheet in (*sheets, EVERY_SHEET) else ""
                return found, replace(replace(profile, header_row=None, sheet=sheet), **said)
    return grids(given.encoding), given
