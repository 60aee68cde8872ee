import pytest
from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import message, quoted
from epiage_desktop.workflows.lab.erasure import erase_donor
from epiage_desktop.workflows.methods.methods import (
    save_draft,
    validation_of,
)
from epiage_desktop.workflows.review import decisions
from epiage_desktop.workflows.review.samples import stored_people
from tests.workflows.conftest import ASSAY, CONTROLS, FIFTY, FORTY, MANAGER


def test_an_erased_donor_leaves_no_trace_and_the_history_verifies(bench):
    workspace = bench.workspace
    case_id = bench.open("K1", bench.store([("X", FORTY), *CONTROLS]))
    bench.issue(case_id)
    with pytest.raises(Refusal, match="No donor"):
        erase_donor(workspace, "X", "donors", "Asked", MANAGER)
    erase_donor(workspace, "giver-07", "donors", "Giver-07 withdrew consent", MANAGER)
    assert b"giver-07" not in workspace.image().lower()
    assert workspace.verify() == []
    people = stored_people(workspace, "donors", ASSAY).samples
    assert (len(people), {person.status for person in people}) == (39, {"ok"})
    assert len(validation_of(workspace, bench.method.id).assessment.held_out) == 40
    assert bench.file(case_id).results[0].estimate.age is not None
    assert workspace.history()[-1].why == "Erased donor withdrew consent"


def test_erasure_finds_every_copy_and_spares_namesakes(bench):
    workspace = bench.workspace
    wells = [("D100_A1", FORTY), ("D100-2_A1", FIFTY), ("Zofia Lis_A1", (41.17, 15.28, 50.39))]
    bench.store(wells, "donors", "first.csv")
    bench.store([*wells, ("Other_A1", (44.17, 18.28, 55.39))], "donors", "second.csv")
    bench.store([("D100", (33.17, 11.28, 44.39))], "reference")
    for name in ("D100", "Zofia Lis"):
        erase_donor(workspace, name, "donors", "Withdrew", MANAGER)
    assert [person.name for person in stored_people(workspace, "donors", ASSAY).samples[40:]] == ["D100-2", "Other"]
    assert [person.name for person in stored_people(workspace, "reference", ASSAY).samples] == ["D100"]
    assert (b"Zofia" in workspace.image(), b"D100_A1" in workspace.image(), workspace.verify()) == (False, False, [])


def exclude(bench, name, reason):
    wells = stored_people(bench.workspace, "donors", ASSAY).quality.wells
    uses = [use for use in wells if use.sample == name]
    decisions.decide(bench.workspace, "exclude", [use.id for use in uses], decisions.about(uses), reason)


@pytest.mark.parametrize("name", ["7", "Al", "A4"])
def test_a_name_of_any_shape_is_erased_from_decisions_and_history(bench, name):
    bench.store([("Other_A1", FIFTY), (f"{name}_A1", FORTY), *CONTROLS], "donors", "more.csv")
    exclude(bench, name, "Failed in 7 of 7 sites")
    erase_donor(bench.workspace, name, "donors", "Withdrew", MANAGER)
    exclusion = bench.workspace.history()[-2]
    assert (str(exclusion.what), exclusion.why) == ("Excluded: “Erased donor”, A2", "Failed in 7 of 7 sites")


def test_erasure_takes_a_managers_passphrase(bench):
    with pytest.raises(Refusal, match="manager's passphrase"):
        erase_donor(bench.workspace, "Giver-07", "donors", "Withdrew")


def test_a_donor_whose_runs_were_kept_apart_is_erased_under_the_bare_name(bench):
    bench.store([("Li_A1", FORTY), *CONTROLS], "donors", "first.csv")
    bench.store([("Li_A1", FIFTY), *CONTROLS], "donors", "second.csv")
    uses = [use for use in stored_people(bench.workspace, "donors", ASSAY).quality.wells if use.sample == "Li"]
    decisions.decide(bench.workspace, "separate", [use.id for use in uses], decisions.about(uses), "Two people")
    name = stored_people(bench.workspace, "donors", ASSAY).samples[-1].name
    exclude(bench, name, "A poor well")
    with pytest.raises(Refusal, match="Leave the run out"):
        erase_donor(bench.workspace, name, "donors", "Withdrew", MANAGER)
    erase_donor(bench.workspace, "Li", "donors", "Withdrew", MANAGER)
    assert name.encode() not in bench.workspace.image()


def test_someone_whom_only_a_validations_note_names_is_erased(draft):
    validation = validation_of(draft.workspace, draft.method.id)
    note = message("note.with-names", note="Names with no array", names=quoted("Sven"))
    save_draft(draft.workspace, replace(validation, notes=(note,)))
    erase_donor(draft.workspace, "Sven", "arrays", "Withdrew", MANAGER)
    assert b"Sven" not in draft.workspace.image()
