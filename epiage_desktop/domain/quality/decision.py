"""What an analyst decided about wells and findings. A reading never changes, and a decision is only ever undone."""

import hashlib
from collections.abc import Iterable
from typing import ClassVar, Literal

from msgspec.structs import replace

from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.measurement.plate import Plate, Well
from epiage_desktop.domain.quality.control import Control
from epiage_desktop.domain.quality.finding import Finding

Action = Literal["accept", "exclude", "replace", "join", "join-as-pcr", "separate", "role", "undo"]
ACTION_NAMES: dict[Action, str] = {
    "accept": "Accepted",
    "exclude": "Excluded",
    "replace": "Replaced by a re-run",
    "join": "Joined as further runs",
    "join-as-pcr": "Joined as further PCRs",
    "separate": "Kept apart as different samples",
    "role": "Said what the well holds",
    "undo": "Undid a decision",
}


def digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


class WellId(Record, frozen=True, order=True):
    plate: str
    well: str


def well_id(plate: Plate, well: Well) -> WellId:
    """Holds no name, and is the same in every layout of a run, whose row numbers differ."""
    values = [f"{reading.percent:.2f}" for reading in well.readings if reading.percent is not None]
    return WellId(plate.id, digest(well.place or well.row, values))


class Decision(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "decision"

    action: Action
    wells: tuple[WellId, ...]
    reason: str
    about: str = ""  # what was decided on, in words
    sites: tuple[str, ...] = ()  # exclude: only these; none means the whole well
    code: str = ""  # accept: the finding's code. undo: the decision's id
    evidence: str = ""  # accept: the sample's fingerprint, so that new data needs a new look
    control: Control | None = None  # role: None says that the wells hold a person's sample
    id: str = ""
    who: str = ""
    at: str = ""


def in_force(decisions: Iterable[Decision]) -> list[Decision]:
    decisions = list(decisions)
    undone = {decision.code for decision in decisions if decision.action == "undo"}
    return [decision for decision in decisions if decision.action != "undo" and decision.id not in undone]


def after_review(findings: Iterable[Finding], evidence: str, decisions: Iterable[Decision]) -> tuple[Finding, ...]:
    """A `review` that an analyst accepted, on this very evidence, becomes a note that says so."""
    accepted = {d.code: d for d in in_force(decisions) if d.action == "accept" and d.evidence == evidence}
    return tuple(
        replace(finding, status="ok", text=f"{finding.text} Accepted by {by.who}: {by.reason.rstrip('.')}.")
        if finding.status == "review" and (by := accepted.get(finding.code))
        else finding
        for finding in findings
    )
