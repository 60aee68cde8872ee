"""Approving and retiring a method."""

from typing import NamedTuple

from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import message
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.domain.lab.user import Login, Signature
from epiage_desktop.domain.method.acceptance import criteria
from epiage_desktop.domain.method.approval import DONORS_FOR_APPROVAL, Approval, MethodEntry
from epiage_desktop.domain.method.identities import without_names
from epiage_desktop.domain.method.validation import Validation
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.reports.layout.render import Rendered, render
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.lab.history import is_reason, required_reason
from epiage_desktop.workflows.lab.reports import report_heading
from epiage_desktop.workflows.lab.settings import lab_of
from epiage_desktop.workflows.lab.users import sign_in, signature_of
from epiage_desktop.workflows.methods.methods import method_of, methods


class SignedApproval(NamedTuple):
    """An approval that is ready to be stored."""

    entry: MethodEntry
    signature: Signature
    version: int
    report_id: str
    report: Rendered


def obstacle_to_approval(workspace: Workspace, entry: MethodEntry) -> str:
    """Why the method cannot be approved at all."""
    method = method_of(workspace, entry.id)
    if entry.state != "draft":
        return f"This method is {entry.state} already. A change makes a new version: validate again."
    if method.simulated and not workspace.practice:
        return "A SIMULATED method can be approved only in a practice workspace."
    if workspace.get(Limits) is None:
        return "Approval needs the lab's control limits. Check and save them under Lab > Control limits."
    if not method.informative:
        return "This method does no better than guessing the donors' median age."
    return ""


def shortfalls(workspace: Workspace, entry: MethodEntry) -> list[str]:
    """What the manager must give a reason for."""
    method = method_of(workspace, entry.id)
    faults = []
    for criterion in criteria(method, lab_of(workspace).acceptance):
        if not criterion.passed:
            faults.append(f"It fails the criterion “{criterion.name}: {criterion.demand}”.")
    if method.donors < DONORS_FOR_APPROVAL:
        faults.append(f"It was validated on {method.donors} donors, fewer than {DONORS_FOR_APPROVAL}.")
    if workspace.get(Validation, entry.id) is None:
        faults.append("It was validated elsewhere, and not on this workspace's donors.")
    return faults


def _approvable_draft(workspace: Workspace, method_id: str, reason: str) -> MethodEntry:
    entry = workspace.get(MethodEntry, method_id)
    assert entry is not None
    if obstacle := obstacle_to_approval(workspace, entry):
        raise Refusal(obstacle)
    faults = shortfalls(workspace, entry)
    if faults and not is_reason(reason):
        raise Refusal(f"{' '.join(faults)} To approve it even so, record a reason.")
    return entry


def _next_version(workspace: Workspace, name: str) -> int:
    """Versions count the approved methods of one name, retired ones included."""
    earlier = [entry for entry in methods(workspace) if entry.approval and folded(entry.name) == folded(name)]
    return len(earlier) + 1


def sign_approval(workspace: Workspace, method_id: str, manager: Login, reason: str = "") -> SignedApproval:
    """Makes the report that is frozen with the method. It writes nothing, so a child process can do it."""
    from epiage_desktop.reports.methods.validation import method_document

    entry = _approvable_draft(workspace, method_id, reason)
    version = _next_version(workspace, entry.name)
    signature = signature_of(sign_in(workspace, manager, "manager"), "manager", method_id, reason)
    method = method_of(workspace, method_id)
    heading = report_heading(workspace, "VAL", SIMULATED if method.simulated else "")
    approved = replace(entry, approval=Approval(version, signature, report_id=heading.id, report_pdf=""))
    validation = workspace.get(Validation, method_id)
    if validation:  # a frozen report cannot be edited when a donor withdraws, so it never holds their names
        validation = without_names(validation)
    report = render(method_document(method, validation, heading, approved))
    return SignedApproval(entry, signature, version, heading.id, report)


def approve(workspace: Workspace, signed: SignedApproval) -> None:
    entry, signature, version, report_id, report = signed
    what = message("method.approved", method=entry.name, version=version)
    with workspace.action(what, signature.comment, who=signature.name):
        _approvable_draft(workspace, entry.id, signature.comment)
        if _next_version(workspace, entry.name) != version:
            raise Refusal("The methods changed while this approval was being made. Approve it again.")
        approval = Approval(
            version=version,
            signature=signature,
            report_id=report_id,
            report_pdf=workspace.put_file(report.pdf),
            report_xlsx=workspace.put_file(report.xlsx),
        )
        workspace.put(entry.id, replace(entry, approval=approval))


def retire(workspace: Workspace, method_id: str, manager: Login, reason: str) -> None:
    """Issued reports stand. No further one can be signed with this method."""
    user = sign_in(workspace, manager, "manager")
    reason = required_reason(reason)
    what = message("method.retired", method=method_of(workspace, method_id).name)
    with workspace.action(what, reason, who=user.name):
        entry = workspace.get(MethodEntry, method_id)
        assert entry is not None
        if entry.retirement:
            raise Refusal("This method is retired already.")
        workspace.put(method_id, replace(entry, retirement=signature_of(user, "manager", method_id, reason)))
