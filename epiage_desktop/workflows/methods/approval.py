"""Approving and retiring a method."""

from typing import NamedTuple

from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.lab.user import Login, Signature
from epiage_desktop.domain.method.acceptance import criteria
from epiage_desktop.domain.method.approval import DONORS_FOR_APPROVAL, Approval, MethodEntry
from epiage_desktop.domain.method.validation import Validation
from epiage_desktop.domain.quality.finding import SIMULATED
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.reports.layout.render import Rendered, render
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.lab.erasure import without_names
from epiage_desktop.workflows.lab.settings import lab_of, report_heading
from epiage_desktop.workflows.lab.users import action_by, sign_in, signature_of
from epiage_desktop.workflows.methods.methods import method_of, methods
from epiage_desktop.workflows.review.decisions import reason_given


class Signed(NamedTuple):
    """An approval that is ready to be stored."""

    entry: MethodEntry
    signature: Signature
    version: int
    report_id: str
    report: Rendered


def obstacle(workspace: Workspace, entry: MethodEntry) -> str:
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
    failed = [each for each in criteria(method, lab_of(workspace).acceptance) if not each.passed]
    found = [f"It fails the criterion “{each.name}: {each.demand}”." for each in failed]
    if method.donors < DONORS_FOR_APPROVAL:
        found.append(f"It was validated on {method.donors} donors, fewer than {DONORS_FOR_APPROVAL}.")
    if workspace.get(Validation, entry.id) is None:
        found.append("It was validated elsewhere, and not on this workspace's donors.")
    return found


def _check(workspace: Workspace, id: str, reason: str) -> tuple[MethodEntry, int]:
    """The draft, and the version that it would become."""
    entries = methods(workspace)
    entry = next(each for each in entries if each.id == id)
    if cause := obstacle(workspace, entry):
        raise Refusal(cause)
    if (short := shortfalls(workspace, entry)) and not any(map(str.isalnum, reason)):
        raise Refusal(f"{' '.join(short)} To approve it even so, record a reason.")
    return entry, 1 + sum(bool(each.approval) and folded(each.name) == folded(entry.name) for each in entries)


def sign_approval(workspace: Workspace, id: str, manager: Login, reason: str = "") -> Signed:
    """Makes the report that is frozen with the method. It writes nothing, so a child process can do it."""
    from epiage_desktop.reports.methods.validation import method_document

    entry, version = _check(workspace, id, reason)
    signature = signature_of(sign_in(workspace, manager, "manager"), "manager", id, reason)
    method, validation = method_of(workspace, id), workspace.get(Validation, id)
    heading = report_heading(workspace, "VAL", SIMULATED if method.simulated else "")
    approved = replace(entry, approval=Approval(version, signature, heading.id, ""))
    # A frozen report cannot be edited when a donor withdraws, so it never holds their names.
    document = method_document(method, validation and without_names(validation), heading, approved)
    return Signed(entry, signature, version, heading.id, render(document))


def approve(workspace: Workspace, signed: Signed) -> None:
    entry, signature, version, report_id, report = signed
    with workspace.action(f"Approved {entry.name}, version {version}", signature.comment, who=signature.name):
        if _check(workspace, entry.id, signature.comment) != (entry, version):
            raise Refusal("The methods changed while this approval was being made. Approve it again.")
        approval = Approval(version, signature, report_id, *map(workspace.put_file, report))
        workspace.put(entry.id, replace(entry, approval=approval))


def retire(workspace: Workspace, id: str, manager: Login, reason: str) -> None:
    """Issued reports stand. No further one can be signed with this method."""
    user, reason = sign_in(workspace, manager, "manager"), reason_given(reason)
    with action_by(workspace, user, f"Retired the method {method_of(workspace, id).name}", reason):
        entry = workspace.get(MethodEntry, id)
        if entry is None or entry.retirement:
            raise Refusal("This method is retired already.")
        workspace.put(id, replace(entry, retirement=signature_of(user, "manager", id, reason)))
