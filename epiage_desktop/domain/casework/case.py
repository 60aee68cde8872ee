"""A case: its items, who signed it, and the reports that were issued."""

from typing import ClassVar

from epiage_desktop.domain.common.names import PersonName
from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.lab.user import Signature
from epiage_desktop.domain.quality.decision import WellId


class Claim(Record, frozen=True):
    """Stored under "plate/case", so that no well serves two cases."""

    KIND: ClassVar[str] = "claim"

    case: str
    wells: tuple[str, ...]


class Reference(Record, frozen=True):
    """Stored under a hash of a case's reference, so that no two cases share one."""

    KIND: ClassVar[str] = "reference"

    case: str


class Item(Record, frozen=True):
    """One exhibit, and the wells or the array in which its sample was measured."""

    sample: PersonName
    description: str = ""
    tissue: str = ""
    dna_ng: float | None = None  # per PCR
    single_source: bool | None = None
    collected: str = ""  # ISO 8601 dates
    received: str = ""
    wells: tuple[WellId, ...] = ()  # for an array: the key of the stored rows, and the sample's place among them


class Details(Record, frozen=True):
    """What the analyst enters."""

    reference: str
    method: str  # the method's hash
    items: tuple[Item, ...] = ()
    customer: str = ""  # name and contact details
    notes: str = ""  # printed in the report
    level: int = 95

    @property
    def is_case(self) -> bool:
        """A quick estimate has details too, with no reference."""
        return bool(self.reference)

    @property
    def wells(self) -> set[WellId]:
        return {well for item in self.items for well in item.wells}

    @property
    def wells_by_run(self) -> dict[str, list[WellId]]:
        by_run: dict[str, list[WellId]] = {}
        for item in self.items:
            for well in item.wells:
                by_run.setdefault(well.plate, []).append(well)
        return by_run


class Amendment(Record, frozen=True):
    replaces: str  # the id of the report that is corrected
    issued: str  # when that report was issued
    reason: str


class IssuedReport(Record, frozen=True):
    id: str
    issued: str
    pdf: str  # hashes of stored files
    xlsx: str
    outcome: str  # the results and all that they rested on, as signed
    signatures: tuple[Signature, ...]
    history_head: str = ""
    amendment: Amendment | None = None


class Case(Record, frozen=True):
    KIND: ClassVar[str] = "case"

    id: str
    opened: str
    details: Details
    revision: int = 1  # counts edits, so that undoing one does not bring a sign-off back
    signatures: tuple[Signature, ...] = ()  # since the last report; only those on the present content count
    reports: tuple[IssuedReport, ...] = ()
    amendment: Amendment | None = None  # the correction in hand
    earlier_items: tuple[Item, ...] = ()  # with every well that they ever had

    @property
    def closed(self) -> bool:
        """An issued case changes only through an amendment."""
        return bool(self.reports) and self.amendment is None

    @property
    def state(self) -> str:
        if self.closed:
            return "issued"
        return "amending" if self.amendment else "open"
