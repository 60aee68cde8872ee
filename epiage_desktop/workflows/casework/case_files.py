"""A case's results: as they stand, or as they were issued."""

import msgspec
from msgspec.structs import replace

from epiage_desktop.domain.casework.case import Case, IssuedReport
from epiage_desktop.domain.casework.case_file import CaseFile
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.casework.case_basis import case_basis
from epiage_desktop.workflows.casework.estimates import build_case_file
from epiage_desktop.workflows.casework.signed_content import content_to_sign, signatures_that_count
from epiage_desktop.workflows.methods.methods import method_of


def case_file(workspace: Workspace, case: Case) -> CaseFile:
    """As it was signed, once the report is issued; otherwise as it stands now."""
    if case.closed:
        return issued_file(workspace, case.reports[-1])
    file = build_case_file(workspace, case_basis(workspace, case))
    file = replace(file, opened=case.opened, content=content_to_sign(file))
    return replace(file, signatures=signatures_that_count(case.signatures, file))


def outcome_bytes(file: CaseFile) -> bytes:
    """Less the method, which the workspace holds once for all its cases."""
    outcome = msgspec.to_builtins(file)
    del outcome["basis"]["method"]
    return msgspec.json.encode(outcome)


def issued_file(workspace: Workspace, report: IssuedReport) -> CaseFile:
    data = workspace.file(report.outcome)
    if not data:
        raise Refusal("The signed results are missing from the workspace. Verify the workspace.")
    outcome = msgspec.json.decode(data)
    outcome["basis"]["method"] = method_of(workspace, outcome["basis"]["details"]["method"])
    return msgspec.convert(outcome, CaseFile)
