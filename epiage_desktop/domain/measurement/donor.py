"""People of known age, as a donor sheet lists them."""

from typing import ClassVar

from epiage_desktop.domain.common.names import FreeText, PersonName
from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.measurement.plate import Source, Use


class Donor(Record, frozen=True):
    name: PersonName
    age: float | None  # years; None where the sheet gives none
    row: int = 0
    tissue: str = ""
    details: dict[str, FreeText] = {}  # the sheet's other columns by heading, never its dates of birth


class DonorSheet(Record, frozen=True):
    KIND: ClassVar[str] = "donor sheet"

    source: Source
    donors: tuple[Donor, ...]  # each name once
    use: Use = "donors"
    simulated: bool = False

    @property
    def ages(self) -> dict[str, float]:
        return {donor.name: donor.age for donor in self.donors if donor.age is not None}
