"""Opening, editing and amending a case."""

import os
from collections.abc import Iterable, Sequence
from datetime import date

from msgspec.structs import replace

from epiage_desktop.domain.arrays.array import ArrayExtract
from epiage_desktop.domain.casework.case import Amendment, Case, Claim, Details, Item, Reference
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.measurement.run import ARRAYS, RunEntry
from epiage_desktop.domain.method.method import LEVELS, Method
from epiage_desktop.domain.quality.decision import WellId, digest
from epiage_desktop.reports.layout.document import Table, columns
from epiage_desktop.science.quality.joining import place
from epiage_desktop.science.quality.samples import Rules, control_in
from epiage_desktop.science.results.results import array_well
from epiage_desktop.storage.workspace import Workspace, now
from epiage_desktop.workflows.lab.settings import limits_of
from epiage_desktop.workflows.methods.methods import method_of
from epiage_desktop.workflows.review.decisions import decisions_on, reason_given
from epiage_desktop.workflows.review.samples import plates_of


def cases(workspace: Workspace) -> list[Case]:
    """Newest first."""
    return list(workspace.all(Case).values())[::-1]


def case_list(workspace: Workspace) -> tuple[list[str], Table]:
    """The ids, and all that a search looks through."""
    found, rows = cases(workspace), []
    for case in found:
        details = case.details
        items = ", ".join([f"{item.sample} {item.description}".strip() for item in details.items])
        reports = " ".join([report.id for report in case.reports])
        rows.append((details.reference, case.state, case.opened[:10], details.customer, items, details.notes, reports))
    heads = columns("Case", "State", "Opened", "Customer", "Items", "Notes", "Reports")
    return [case.id for case in found], Table("Cases", heads, rows)


def case_of(workspace: Workspace, id: str) -> Case:
    if case := workspace.get(Case, id):
        return case
    raise Refusal("This workspace does not hold that case.")


def assay_of_runs(method: Method) -> str:
    """What the runs that this method can use are listed under."""
    return ARRAYS if method.clock else method.assay.name


def free_items(workspace: Workspace, run_ids: Sequence[str]) -> list[Item]:
    """The samples of these runs that no case has yet, each as its file describes it."""
    taken = {well for run in run_ids for well in _claims(workspace, run)}
    rules = Rules(limits=limits_of(workspace))
    items: list[Item] = []
    for run in run_ids:
        if extract := workspace.get(ArrayExtract, run):
            items += [
                Item(each.name, tissue=each.facts.get("tissue", ""), wells=(array_well(run, each.name),))
                for each in extract.samples
            ]
            continue
        for each in place(plates_of(workspace, [run]), decisions_on(workspace, [run])):
            if not control_in(each, rules):
                well = each.well
                items.append(Item(each.name, "", well.tissue, well.dna_ng, well.single_source, wells=(each.id,)))
    return merged(item for item in items if item.wells[0] not in taken)


def merged(items: Iterable[Item]) -> list[Item]:
    """One item for each name, with all its wells."""
    by_name: dict[str, Item] = {}
    for item in items:
        first = by_name.setdefault(item.sample, item)
        by_name[item.sample] = replace(first, wells=tuple(dict.fromkeys(first.wells + item.wells)))
    return list(by_name.values())


def _claims(workspace: Workspace, run: str) -> dict[WellId, str]:
    """The case of each well that has one."""
    claims = workspace.all(Claim, f"{run}/").values()
    return {WellId(run, well): claim.case for claim in claims for well in claim.wells}


def open_case(workspace: Workspace, details: Details) -> str:
    case = Case(os.urandom(8).hex(), now(), details)
    with workspace.action(f"Opened the case {details.reference}"):
        _store(workspace, case, Details("", details.method))
    return case.id


def edit_case(workspace: Workspace, id: str, revision: int, details: Details) -> str:
    """`revision` is the one that the analyst saw. Any change voids the signatures."""
    with workspace.action(f"Edited the case {details.reference}"):
        case = case_of(workspace, id)
        if case.closed:
            raise Refusal("The report of this case is issued. Amend the case first.")
        if case.revision != revision:
            raise Refusal("Someone else has edited this case meanwhile. Close this form, and look at it again.")
        if details != case.details:
            ever = tuple(merged((*case.earlier_items, *case.details.items)))
            _store(workspace, replace(case, details=details, revision=revision + 1, earlier_items=ever), case.details)
    return id


def amend_case(workspace: Workspace, id: str, reason: str) -> None:
    """Opens an issued case again. Its next report names the one that it replaces."""
    with workspace.action(f"Began to amend the case {case_of(workspace, id).details.reference}", reason):
        case = case_of(workspace, id)
        if not case.closed:
            raise Refusal("Only a case with an issued report needs an amendment. Edit this one as it is.")
        amendment = Amendment(case.reports[-1].id, case.reports[-1].issued, reason_given(reason))
        workspace.put(id, replace(case, amendment=amendment, revision=case.revision + 1))


def _store(workspace: Workspace, case: Case, before: Details) -> None:
    details = case.details
    _check(details)
    method = method_of(workspace, details.method)
    if method.clock and (twice := [item.sample for item in details.items if len(item.wells) > 1]):
        raise Refusal(f"“{twice[0]}” names two arrays, which may be two people. An item is one array.")
    key, old_key = (digest(folded(each.reference)) for each in (details, before))
    if key != old_key:
        if workspace.get(Reference, key):
            raise Refusal(f"There is a case {details.reference} already. Add the items to that one.")
        workspace.put(key, Reference(case.id))
        if before.reference:
            workspace.remove(Reference, old_key)
    by_run = details.wells_by_run
    for id, wells in by_run.items():
        run = workspace.get(RunEntry, id)
        if run is None or (run.use, run.assay) != ("casework", assay_of_runs(method)):
            raise Refusal(f"The method needs casework runs of the assay {assay_of_runs(method)}.")
        for item in details.items:
            day = max(item.collected, item.received)
            if run.run_date and day > run.run_date and any(well.plate == id for well in item.wells):
                raise Refusal(f"“{item.sample}” is dated {day}, but its run was made earlier, on {run.run_date}.")
        claims = _claims(workspace, id)
        if other := next((claims[well] for well in wells if claims.get(well, case.id) != case.id), None):
            raise Refusal(f"One of these samples belongs to the case {case_of(workspace, other).details.reference}.")
        workspace.put(f"{id}/{case.id}", Claim(case.id, tuple(well.well for well in wells)))
    for id in before.wells_by_run.keys() - by_run.keys():
        workspace.remove(Claim, f"{id}/{case.id}")
    workspace.put(case.id, case)


def _check(details: Details) -> None:
    if not details.reference.strip():
        raise Refusal("A case needs its reference.")
    if not details.items:
        raise Refusal("Tick at least one sample as an item of this case.")
    if details.level not in LEVELS:
        raise Refusal("Intervals are validated at 80, 90 and 95%.")
    for item in details.items:
        if not item.tissue.strip():
            raise Refusal(f"State the tissue of “{item.sample}”. In a case it is never assumed.")
        for day in filter(None, (item.collected, item.received)):
            try:
                is_sound = date.fromisoformat(day).isoformat() == day and day <= now()
            except ValueError:
                is_sound = False
            if not is_sound:
                raise Refusal(f"“{day}” is not a past date written as year-month-day, such as 2026-11-30.")
        if item.received and item.collected > item.received:
            raise Refusal(f"“{item.sample}” cannot have been received before it was collected.")
