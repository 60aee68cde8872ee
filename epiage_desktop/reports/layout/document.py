"""A report as content, from which both the PDF and the workbook are rendered. Text is never markup."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING

from epiage_desktop import __version__
from epiage_desktop.domain.lab.lab import Lab
from epiage_desktop.reports.layout.csv_table import Cell

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SOFTWARE = f"EpiAge Desktop {__version__}"
LARGEST_UNGROUPED = 9999  # so that a year has no thousands separator


def cell_text(cell: Cell, decimals: int | None = None) -> str:
    """A cell as people read it, in the window or on a page."""
    if cell is None:
        return ""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, int) and not decimals:
        return f"{cell:,}" if abs(cell) > LARGEST_UNGROUPED else str(cell)
    if math.isnan(cell):
        return ""
    # "z" prints a negative number that rounds to zero without its sign.
    return f"{cell:zg}" if decimals is None else f"{cell:z.{decimals}f}"


@dataclass(frozen=True)
class Paragraph:
    text: str
    emphasis: bool = False  # boxed, for a result or a warning


@dataclass(frozen=True)
class Subheading:
    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Facts:
    """Labels and their values. A row whose value is None or empty is left out."""

    rows: Sequence[tuple[str, Cell]]

    @property
    def filled_rows(self) -> list[tuple[str, Cell]]:
        return [(name, value) for name, value in self.rows if value not in (None, "")]


@dataclass(frozen=True)
class Column:
    title: str
    decimals: int | None = None  # shown; the workbook's cell keeps the whole number
    printed: bool = True  # False is for the workbook alone
    is_status: bool = False  # the window colours its status codes


def status_column(title: str = "Status") -> Column:
    return Column(title, is_status=True)


def columns(*titles: str, decimals: int | None = None) -> list[Column]:
    return [Column(title, decimals=decimals) for title in titles]


@dataclass(frozen=True)
class Table:
    """A sheet of the workbook, and a table of the PDF."""

    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    _: KW_ONLY
    printed_rows: int | None = None  # the PDF stops here and points to the workbook; 0 leaves it out
    sheet: str = ""  # a name of at most 31 characters, where the title is longer
    bold_rows: Sequence[int] = ()  # the rows in bold
    key_columns: int = 1  # a table too wide for the page is printed in parts, which each repeat these first columns


@dataclass(frozen=True)
class Plot:
    figure: Figure
    caption: str


@dataclass(frozen=True)
class Signatures:
    rows: Sequence[tuple[str, str, str]]  # role, name, and when it was signed; left empty, they are lines to fill in


Block = Paragraph | Subheading | Bullets | Facts | Table | Plot | Signatures


@dataclass(frozen=True)
class Section:
    """One with no blocks, or only empty ones, is left out."""

    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Formula:
    """The only cell that a workbook evaluates. It never holds users' text."""

    text: str
    value: Cell = None  # for a viewer that does not calculate


@dataclass(frozen=True)
class LiveSheet:
    """A sheet for the workbook alone, with its column titles in row 1 and its rows from row 2."""

    name: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell | Formula]]
    note: str = ""


@dataclass(frozen=True)
class Heading:
    """What every report says of itself and its lab."""

    id: str
    issued: str  # ISO 8601, with its time zone
    lab: Lab
    logo: bytes | None = None  # a PNG
    stamps: tuple[str, ...] = ()  # on every page, such as SIMULATED or DRAFT
    history_head: str = ""


@dataclass(frozen=True)
class Document:
    title: str
    heading: Heading
    sections: Sequence[Section]
    provenance: Sequence[tuple[str, str]] = ()  # files and hashes; the renderers add the software and the history head
    subject: str = ""  # under the title: the case or the method
    live: Sequence[LiveSheet] = ()
    contents: bool = False  # a long report lists its sections after the first

    @property
    def origins(self) -> list[tuple[str, str]]:
        """All that the report rests on."""
        head = self.heading.history_head or "None: the report was made without a workspace file"
        return [("Software", SOFTWARE), ("Head of the workspace history", head), *dict.fromkeys(self.provenance)]
