"""The basis of a case's results: its own wells and the controls, and nothing of any other case."""

from collections.abc import Collection, Sequence

import msgspec
from msgspec.structs import replace

from epiage_desktop.domain.arrays.array import ArrayExtract
from epiage_desktop.domain.casework.case import Case, IssuedReport
from epiage_desktop.domain.casework.case_file import Basis, CaseFile
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.measurement.plate import Plate, Source, Well
from epiage_desktop.domain.quality.decision import Decision, WellId
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.science.quality.joining import place
from epiage_desktop.science.quality.samples import Rules, control_in, is_overruled, may_be_control
from epiage_desktop.science.results.results import array_well
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.casework.estimates import basis_of, build_case_file
from epiage_desktop.workflows.methods.methods import method_of
from epiage_desktop.workflows.review.decisions import decisions_on
from epiage_desktop.workflows.review.samples import plates_of

UNIDENTIFIED = "Unidentified blank"  # a name that `may_be_control` still doubts


def case_basis(workspace: Workspace, case: Case) -> Basis:
    basis = basis_of(workspace, method_of(workspace, case.details.method), case.details)
    by_run = case.details.wells_by_run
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
            others[each.id] = f"{each.well.where} of run {plate.id[:8]}, which is named like a control"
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
    return replace(build_case_file(workspace, basis), opened=case.opened, signatures=signatures)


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
