"""Signing, reviewing and issuing a case report."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from epiage_desktop.domain.casework.case import Case, IssuedReport
from epiage_desktop.domain.casework.case_file import CaseFile, Result
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import message, quoted
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.hashes import signed_hash
from epiage_desktop.domain.lab.user import ROLE_NAMES, Login, User
from epiage_desktop.reports.layout.document import Heading
from epiage_desktop.reports.layout.render import Rendered, render
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.casework.case_files import case_file, outcome_bytes
from epiage_desktop.workflows.casework.cases import case_of
from epiage_desktop.workflows.casework.estimates import estimate_report
from epiage_desktop.workflows.casework.signed_content import signed_basis, signed_before_check, why_it_lapsed
from epiage_desktop.workflows.lab.reports import report_heading, stored_report
from epiage_desktop.workflows.lab.settings import lab_of
from epiage_desktop.workflows.lab.users import sign_in, signature_of

Step = Literal["blocked", "analyst", "reviewer", "issue", "issued"]
Signer = Literal["analyst", "reviewer"]


class CaseStanding(NamedTuple):
    case: Case
    file: CaseFile
    step: Step  # what the case waits for
    explanation: str


class PreparedReport(NamedTuple):
    file: CaseFile
    heading: Heading
    rendered: Rendered


def case_standing(workspace: Workspace, case_id: str) -> CaseStanding:
    case = case_of(workspace, case_id)
    file = case_file(workspace, case)
    step, explanation = _next_step(workspace, case, file)
    return CaseStanding(case, file, step, explanation)


def _next_step(workspace: Workspace, case: Case, file: CaseFile) -> tuple[Step, str]:
    if case.closed:
        return "issued", f"Report {case.reports[-1].id} is issued. A correction needs an amendment."
    if obstacle := _obstacle_to_signing(workspace, file):
        return "blocked", f"{obstacle} {_findings_since_signing(case, file)}".strip()
    if not file.signatures:
        if case.signatures:
            return (
                "analyst",
                f"Ready for the analyst to sign. {why_it_lapsed(case.signatures[-1], file)}",
            )
        return "analyst", "Ready for the analyst to sign."
    analyst, *reviewers = file.signatures
    reviews_needed = lab_of(workspace).reviews
    if len(reviewers) < reviews_needed:
        return "reviewer", f"Signed by {analyst.name}. Ready for review {len(reviewers) + 1} of {reviews_needed}."
    return "issue", f"Reviewed by {listed(reviewer.name for reviewer in reviewers)}. Ready to issue."


def _obstacle_to_signing(workspace: Workspace, file: CaseFile) -> str:
    if not file.entry or file.entry.state != "approved":
        return "A report can be signed only with an approved method, and this one is a draft or retired."
    if SIMULATED in file.stamps and not workspace.practice:
        return "SIMULATED results can be signed only in a practice workspace."
    if not file.results:
        return "None of this case's wells holds a sample."
    undecided = [quoted(result.sample.name) for result in file.results if _awaits_a_decision(result)]
    if undecided:
        return f"Decide the open findings on {listed(undecided)} before signing."
    lab = lab_of(workspace)
    if not lab.name or not lab.address:
        return "A report needs the lab's name and address. Enter them under Lab > Details and reports."
    return ""


def _findings_since_signing(case: Case, file: CaseFile) -> str:
    """Nobody can sign an item in review. So if these very inputs were signed, the check that put it there is new."""
    if not any(signed_basis(signature) == file.signed_content.basis for signature in case.signatures):
        return ""
    open_findings = []
    for result in file.results:
        if result.estimate.status == "review":
            open_findings += [finding for finding in result.estimate.findings if finding.status == "review"]
    return signed_before_check(open_findings) if open_findings else ""


def _awaits_a_decision(result: Result) -> bool:
    """A withheld item can be reported as such, unless it is withheld only until someone says how its runs join."""
    if result.estimate.status == "review":
        return True
    return any(finding.code == "join" for finding in result.estimate.findings)


def sign_case(
    workspace: Workspace, case_id: str, seen: CaseFile, role: Signer, login: Login, comment: str = ""
) -> None:
    """`seen` is what was on show, so that nobody signs what they have not seen."""
    user = sign_in(workspace, login, role)
    what = message("case.signed", reference=case_of(workspace, case_id).details.reference, role=ROLE_NAMES[role])
    with workspace.action(what, comment, who=user.name):
        case, file, step, explanation = case_standing(workspace, case_id)
        if step != role:
            raise Refusal(f"The case does not await the {role}. {explanation}")
        if file.content != seen.content:
            raise Refusal("The case has changed since it was shown. Look at it again before you sign.")
        _check_independence(user, role, file)
        content = file.signed_content
        signature = replace(signature_of(user, role, signed_hash(content), comment), content=content)
        workspace.put(case_id, replace(case, signatures=(*case.signatures, signature)))


def _check_independence(user: User, role: Signer, file: CaseFile) -> None:
    if any(signature.user == user.id for signature in file.signatures):
        raise Refusal(f"{user.name} has signed this case already. A review takes another person.")
    deciders = {folded(decision.who) for decision in file.basis.decisions}
    if role == "reviewer" and folded(user.name) in deciders:
        raise Refusal(f"{user.name} made decisions in this case, so another person must review it.")


def _ready_to_issue(workspace: Workspace, case_id: str) -> CaseStanding:
    standing = case_standing(workspace, case_id)
    if standing.step != "issue":
        raise Refusal(f"The report cannot be issued. {standing.explanation}")
    return standing


def prepare_report(workspace: Workspace, case_id: str) -> PreparedReport:
    """It writes nothing, so a child process can do it."""
    from epiage_desktop.reports.casework.case import case_document

    file = _ready_to_issue(workspace, case_id).file
    heading = report_heading(workspace, "REP", *file.stamps)
    return PreparedReport(file, heading, render(case_document(file, heading, issued=True)))


def issue_report(workspace: Workspace, case_id: str, prepared: PreparedReport) -> IssuedReport:
    heading = prepared.heading
    with workspace.action(message("case.issued", report=heading.id, reference=prepared.file.basis.details.reference)):
        case, file, _, _ = _ready_to_issue(workspace, case_id)
        if file.content != prepared.file.content or file.signatures != prepared.file.signatures:
            raise Refusal("The case changed while its report was being made. Issue it again.")
        report = IssuedReport(
            id=heading.id,
            issued=heading.issued,
            pdf=workspace.put_file(prepared.rendered.pdf),
            xlsx=workspace.put_file(prepared.rendered.xlsx),
            outcome=workspace.put_file(outcome_bytes(file)),
            signatures=file.signatures,
            history_head=heading.history_head,
            amendment=case.amendment,
        )
        workspace.put(case_id, replace(case, signatures=(), amendment=None, reports=(*case.reports, report)))
    return report


def case_report(workspace: Workspace, case_id: str) -> Rendered:
    """The issued report, or else the case as it stands, stamped NOT ISSUED."""
    case = case_of(workspace, case_id)
    if case.closed:
        report = case.reports[-1]
        return stored_report(workspace, report.pdf, report.xlsx)
    return render(estimate_report(workspace, case_file(workspace, case)))
