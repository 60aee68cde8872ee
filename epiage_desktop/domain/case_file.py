"""All that a case report shows."""

from epiage_desktop.domain.approval import MethodEntry
from epiage_desktop.domain.case import Amendment, Item
from epiage_desktop.domain.estimate import Estimate
from epiage_desktop.domain.method import Method
from epiage_desktop.domain.plate import Source
from epiage_desktop.domain.record import Record
from epiage_desktop.domain.sample import Sample
from epiage_desktop.domain.user import Signature


class Result(Record, frozen=True):
    item: Item
    sample: Sample
    estimate: Estimate


class CaseFile(Record, frozen=True, kw_only=True):
    """A quick estimate has one too, with no reference and no signatures."""

    method: Method
    method_hash: str
    entry: MethodEntry | None = None  # version and approval; None for a method that the workspace does not hold
    results: tuple[Result, ...]
    sources: tuple[Source, ...]
    stamps: tuple[str, ...] = ()  # such as DRAFT or SIMULATED
    remarks: tuple[str, ...] = ()  # from the software, such as an assumed tissue
    reference: str = ""
    customer: str = ""
    notes: str = ""  # the analyst's
    opened: str = ""
    analysed: tuple[str, ...] = ()  # the dates of the runs, where known
    amendment: Amendment | None = None
    signatures: tuple[Signature, ...] = ()  # the analyst's first
    basis_hash: str = ""  # what the signatures bind to
