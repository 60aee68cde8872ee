"""An analyst's decisions on wells and findings. Each needs a reason, and none changes a reading."""

import os
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from epiage_desktop.domain.casework.case import Case, Claim
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Message, Person, Text, listing, message, quoted
from epiage_desktop.domain.hashes import sample_fingerprint
from epiage_desktop.domain.quality.control import Control
from epiage_desktop.domain.quality.decision import ACTION_NAMES, Action, Decision, WellId, in_force
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.domain.quality.quality_record import WellUse
from epiage_desktop.domain.quality.sample import Sample
from epiage_desktop.storage.workspace import Workspace, now
from epiage_desktop.workflows.lab.history import required_reason

MOST_WELLS_LISTED = 12  # a row of a plate


def decisions_on(workspace: Workspace, plate_ids: Iterable[str]) -> tuple[Decision, ...]:
    """Oldest first. A decision is stored under each plate that it concerns, and is given once."""
    decisions = {}
    for plate_id in plate_ids:
        for decision in workspace.all(Decision, f"{plate_id}/").values():
            decisions[decision.id] = decision
    return tuple(sorted(decisions.values(), key=lambda decision: decision.id))


def decide(
    workspace: Workspace,
    action: Action,
    wells: Sequence[WellId],
    about: Text,
    reason: str,
    sites: Sequence[str] = (),
    control: Control | None = None,
) -> None:
    """Excludes, replaces, joins or separates wells, or says what a well holds."""
    decision = Decision(
        action=action, wells=tuple(wells), reason=reason, about=about, sites=tuple(sites), control=control
    )
    _record(workspace, decision)


def about(uses: Sequence[WellUse], sites: Sequence[str] = ()) -> Message:
    """Names these wells, or these sites of them, with their samples."""
    samples = listing(quoted(use.sample) for use in uses)
    wells = listing((use.well.location for use in uses), MOST_WELLS_LISTED)
    if sites:
        return message("about.sites-of-wells", samples=samples, sites=listing(sites), wells=wells)
    return message("about.wells", samples=samples, wells=wells)


def decide_rerun(
    workspace: Workspace, action: Action, samples: Sequence[Sequence[WellUse]], kept: str, reason: str
) -> None:
    """A decision on each sample that is in several runs. To replace is to drop its wells in all but the run `kept`."""
    with workspace.action(message("decision.on-samples", action=ACTION_NAMES[action], count=len(samples)), reason):
        for uses in samples:
            plate_ids = {use.id.plate for use in uses}
            if len(plate_ids) < 2 or (action == "replace" and kept not in plate_ids):
                raise Refusal(f"“{uses[0].sample}” has no such re-run. Select only the samples that were run again.")
            if action == "replace":
                uses = [use for use in uses if use.id.plate != kept]
            decide(workspace, action, [use.id for use in uses], about(uses), reason)


def accept(workspace: Workspace, sample: Sample, findings: Sequence[Finding], evidence: str, reason: str) -> None:
    """Lifts `review`, until the sample's values change.

    A finding on the sample is bound to the sample's fingerprint, and one on its result to `evidence`.
    """
    if not findings or any(finding.status != "review" for finding in findings):
        raise Refusal("Only a finding in review can be accepted. A withheld sample needs its cause mended.")
    wells = tuple(WellId(replicate.plate, replicate.well) for replicate in sample.replicates)
    codes_on_sample = {finding.code for finding in sample.findings}
    with workspace.action(message("decision.findings-accepted", sample=Person(sample.name)), reason):
        for finding in findings:
            acceptance = Decision(
                action="accept",
                wells=wells,
                reason=reason,
                about=message("about", subject=quoted(sample.name), text=finding.text),
                code=finding.code,
                evidence=sample_fingerprint(sample) if finding.code in codes_on_sample else evidence,
            )
            _record(workspace, acceptance)


def undo(workspace: Workspace, decision: Decision, reason: str) -> None:
    # A case's copy of a decision may lack some of its wells, so the stored one is looked up.
    decisions = decisions_on(workspace, (well.plate for well in decision.wells))
    standing = {stored.id: stored for stored in in_force(decisions)}
    if decision.id not in standing:
        raise Refusal("This decision is not in force. To bring one back, make it again.")
    undone = standing[decision.id]
    undoing = Decision(action="undo", wells=undone.wells, reason=reason, about=_describe(undone), code=undone.id)
    _record(workspace, undoing)


def _describe(decision: Decision) -> Message:
    return message("about", subject=ACTION_NAMES[decision.action], text=decision.about)


def _record(workspace: Workspace, decision: Decision) -> None:
    reason = required_reason(decision.reason)
    if not decision.wells:
        raise Refusal("Select the wells that this is about.")
    plate_ids = dict.fromkeys(well.plate for well in decision.wells)
    with workspace.action(_describe(decision), reason):
        for plate_id in plate_ids:
            _refuse_wells_of_issued_case(workspace, plate_id, decision.wells)
        decision_id = f"{workspace.count(Decision):09}-{os.urandom(3).hex()}"  # sorts in the order of deciding
        stamped = replace(decision, reason=reason, id=decision_id, who=workspace.user, at=now())
        for plate_id in plate_ids:
            workspace.put(f"{plate_id}/{decision_id}", stamped)


def _refuse_wells_of_issued_case(workspace: Workspace, plate_id: str, wells: Sequence[WellId]) -> None:
    for claim in workspace.all(Claim, f"{plate_id}/").values():
        claimed_wells = {WellId(plate_id, well) for well in claim.wells}
        if claimed_wells.isdisjoint(wells):
            continue
        case = workspace.get(Case, claim.case)
        if case and case.closed:
            raise Refusal(f"The report of case {case.details.reference} is issued. Amend the case first.")
