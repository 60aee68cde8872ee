"""An analyst's decisions on wells and findings. Each needs a reason, and none changes a reading."""

import os
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from epiage_desktop.domain.casework.case import Case, Claim
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.wording import counted, listed
from epiage_desktop.domain.hashes import sample_fingerprint
from epiage_desktop.domain.quality.control import Control
from epiage_desktop.domain.quality.decision import ACTION_NAMES, Action, Decision, WellId, in_force
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.domain.quality.quality_record import WellUse
from epiage_desktop.domain.quality.sample import Sample
from epiage_desktop.storage.workspace import Workspace, now
from epiage_desktop.workflows.lab.history import required_reason


def decisions_on(workspace: Workspace, plates: Iterable[str]) -> tuple[Decision, ...]:
    """Oldest first."""
    found = {each.id: each for plate in plates for each in workspace.all(Decision, f"{plate}/").values()}
    return tuple(found[id] for id in sorted(found))


def decide(
    workspace: Workspace,
    action: Action,
    wells: Sequence[WellId],
    about: str,
    reason: str,
    sites: Sequence[str] = (),
    control: Control | None = None,
) -> None:
    """Excludes, replaces, joins or separates wells, or says what a well holds."""
    _record(
        workspace,
        Decision(action=action, wells=tuple(wells), reason=reason, about=about, sites=tuple(sites), control=control),
    )


def about(uses: Sequence[WellUse], sites: Sequence[str] = ()) -> str:
    """Wells in words."""
    places = listed((use.well.where for use in uses), 12)
    return f"{listed(f'“{use.sample}”' for use in uses)}, {f'{listed(sites)} of ' * bool(sites)}{places}"


def decide_rerun(
    workspace: Workspace, action: Action, samples: Sequence[Sequence[WellUse]], kept: str, reason: str
) -> None:
    """A decision on each sample that is in several runs. To replace is to drop its wells in all but the run `kept`."""
    with workspace.action(f"{ACTION_NAMES[action]}: {counted(len(samples), 'sample')}", reason):
        for uses in samples:
            plates = {use.id.plate for use in uses}
            if len(plates) < 2 or (action == "replace" and kept not in plates):
                raise Refusal(f"“{uses[0].sample}” has no such re-run. Select only the samples that were run again.")
            chosen = [use for use in uses if action != "replace" or use.id.plate != kept]
            decide(workspace, action, [use.id for use in chosen], about(chosen), reason)


def accept(workspace: Workspace, sample: Sample, findings: Sequence[Finding], evidence: str, reason: str) -> None:
    """Lifts `review`, until the sample's values change. `evidence` is a result's, or else the sample's fingerprint."""
    if not findings or any(finding.status != "review" for finding in findings):
        raise Refusal("Only a finding in review can be accepted. A withheld sample needs its cause mended.")
    wells = tuple(WellId(well.plate, well.well) for well in sample.replicates)
    with workspace.action(f"Accepted findings on “{sample.name}”", reason):
        for finding in findings:
            own = any(finding.code == other.code for other in sample.findings)
            basis = sample_fingerprint(sample) if own else evidence
            what = f"“{sample.name}”: {finding.text}"
            _record(
                workspace,
                Decision(action="accept", wells=wells, reason=reason, about=what, code=finding.code, evidence=basis),
            )


def undo(workspace: Workspace, decision: Decision, reason: str) -> None:
    earlier = decisions_on(workspace, (well.plate for well in decision.wells))
    if not (stored := next((each for each in in_force(earlier) if each.id == decision.id), None)):
        raise Refusal("This decision is not in force. To bring one back, make it again.")
    what = f"{ACTION_NAMES[stored.action]}: {stored.about}"
    _record(workspace, Decision(action="undo", wells=stored.wells, reason=reason, about=what, code=stored.id))


def _record(workspace: Workspace, decision: Decision) -> None:
    reason = required_reason(decision.reason)
    if not decision.wells:
        raise Refusal("Select the wells that this is about.")
    with workspace.action(f"{ACTION_NAMES[decision.action]}: {decision.about}", reason):
        plates = dict.fromkeys(well.plate for well in decision.wells)
        for plate in plates:
            for claim in workspace.all(Claim, f"{plate}/").values():
                case = workspace.get(Case, claim.case)
                if case and case.closed and any(WellId(plate, well) in decision.wells for well in claim.wells):
                    raise Refusal(f"The report of case {case.details.reference} is issued. Amend the case first.")
        id = f"{workspace.count(Decision):09}-{os.urandom(3).hex()}"  # sorts in the order of deciding
        for plate in plates:
            workspace.put(f"{plate}/{id}", replace(decision, reason=reason, id=id, who=workspace.user, at=now()))
