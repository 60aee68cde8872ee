"""Opening and editing a case, and the basis of its results: its own wells and the controls, and nothing else."""

import os
from collections.abc import Collection, Iterable, Sequence
from datetime import date

import msgspec
from msgspec.structs import replace

from epiage_desktop.domain.array import ArrayExtract
from epiage_desktop.domain.case import Amendment, Case, Claim, Details, IssuedReport, Item, Reference
from epiage_desktop.domain.case_file import Basis, CaseFile
from epiage_desktop.domain.decision import Decision, WellId, digest
from epiage_desktop.domain.errors import Refusal
from epiage_desktop.domain.limits import Limits
from epiage_desktop.domain.method import LEVELS, Method
from epiage_desktop.domain.names import folded
from epiage_desktop.domain.plate import Plate, Source, Well
from epiage_desktop.domain.run import ARRAYS, RunEntry
from epiage_desktop.domain.wording import listed
from epiage_desktop.reports.document import Table, columns
from epiage_desktop.science.controls import where
from epiage_desktop.science.joining import place
from epiage_desktop.science.samples import Rules, control_in, is_overruled, may_be_control
from epiage_desktop.storage.workspace import Workspace, now
from epiage_desktop.workflows.decisions import decisions_on, reason_given
from epiage_desktop.workflows.estimates import basis_of, filed
from epiage_desktop.workflows.lab import limits_of
from epiage_desktop.workflows.methods import method_of
from epiage_desktop.workflows.results import array_well
from epiage_desktop.workflows.samples import plates_of

UNIDENTIFIED = "Unidentified blank"  # a name that `may_be_control` still doubts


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
    items: list[Item] = []
    for run in run_ids:
        if extract := workspace.get(ArrayExtract, run):
            items += [
                Item(each.name, tissue=each.facts.get("tissue", ""), wells=(array_well(run, each.name),))
                for each in extract.samples
            ]
            continue
        rules = Rules(limits=limits_of(workspace))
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


def _runs(details: Details) -> dict[str, list[WellId]]:
    by_run: dict[str, list[WellId]] = {}
    for well in (well for item in details.items for well in item.wells):
        by_run.setdefault(well.plate, []).append(well)
    return by_run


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
    by_run = _runs(details)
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
    for id in _runs(before).keys() - by_run.keys():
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


def case_basis(workspace: Workspace, case: Case) -> Basis:
    basis = basis_of(workspace, method_of(workspace, case.details.method), case.details)
    by_run = _runs(case.details)
    decisions = decisions_on(workspace, by_run)
    plates, arrays, file_names = [], {}, {}
    kept = {well: "" for wells in by_run.values() for well in wells}  # with the words for a well that is not its own
    for id, wells in by_run.items():
        if basis.clock and (extract := workspace.get(ArrayExtract, id)):
            arrays[id] = _own_arrays(id, extract, wells)
        else:
            [whole] = plates_of(workspace, [id])
            plate, others = _own_wells(whole, wells, decisions, basis.limits)
            plates.append(plate)
            kept |= others
            file_names[whole.source.name] = plate.source.name
    names = {well: item.sample for item in case.details.items for well in item.wells}
    own = (_own_part(decision, kept, names, file_names) for decision in decisions)
    earlier = {item.sample: item.wells for item in case.earlier_items}
    gone = {item.sample: set(earlier.get(item.sample, ())) - set(item.wells) for item in case.details.items}
    return replace(
        basis,
        revision=case.revision,
        amendment=case.amendment,
        plates=tuple(plates),
        arrays=arrays,
        decisions=tuple(each for each in own if each.wells),
        taken_out={name: tuple(sorted({well.plate for well in wells})) for name, wells in gone.items() if wells},
    )


def _own_part(
    decision: Decision, kept: dict[WellId, str], names: dict[WellId, str], file_names: dict[str, str]
) -> Decision:
    """A decision as this case may see it: its words may name a shared file, or the wells of another case."""
    wells, about = tuple(well for well in decision.wells if well in kept), decision.about
    if wells != decision.wells or any(map(kept.get, wells)):
        about = listed(kept[well] or (f"“{names[well]}”" if well in names else "a control") for well in wells)
    for name, shown in file_names.items():
        about = about.replace(name, shown)
    return replace(decision, wells=wells, about=about)


def _unnamed(source: Source, run: str) -> Source:
    """A shared file's name may list the other cases."""
    return Source(f"run {run[:8]}", source.sha256)


def _own_arrays(id: str, extract: ArrayExtract, own: Collection[WellId]) -> ArrayExtract:
    names = {sample.name for sample in extract.samples if array_well(id, sample.name) in own}
    if len(names) == len(extract.samples):
        return extract
    cut = extract.only(names)
    return replace(cut, file=replace(cut.file, source=_unnamed(cut.file.source, id)))


def _own_wells(
    plate: Plate, own: Collection[WellId], decisions: Sequence[Decision], limits: Limits
) -> tuple[Plate, dict[WellId, str]]:
    """The plate as this case may see it, and the other wells whose decisions concern the case."""
    rules, wells, others = Rules(limits=limits), [], {}
    for each in place([plate], decisions):
        if each.id in own:
            wells.append(each.well)
        elif control_in(each, rules):
            wells.append(replace(each.well, note=""))
            others[each.id] = ""
        elif is_overruled(each, rules):
            others[each.id] = f"{where(each.well)} of run {plate.id[:8]}, which is named like a control"
        elif may_be_control(each, rules):  # it puts the plate in doubt, but may be a person in another case
            reading = next(reading for reading in each.well.readings if reading.site)
            masked = (replace(reading, percent=0.0, quality="unknown", warning=""),)
            wells.append(Well(each.well.row, UNIDENTIFIED, masked, each.well.place))
    if len(own) + list(others.values()).count("") == len(plate.wells):
        return plate, others
    source = _unnamed(plate.source, plate.id)
    return replace(plate, wells=tuple(wells), source=source, run_name="", whole_file=False), others


def case_file(workspace: Workspace, case: Case) -> CaseFile:
    """As it was signed, once the report is issued; otherwise as it stands now."""
    if case.closed:
        return issued_file(workspace, case.reports[-1])
    basis = case_basis(workspace, case)
    signed = basis.hash
    signatures = tuple(signature for signature in case.signatures if signature.signed == signed)
    return replace(filed(workspace, basis), opened=case.opened, signatures=signatures)


def outcome_bytes(file: CaseFile) -> bytes:
    """Less the method, which the workspace holds once for all its cases."""
    content = msgspec.to_builtins(file)
    del content["basis"]["method"]
    return msgspec.json.encode(content)


def issued_file(workspace: Workspace, report: IssuedReport) -> CaseFile:
    if not (data := workspace.file(report.outcome)):
        raise Refusal("The signed results are missing from the workspace. Verify the workspace.")
    content = msgspec.json.decode(data)
    content["basis"]["method"] = method_of(workspace, content["basis"]["details"]["method"])
    return msgspec.convert(content, CaseFile)
