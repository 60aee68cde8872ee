"""What a set of results rests on, and all that its report shows."""

import hashlib

import msgspec

from epiage_desktop.domain.arrays.array import ArrayExtract
from epiage_desktop.domain.arrays.clock import Clock
from epiage_desktop.domain.casework.case import Amendment, Details, Item
from epiage_desktop.domain.casework.estimate import Estimate
from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.lab.user import Signature
from epiage_desktop.domain.measurement.plate import Plate, Source
from epiage_desktop.domain.method.approval import MethodEntry
from epiage_desktop.domain.method.method import Method
from epiage_desktop.domain.quality.decision import Decision
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.domain.quality.quality_record import QualityRecord
from epiage_desktop.domain.quality.sample import Sample


class Basis(Record, frozen=True, kw_only=True):
    """Enough to compute the results with no workspace. Signatures bind to its hash.

    A quick estimate has one too, with no reference and no items: it takes every sample as its file describes it.
    """

    details: Details
    revision: int = 0
    amendment: Amendment | None = None
    method: Method
    limits: Limits
    sentence: str
    strict: bool  # the rules of casework hold in full: for a case, or an approved method
    join: bool | None = None  # as in `science.samples.Rules`
    tissue: str = ""  # this and the next are for a quick estimate's samples whose file states none
    dna_ng: float | None = None
    plates: tuple[Plate, ...] = ()  # for a case, cut down to its own wells and the controls
    arrays: dict[str, ArrayExtract] = {}
    clock: Clock | None = None
    decisions: tuple[Decision, ...] = ()
    taken_out: dict[str, tuple[str, ...]] = {}  # by item, the runs whose wells it once had and now lacks

    @property
    def hash(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self)).hexdigest()


class Result(Record, frozen=True):
    item: Item
    sample: Sample
    estimate: Estimate
    evidence: str  # what an analyst's acceptance of the estimate's own findings binds to


class CaseFile(Record, frozen=True, kw_only=True):
    basis: Basis
    results: tuple[Result, ...]
    sources: tuple[Source, ...]
    quality: QualityRecord | None  # None for arrays
    stamps: tuple[str, ...] = ()  # such as DRAFT or SIMULATED
    entry: MethodEntry | None = None  # version and approval; None for a method that the workspace does not hold
    opened: str = ""
    signatures: tuple[Signature, ...] = ()  # those on this basis, the analyst's first
