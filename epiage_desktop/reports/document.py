"""A report as content, from which both the PDF and the workbook are rendered. Text is never markup."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from epiage_desktop.domain.lab import Lab
from epiage_desktop.reports.csv_table import Cell

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Paragraph:
    text: str
    emphasis: bool = False  # boxed, for a result or a warning


@dataclass(frozen=True)
class Facts:
    rows: Sequence[tuple[str, Cell]]


@dataclass(frozen=True)
class Column:
    title: str
    decimals: int | None = None  # shown; the workbook's cell keeps the whole number


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    printed_rows: int | None = None  # the PDF stops here and points to the workbook; 0 leaves it out


@dataclass(frozen=True)
class Plot:
    figure: Figure
    caption: str


Block = Paragraph | Facts | Table | Plot


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Heading:
    """What every report says of itself and its lab."""

    id: str
    issued: str  # ISO 8601, with its time zone
    lab: Lab
    logo: bytes | None = None
    stamps: tuple[str, ...] = ()  # on every page, such as SIMULATED or DRAFT
    history_head: str = ""


@dataclass(frozen=True)
class Document:
    title: str
    heading: Heading
    sections: Sequence[Section]
    provenance: Sequence[tuple[str, str]] = ()  # files and hashes; the renderers add the software and the history head
