"""Signing, reviewing and issuing a case report."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from epiage_desktop.domain.casework.case import Case, IssuedReport
from epiage_desktop.domain.casework.case_file import CaseFile
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.lab.user import Login
from epiage_desktop.domain.quality.finding import SIMULATED
from epiage_desktop.reports.layout.document import Heading
from epiage_desktop.reports.layout.render import Rendered, render
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.casework.case_basis import case_file, outcome_bytes
from epiage_desktop.workflows.casework.cases import case_of
from epiage_desktop.workflows.casework.estimates import estimate_report
from epiage_desktop.workflows.lab.settings import lab_of, report_heading
from epiage_desktop.workflows.lab.users import action_by, sign_in, signature_of
from epiage_desktop.workflows.methods.exports import stored_report

Step = Literal["blocked", "analyst", "reviewer", "issue", "issued"]


class Prepared(NamedTuple):
    file: CaseFile
    heading: Heading
    report: Rendered


def _next_step(workspace: Workspace, case: Case, file: CaseFile) -> tuple[Step, str]:
    """What the case waits for, and that in words."""
    if case.closed:
        return "issued", f"Report {case.reports[-1].id} is issued. A correction needs an amendment."
    if cause := _obstacle(workspace, file):
        return "blocked", cause
    if not file.signatures:
        voided = " An edit has voided the earlier signatures." if case.signatures else ""
        return "analyst", f"Ready for the analyst to sign.{voided}"
    reviews, needed = len(file.signatures) - 1, lab_of(workspace).reviews
    if reviews < needed:
        return "reviewer", f"Signed by {file.signatures[0].name}. Ready for review {reviews + 1} of {needed}."
    return "issue", f"Reviewed by {listed(each.name for each in file.signatures[1:])}. Ready to issue."


def case_standing(workspace: Workspace, id: str) -> tuple[Case, CaseFile, Step, str]:
    case = case_of(workspace, id)
    file = case_file(workspace, case)
    return case, file, *_next_step(workspace, case, file)


def _obstacle(workspace: Workspace, file: CaseFile) -> str:
    if not file.entry or file.entry.state != "approved":
        return "A report can be signed only with an approved method, and this one is a draft or retired."
    if SIMULATED in file.stamps and not workspace.practice:
        return "SIMULATED results can be signed only in a practice workspace."
    if not file.results:
        return "None of this case's wells holds a sample."
    undecided = (
        f"“{result.sample.name}”"
        for result in file.results
        if result.estimate.status == "review" or any(each.code == "join" for each in result.estimate.findings)
    )
    if names := listed(undecided):
        return f"Decide the open findings on {names} before signing."
    lab = lab_of(workspace)
    if not (lab.name and lab.address):
        return "A report needs the lab's name and address. Enter them under Lab > Details and reports."
    return ""


def sign_case(
    workspace: Workspace, id: str, seen: str, role: Literal["analyst", "reviewer"], login: Login, comment: str = ""
) -> None:
    """`seen` is the hash of the basis that was on show, so that nobody signs what they have not seen."""
    user = sign_in(workspace, login, role)
    with action_by(workspace, user, f"Signed the case {case_of(workspace, id).details.reference} as {role}", comment):
        case, file, step, state = case_standing(workspace, id)
        if step != role:
            raise Refusal(f"The case does not await the {role}. {state}")
        if file.basis.hash != seen:
            raise Refusal("The case has changed since it was shown. Look at it again before you sign.")
        if any(signature.user == user.id for signature in file.signatures):
            raise Refusal(f"{user.name} has signed this case already. A review takes another person.")
        if role == "reviewer" and any(folded(each.who) == folded(user.name) for each in file.basis.decisions):
            raise Refusal(f"{user.name} made decisions in this case, so another person must review it.")
        workspace.put(id, replace(case, signatures=(*case.signatures, signature_of(user, role, seen, comment))))


def _ready(workspace: Workspace, id: str) -> tuple[Case, CaseFile]:
    case, file, step, state = case_standing(workspace, id)
    if step != "issue":
        raise Refusal(f"The report cannot be issued. {state}")
    return case, file


def prepare_report(workspace: Workspace, id: str) -> Prepared:
    """It writes nothing, so a child process can do it."""
    from epiage_desktop.reports.casework.case import case_document

    file = _ready(workspace, id)[1]
    heading = report_heading(workspace, "REP", *file.stamps)
    return Prepared(file, heading, render(case_document(file, heading, issued=True)))


def issue_report(workspace: Workspace, id: str, prepared: Prepared) -> IssuedReport:
    heading = prepared.heading
    with workspace.action(f"Issued the report {heading.id} of the case {prepared.file.basis.details.reference}"):
        case, file = _ready(workspace, id)
        if (file.basis.hash, file.signatures) != (prepared.file.basis.hash, prepared.file.signatures):
            raise Refusal("The case changed while its report was being made. Issue it again.")
        pdf, xlsx, outcome = map(workspace.put_file, (*prepared.report, outcome_bytes(file)))
        report = IssuedReport(
            heading.id, heading.issued, pdf, xlsx, outcome, file.signatures, heading.history_head, case.amendment
        )
        workspace.put(id, replace(case, signatures=(), amendment=None, reports=(*case.reports, report)))
    return report


def case_report(workspace: Workspace, id: str) -> Rendered:
    """The issued report, or else the case as it stands, stamped NOT ISSUED."""
    case = case_of(workspace, id)
    if case.closed:
        return stored_report(workspace, case.reports[-1].pdf, case.reports[-1].xlsx)
    return render(estimate_report(workspace, case_file(workspace, case)))
