import pytest
from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.lab.user import Login
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.storage.method_file import method_bytes
from epiage_desktop.workflows.lab import users
from epiage_desktop.workflows.lab.erasure import erase_donor
from epiage_desktop.workflows.lab.settings import save_limits
from epiage_desktop.workflows.methods import approval
from epiage_desktop.workflows.methods.exports import method_report
from epiage_desktop.workflows.methods.methods import (
    export_notice,
    import_method,
    method_of,
    methods,
    save_draft,
    validation_of,
)
from epiage_desktop.workflows.review.samples import stored_people
from tests.plates import grid, saved
from tests.reading import sheets, text_of
from tests.workflows.conftest import ANALYST, ASSAY, CONTROLS, FIFTY, FORTY, MANAGER


def test_approval_needs_limits_a_manager_and_a_reason_for_few_donors(draft):
    workspace, id = draft.workspace, draft.method.id
    with pytest.raises(Refusal, match="control limits"):
        draft.approve(id, "A reason")
    with pytest.raises(Refusal, match="manager"):
        save_limits(workspace, Limits())
    save_limits(workspace, Limits(), MANAGER)
    with pytest.raises(Refusal, match="40 donors"):
        draft.approve(id)
    with pytest.raises(Refusal, match="managers"):
        approval.sign_approval(workspace, id, ANALYST, "A reason")
    draft.approve(id, "A reason")
    assert (draft.method.state, draft.method.approval.version) == ("approved", 1)


def test_the_frozen_report_never_changes_and_names_no_donor(bench):
    report = method_report(bench.workspace, bench.method)
    assert report == method_report(bench.workspace, bench.method)
    content = text_of(report.pdf) + str(sheets(report.xlsx))
    assert ("Giver" in content, "DRAFT" in content, "Donor 40" in content, "A small test set" in content) == (
        False,
        False,
        True,
        True,
    )


def test_a_change_is_a_new_version_and_old_cases_keep_theirs(bench):
    workspace, first = bench.workspace, bench.method
    id = bench.open("K1", bench.store([("X", FORTY), *CONTROLS]))
    bench.issue(id)
    validation = validation_of(workspace, first.id)
    second = save_draft(workspace, replace(validation, settings=replace(validation.settings, procedure="calibrated")))
    bench.approve(second.id, "A reason")
    approval.retire(workspace, first.id, MANAGER, "Superseded")
    assert [(each.state, each.approval.version) for each in methods(workspace)] == [("retired", 1), ("approved", 2)]
    assert (bench.file(id).entry.id, bench.file(id).stamps) == (first.id, ())
    assert bench.step(bench.open("K2", bench.store([("Y", FORTY), *CONTROLS]))) == "blocked"
    assert "carries donors' measurements" in export_notice(method_of(workspace, second.id))
    assert "holds no" in export_notice(method_of(workspace, first.id))


def test_a_simulated_method_cannot_be_approved_for_real(bench, tmp_path):
    (tmp_path / "m.json").write_bytes(
        method_bytes(replace(method_of(bench.workspace, bench.method.id), simulated=True))
    )
    with pytest.raises(Refusal, match="practice workspace"):
        bench.approve(import_method(bench.workspace, tmp_path / "m.json").id, "A reason")


def test_only_the_workspace_can_say_that_a_method_is_approved(bench, epiage, tmp_path):
    method, plate, path = (tmp_path / name for name in ("m.json", "p.csv", "lab.epiage"))
    method.write_bytes(method_bytes(method_of(bench.workspace, bench.method.id)))
    plate.write_bytes(saved(grid([("X", FORTY), *CONTROLS])))
    bench.workspace.copy_to(path)
    [alone] = epiage("estimate", "--method", method, plate).rows
    [known] = epiage("estimate", "--method", method, plate, "--workspace", path).rows
    assert ("DRAFT" in alone["notes"], "DRAFT" in known["notes"], known["age"]) == (True, False, alone["age"])
    assert (alone["status"], known["status"]) == ("ok", "review")  # in casework, the DNA input must be known


def test_nobody_can_invent_a_reviewer_or_take_anothers_passphrase(draft):
    workspace, new = draft.workspace, Login("Newcomer", "several words")
    for attempt in (
        lambda: users.add_user(workspace, new, ["reviewer"]),
        lambda: users.add_user(workspace, new, ["reviewer"], ANALYST),
        lambda: users.change_user(workspace, Login(MANAGER.name, "my own words"), ["manager"], ANALYST),
        lambda: users.change_user(workspace, ANALYST, ["manager"], ANALYST),
        lambda: users.change_user(workspace, MANAGER, [], MANAGER),
    ):
        with pytest.raises(Refusal, match="manager"):
            attempt()
    users.change_user(workspace, changed := Login(ANALYST.name, "other plain words"), ["analyst", "reviewer"], ANALYST)
    assert users.sign_in(workspace, changed).name == ANALYST.name
    assert b"other plain words" not in workspace.image()


def test_an_erased_donor_leaves_no_trace_and_the_history_verifies(bench):
    workspace = bench.workspace
    id = bench.open("K1", bench.store([("X", FORTY), *CONTROLS]))
    bench.issue(id)
    with pytest.raises(Refusal, match="No donor"):
        erase_donor(workspace, "X", "donors", "Asked", MANAGER)
    erase_donor(workspace, "giver-07", "donors", "Giver-07 withdrew consent", MANAGER)
    assert b"giver-07" not in workspace.image().lower()
    assert workspace.verify() == []
    people = stored_people(workspace, "donors", ASSAY).samples
    assert (len(people), {each.status for each in people}) == (39, {"ok"})
    assert len(validation_of(workspace, bench.method.id).assessment.held_out) == 40
    assert bench.file(id).results[0].estimate.age is not None
    assert workspace.history()[-1].why == "Erased donor withdrew consent"


def test_erasure_finds_every_copy_and_spares_namesakes(bench):
    workspace = bench.workspace
    wells = [("D100_A1", FORTY), ("D100-2_A1", FIFTY), ("Zofia Lis_A1", (41.17, 15.28, 50.39))]
    bench.store(wells, "donors", "first.csv")
    bench.store([*wells, ("Other_A1", (44.17, 18.28, 55.39))], "donors", "second.csv")
    bench.store([("D100", (33.17, 11.28, 44.39))], "reference")
    for name in ("D100", "Zofia Lis"):
        erase_donor(workspace, name, "donors", "Withdrew", MANAGER)
    assert [each.name for each in stored_people(workspace, "donors", ASSAY).samples[40:]] == ["D100-2", "Other"]
    assert [each.name for each in stored_people(workspace, "reference", ASSAY).samples] == ["D100"]
    assert (b"Zofia" in workspace.image(), b"D100_A1" in workspace.image(), workspace.verify()) == (False, False, [])
