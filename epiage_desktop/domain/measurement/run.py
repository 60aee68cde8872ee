"""A stored plate in brief, so that a thousand can be listed without reading their wells."""

from typing import ClassVar

from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.measurement.plate import Plate, Use

ARRAYS = "Arrays"  # in place of an assay


class RunEntry(Record, frozen=True):
    KIND: ClassVar[str] = "run"

    id: str  # the plate's
    file: str
    use: Use
    assay: str
    wells: int
    run_date: str
    lot: str
    imported: str

    @property
    def label(self) -> str:
        return f"{self.file} (run {self.id[:8]})"


def run_entry(plate: Plate, imported: str) -> RunEntry:
    file = ", ".join(filter(None, (plate.source.name, plate.source.sheet)))
    return RunEntry(plate.id, file, plate.use, plate.assay, len(plate.wells), plate.run_date, plate.lot, imported)
