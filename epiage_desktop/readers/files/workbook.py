"""What a workbook reader gives, and what both readers share.

`formatted_workbook` shows cells as the analyst sees them. `large_workbook` is fast enough for arrays, but is told
nothing of formats. Each is a function from a file's bytes and name to its `WorkbookSheet`s.
"""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from zipfile import ZipFile

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.readers.files.grid import DateCell, Spot

DAMAGED_WORKBOOK = (
    "this is not an Excel workbook, or it is cut off, damaged or locked with a password. Save it again as xlsx or CSV."
)


@dataclass(frozen=True)
class WorkbookSheet:
    name: str
    hidden: bool
    rows: Iterable[list[str]]  # from cell A1, each without its last empty cells; to be read once
    merged: dict[Spot, Spot] = field(default_factory=dict)  # a covered cell, and the cell that covers it


@contextmanager
def refusing_damage(file: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which we do not read
            yield
    except Refusal:
        raise
    except Exception as error:  # the libraries raise whatever their parsers happen to meet
        raise Refusal(DAMAGED_WORKBOOK, file) from error


def check_unpacked_size(archive: ZipFile, limit: int, file: str, advice: str = "") -> None:
    """From the archive's table of contents, so that nothing is unpacked first."""
    if sum(part.file_size for part in archive.infolist()) > limit:
        raise Refusal(f"the workbook unpacks to more than the limit of {limit // 10**6:,} MB. {advice}".strip(), file)


def text_of_non_number(value: object) -> str:
    """A cell that holds text, a date or a truth value."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, date | time | timedelta):
        return DateCell(str(value).removesuffix(" 00:00:00"))
    return str(value).upper()


def without_empty_end(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells
