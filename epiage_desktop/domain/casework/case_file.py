"""What a set of results rests on, and all that its report shows."""

from typing import ClassVar, Self

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from epiage_desktop.domain.arrays.array import ArrayExtract
from epiage_desktop.domain.arrays.clock import Clock
from epiage_desktop.domain.casework.case import Amendment, Details, Item
from epiage_desktop.domain.casework.estimate import Estimate
from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.lab.user import Signature, SignedContent
from epiage_desktop.domain.measurement.plate import Plate, Source
from epiage_desktop.domain.method.approval import MethodEntry
from epiage_desktop.domain.method.method import Method
from epiage_desktop.domain.quality.decision import Decision
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.domain.quality.quality_record import QualityRecord
from epiage_desktop.domain.quality.sample import Sample


class Runs(Record, frozen=True, kw_only=True):
    """What was measured, as a basis holds it. Each platform fills its own fields."""

    plates: tuple[Plate, ...] = ()
    arrays: dict[str, ArrayExtract] = {}  # by run id
    clock: Clock | None = None

    @property
    def ids(self) -> list[str]:
        return [*(plate.id for plate in self.plates), *self.arrays]


class Basis(Record, frozen=True, kw_only=True):
    """Enough to compute the results with no workspace.

    A quick estimate has one too, with no reference and no items: it takes every sample as its file describes it.
    """

    details: Details
    revision: int = 0
    amendment: Amendment | None = None
    method: Method
    limits: Limits
    sentence: str
    strict: bool  # the rules of casework hold in full: for a case, or an approved method
    join: bool | None = None  # for a name in several run files: True joins its wells, False asks, None withholds it
    tissue: str = ""  # this and the next are for a quick estimate's samples whose file states none
    dna_ng: float | None = None
    plates: tuple[Plate, ...] = ()  # for a case, cut down to its own wells and the controls
    arrays: dict[str, ArrayExtract] = {}
    clock: Clock | None = None
    decisions: tuple[Decision, ...] = ()
    taken_out: dict[str, tuple[str, ...]] = {}  # by item, the runs whose wells it once had and now lacks

    def with_runs(self, runs: Runs) -> Self:
        return replace(self, **asdict(runs))


class Result(Record, frozen=True):
    item: Item
    sample: Sample
    estimate: Estimate
    evidence: str  # what an analyst's acceptance of the estimate's own findings binds to


class CaseFile(Record, frozen=True, kw_only=True):
    ADDED: ClassVar[dict[str, int]] = {"content": 2}

    basis: Basis
    results: tuple[Result, ...]
    sources: tuple[Source, ...]
    quality: QualityRecord | None  # None where there are no wells
    stamps: tuple[str, ...] = ()  # such as DRAFT or SIMULATED
    entry: MethodEntry | None = None  # version and approval; None for a method that the workspace does not hold
    opened: str = ""
    signatures: tuple[Signature, ...] = ()  # those that count, the analyst's first
    content: SignedContent | UnsetType = UNSET  # what a signature on it stands for; only a case has one

    @property
    def signed_content(self) -> SignedContent:
        """For a case that is still open, which always has it."""
        assert self.content is not UNSET
        return self.content
