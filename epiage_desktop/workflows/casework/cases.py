"""Listing, opening, editing and amending cases."""

import os

from msgspec.structs import replace

from epiage_desktop.domain.casework.case import Amendment, Case, Claim, Details, Reference
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import message
from epiage_desktop.domain.hashes import reference_key
from epiage_desktop.reports.layout.document import Column, Table, columns, status_column
from epiage_desktop.storage.workspace import Workspace, now
from epiage_desktop.workflows.casework.case_checks import check_details
from epiage_desktop.workflows.casework.items import cases_by_well, merge_items
from epiage_desktop.workflows.lab.history import required_reason


def cases(workspace: Workspace) -> list[Case]:
    """Newest first."""
    return list(reversed(workspace.all(Case).values()))


def case_list(workspace: Workspace) -> tuple[list[str], Table]:
    """The ids, and all that a search looks through."""
    case_ids = []
    rows = []
    for case in cases(workspace):
        details = case.details
        day_opened = case.opened[:10]
        items = ", ".join([f"{item.sample} {item.description}".strip() for item in details.items])
        reports = " ".join([report.id for report in case.reports])
        case_ids.append(case.id)
        rows.append((details.reference, case.state, day_opened, details.customer, items, details.notes, reports))
    headings = [Column("Case"), status_column("State"), *columns("Opened", "Customer", "Items", "Notes", "Reports")]
    return case_ids, Table("Cases", headings, rows)


def case_of(workspace: Workspace, case_id: str) -> Case:
    if case := workspace.get(Case, case_id):
        return case
    raise Refusal("This workspace does not hold that case.")


def open_case(workspace: Workspace, details: Details) -> str:
    """Gives the new case's id."""
    case = Case(id=os.urandom(8).hex(), opened=now(), details=details)
    with workspace.action(message("case.opened", reference=details.reference)):
        _store(workspace, case, before=None)
    return case.id


def edit_case(workspace: Workspace, case_id: str, revision: int, details: Details) -> str:
    """`revision` is the one that the analyst saw. Any change voids the signatures."""
    with workspace.action(message("case.edited", reference=details.reference)):
        case = case_of(workspace, case_id)
        if case.closed:
            raise Refusal("The report of this case is issued. Amend the case first.")
        if case.revision != revision:
            raise Refusal("Someone else has edited this case meanwhile. Close this form, and look at it again.")
        if details != case.details:
            earlier_items = tuple(merge_items((*case.earlier_items, *case.details.items)))
            edited = replace(case, details=details, revision=revision + 1, earlier_items=earlier_items)
            _store(workspace, edited, before=case.details)
    return case_id


def amend_case(workspace: Workspace, case_id: str, reason: str) -> None:
    """Opens an issued case again. Its next report names the one that it replaces."""
    what = message("case.amendment-begun", reference=case_of(workspace, case_id).details.reference)
    with workspace.action(what, reason):
        case = case_of(workspace, case_id)
        if not case.closed:
            raise Refusal("Only a case with an issued report needs an amendment. Edit this one as it is.")
        replaced = case.reports[-1]
        amendment = Amendment(replaces=replaced.id, issued=replaced.issued, reason=required_reason(reason))
        workspace.put(case_id, replace(case, amendment=amendment, revision=case.revision + 1))


def _store(workspace: Workspace, case: Case, before: Details | None) -> None:
    check_details(workspace, case.details)
    _claim_reference(workspace, case, before)
    _claim_wells(workspace, case, before)
    workspace.put(case.id, case)


def _claim_reference(workspace: Workspace, case: Case, before: Details | None) -> None:
    key = reference_key(case.details.reference)
    if before and reference_key(before.reference) == key:
        return
    if workspace.get(Reference, key):
        raise Refusal(f"There is a case {case.details.reference} already. Add the items to that one.")
    workspace.put(key, Reference(case.id))
    if before:
        workspace.remove(Reference, reference_key(before.reference))


def _claim_wells(workspace: Workspace, case: Case, before: Details | None) -> None:
    wells_by_run = case.details.wells_by_run
    for run_id, wells in wells_by_run.items():
        owners = cases_by_well(workspace, run_id)
        for well in wells:
            owner = owners.get(well, case.id)
            if owner != case.id:
                other_reference = case_of(workspace, owner).details.reference
                raise Refusal(f"One of these samples belongs to the case {other_reference}.")
        workspace.put(f"{run_id}/{case.id}", Claim(case.id, tuple(well.well for well in wells)))
    if before:
        for run_id in before.wells_by_run.keys() - wells_by_run.keys():
            workspace.remove(Claim, f"{run_id}/{case.id}")
