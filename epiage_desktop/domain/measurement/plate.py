"""What an imported file said. Nothing here changes after import; decisions are records of their own."""

from typing import ClassVar, Literal

from epiage_desktop.domain.common.messages import Text, message
from epiage_desktop.domain.common.names import FreeText, PersonName
from epiage_desktop.domain.common.record import Record

Quality = Literal["passed", "check", "failed", "unknown"]
Use = Literal["reference", "donors", "casework", "standards"]
Unit = Literal["percent", "fraction", "m-value", "rescale"]


class Source(Record, frozen=True):
    name: FreeText  # the file's name, without its folder
    sha256: str
    sheet: FreeText = ""


class Reading(Record, frozen=True):
    position: int  # from 1, in the file's order
    percent: float | None  # None is no result
    quality: Quality = "unknown"
    warning: str = ""  # the instrument's own text
    cell: str = ""  # such as "E12"
    label: str = ""  # the file's heading for this position
    site: str | None = None  # the assay's site; None where the assay does not use this position


class Well(Record, frozen=True):
    """One sequencing run of one PCR, or one row of a plain table."""

    row: int  # its first line in the file, unique within the plate
    name: PersonName  # as written
    readings: tuple[Reading, ...]
    place: str = ""  # such as "A1"; empty in a plain table
    instrument_assay: str = ""
    sample: PersonName = ""  # the name, less any PCR and run labels
    pcr: str = ""
    run: str = ""
    age: float | None = None
    tissue: str = ""
    dna_ng: float | None = None
    single_source: bool | None = None
    unconverted: float | None = None  # the bisulfite control: percent of cytosine left unconverted
    note: FreeText = ""

    @property
    def location(self) -> Text:
        """Where it stands in its file, for a message."""
        return self.place or message("row", row=self.row)

    @property
    def where(self) -> str:
        """As `location`, in fixed words: the codes of stored findings hold it."""
        return self.place or f"row {self.row}"

    @property
    def has_result(self) -> bool:
        return any(reading.percent is not None for reading in self.readings)


class Plate(Record, frozen=True):
    """One run file, or one plain table."""

    KIND: ClassVar[str] = "plate"

    id: str  # from the measurements, so that one run has one id in any layout
    source: Source
    layout: str
    wells: tuple[Well, ...]
    run_name: FreeText = ""
    assay: str = ""  # the name of the lab's assay that gave the readings their sites
    use: Use = "casework"
    unit: Unit = "percent"  # as declared; readings are always percent
    run_date: str = ""  # ISO 8601
    lot: str = ""  # the reagent lot
    simulated: bool = False
    plate_sheet: str = ""  # the hash of the file that named its wells
    whole_file: bool = False  # its file holds nothing but these wells
