"""A stored plate in brief, so that a thousand can be listed without reading their wells."""

from typing import ClassVar

from epiage_desktop.domain.common.names import FreeText
from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.measurement.plate import Plate, Use
from epiage_desktop.domain.measurement.platform import ARRAY, PYROSEQUENCING, Platform

ARRAYS = "Arrays"  # what a run of arrays is listed under, in place of an assay


class RunEntry(Record, frozen=True):
    KIND: ClassVar[str] = "run"

    id: str  # the plate's
    file: FreeText
    use: Use
    assay: str
    wells: int
    run_date: str
    lot: str
    imported: str

    @property
    def label(self) -> str:
        return f"{self.file} (run {self.id[:8]})"

    @property
    def platform(self) -> Platform:
        return ARRAY if self.assay == ARRAYS else PYROSEQUENCING


def run_entry(plate: Plate, imported: str) -> RunEntry:
    source = plate.source
    return RunEntry(
        id=plate.id,
        file=f"{source.name}, {source.sheet}" if source.sheet else source.name,
        use=plate.use,
        assay=plate.assay,
        wells=len(plate.wells),
        run_date=plate.run_date,
        lot=plate.lot,
        imported=imported,
    )
