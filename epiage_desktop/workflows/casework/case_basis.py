"""The basis of a case's results: its own wells and the controls, and nothing of any other case."""

from msgspec.structs import replace

from epiage_desktop.domain.casework.case import Case, Details
from epiage_desktop.domain.casework.case_file import Basis
from epiage_desktop.domain.common.messages import Text, listing, message, quoted, sentence
from epiage_desktop.domain.common.rewriting import Rewriter
from epiage_desktop.domain.quality.decision import Decision, WellId
from epiage_desktop.science.platforms.seam import CasePart
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.casework.estimates import basis_of
from epiage_desktop.workflows.lab.settings import limits_of
from epiage_desktop.workflows.methods.methods import method_of
from epiage_desktop.workflows.platforms.choice import steps_for
from epiage_desktop.workflows.review.decisions import decisions_on


def case_basis(workspace: Workspace, case: Case) -> Basis:
    details = case.details
    method = method_of(workspace, details.method)
    steps = steps_for(method.platform)
    run_ids = list(details.wells_by_run)
    decisions = decisions_on(workspace, run_ids)
    whole_runs = steps.stored_runs(workspace, method, run_ids)
    part = steps.case_part(whole_runs, details.wells, decisions, limits_of(workspace))
    well_names = _names_of_visible_wells(details, part)
    own_decisions = [
        _as_the_case_sees_it(decision, well_names, part)
        for decision in decisions
        if not well_names.keys().isdisjoint(decision.wells)
    ]
    return replace(
        basis_of(workspace, method, details, part.runs),
        revision=case.revision,
        amendment=case.amendment,
        decisions=tuple(own_decisions),
        taken_out=_runs_taken_out(case),
    )


def _names_of_visible_wells(details: Details, part: CasePart) -> dict[WellId, Text]:
    """The wells whose decisions concern the case, each as the case may call it."""
    names: dict[WellId, Text] = {well: message("about.a-control") for well in part.controls}
    for item in details.items:
        names |= dict.fromkeys(item.wells, quoted(item.sample))
    return names | part.overruled


def _as_the_case_sees_it(decision: Decision, well_names: dict[WellId, Text], part: CasePart) -> Decision:
    """A decision's words may name a shared file, or the wells of another case."""
    wells = tuple(well for well in decision.wells if well in well_names)
    about = decision.about
    if wells != decision.wells or any(well in part.overruled for well in wells):
        about = listing(well_names[well] for well in wells)
    if isinstance(decision.about, str):
        about = sentence(about)  # a format-1 decision stays a sentence, or the signatures on it would lapse
    return replace(decision, wells=wells, about=_FileNameHider(part.file_names).rewrite(about))


class _FileNameHider(Rewriter):
    def __init__(self, stand_ins: dict[str, str]) -> None:
        self._stand_ins = stand_ins

    def rewrite_text(self, text: str) -> str:
        for file_name, stand_in in self._stand_ins.items():
            text = text.replace(file_name, stand_in)
        return text


def _runs_taken_out(case: Case) -> dict[str, tuple[str, ...]]:
    """By item, the runs whose wells it once had and now lacks."""
    earlier_wells = {item.sample: set(item.wells) for item in case.earlier_items}
    taken_out = {}
    for item in case.details.items:
        lost_wells = earlier_wells.get(item.sample, set()) - set(item.wells)
        if lost_wells:
            taken_out[item.sample] = tuple(sorted({well.plate for well in lost_wells}))
    return taken_out
