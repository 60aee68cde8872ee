"""What an analyst decided about wells and findings. A reading never changes, and a decision is only ever undone."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from msgspec.structs import replace

from epiage_desktop.domain.common.messages import Message, Text, message
from epiage_desktop.domain.common.names import FreeText
from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.quality.control import Control
from epiage_desktop.domain.quality.finding import Finding

Action = Literal["accept", "exclude", "replace", "join", "join-as-pcr", "separate", "role", "undo"]
ACTION_NAMES: dict[Action, Message] = {
    "accept": message("decision.accept"),
    "exclude": message("decision.exclude"),
    "replace": message("decision.replace"),
    "join": message("decision.join"),
    "join-as-pcr": message("decision.join-as-pcr"),
    "separate": message("decision.separate"),
    "role": message("decision.role"),
    "undo": message("decision.undo"),
}


class WellId(Record, frozen=True, order=True):
    plate: str
    well: str


class Decision(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "decision"

    action: Action
    wells: tuple[WellId, ...]
    reason: FreeText
    about: Text = ""  # what was decided on, in words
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
    acceptances = {
        decision.code: decision
        for decision in in_force(decisions)
        if decision.action == "accept" and decision.evidence == evidence
    }
    reviewed = []
    for finding in findings:
        acceptance = acceptances.get(finding.code)
        if finding.status == "review" and acceptance:
            reason = acceptance.reason.rstrip(".")
            text = message("finding.accepted", finding=finding.text, who=acceptance.who, reason=reason)
            finding = replace(finding, status="ok", text=text)
        reviewed.append(finding)
    return tuple(reviewed)
