"""An import profile: the lab's answers about one kind of file, so that it is asked only once."""

from typing import ClassVar, Literal

from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.measurement.plate import Unit

ColumnRole = Literal[
    "ignore",
    "sample",
    "well",
    "assay",
    "percent",
    "quality",
    "warning",
    "type",
    "position name",
    "site",
    "chromosome",
    "pcr",
    "run",
    "age",
    "born",
    "sampled",
    "tissue",
    "dna",
    "single source",
    "mixture",
    "unconverted",
    "converted",
    "run date",
    "lot",
    "note",
]
DateOrder = Literal["day-first", "month-first"]

EVERY_SHEET = "*"  # no workbook may give a sheet this name


class MappedColumn(Record, frozen=True):
    """A column that the analyst mapped by hand."""

    heading: str
    role: ColumnRole
    site: str = ""  # for methylation; empty leaves it to the heading or the position map


class Profile(Record, frozen=True, kw_only=True):
    """What is left empty is taken from the file."""

    KIND: ClassVar[str] = "profile"

    name: str = ""
    assay: str = ""  # with `headings`, picks the files that a saved profile is for
    headings: tuple[str, ...] = ()
    columns: tuple[MappedColumn, ...] = ()
    positions: tuple[str | None, ...] = ()  # takes the place of the assay's position map
    header_row: int | None = None  # from 1
    sheet: str = ""
    encoding: str = ""
    unit: Unit | None = None
    id_pattern: str = ""
    tissue: str = ""
    dates: DateOrder | None = None
