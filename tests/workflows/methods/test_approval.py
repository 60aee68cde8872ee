import pytest
from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.lab.lab import Acceptance
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.storage.method_file import method_bytes
from epiage_desktop.workflows.lab.settings import lab_of, save_lab, save_limits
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
from tests.plates import grid, saved
from tests.reading import sheets, text_of
from tests.workflows.conftest import ANALYST, CONTROLS, FORTY, MANAGER


def test_approval_needs_limits_a_manager_and_a_reason_for_few_donors(draft):
    workspace, method_id = draft.workspace, draft.method.id
    with pytest.raises(Refusal, match="control limits"):
        draft.approve(method_id, "A reason")
    with pytest.raises(Refusal, match="manager"):
        save_limits(workspace, Limits())
    save_limits(workspace, Limits(), MANAGER)
    with pytest.raises(Refusal, match="40 donors"):
        draft.approve(method_id)
    with pytest.raises(Refusal, match="managers"):
        approval.sign_approval(workspace, method_id, ANALYST, "A reason")
    draft.approve(method_id, "A reason")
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
    case_id = bench.open("K1", bench.store([("X", FORTY), *CONTROLS]))
    bench.issue(case_id)
    validation = validation_of(workspace, first.id)
    second = save_draft(workspace, replace(validation, settings=replace(validation.settings, procedure="calibrated")))
    bench.approve(second.id, "A reason")
    approval.retire(workspace, first.id, MANAGER, "Superseded")
    assert [(entry.state, entry.approval.version) for entry in methods(workspace)] == [("retired", 1), ("approved", 2)]
    assert (bench.file(case_id).entry.id, bench.file(case_id).stamps) == (first.id, ())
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


def imported(bench, tmp_path, **changes):
    (tmp_path / "m.json").write_bytes(method_bytes(replace(method_of(bench.workspace, bench.method.id), **changes)))
    return import_method(bench.workspace, tmp_path / "m.json")


def test_an_uninformative_method_cannot_be_approved(bench, tmp_path):
    with pytest.raises(Refusal, match=r"^This method does no better than guessing"):
        bench.approve(imported(bench, tmp_path, informative=False).id, "A reason")


def test_an_approved_method_is_not_approved_again(bench):
    with pytest.raises(Refusal, match="approved already"):
        bench.approve(bench.method.id, "A reason")


def test_a_dash_is_no_reason(bench, tmp_path):
    with pytest.raises(Refusal, match="record a reason"):
        bench.approve(imported(bench, tmp_path, name="Other").id, "-")


def test_each_shortfall_is_named(bench, tmp_path):
    demands = Acceptance(max_mad=0.5, min_coverage=101, max_bias=99, min_donors=40)
    save_lab(bench.workspace, replace(lab_of(bench.workspace), acceptance=demands), manager=MANAGER)
    assert approval.shortfalls(bench.workspace, imported(bench, tmp_path, name="Other")) == [
        "It fails the criterion “MAD, years: at most 0.5”.",
        "It fails the criterion “Donors inside their 95% interval, %: at least 101”.",
        "It was validated on 40 donors, fewer than 100.",
        "It was validated elsewhere, and not on this workspace's donors.",
    ]


def test_two_concurrent_approvals_cannot_share_a_version(bench, tmp_path):
    first = approval.sign_approval(bench.workspace, imported(bench, tmp_path, min_dna_ng=5.0).id, MANAGER, "A reason")
    second = approval.sign_approval(bench.workspace, imported(bench, tmp_path, min_dna_ng=6.0).id, MANAGER, "A reason")
    approval.approve(bench.workspace, first)
    with pytest.raises(Refusal, match="methods changed"):
        approval.approve(bench.workspace, second)


def test_a_draft_that_was_retired_meanwhile_is_not_approved(bench, tmp_path):
    entry = imported(bench, tmp_path, name="Other")
    signed = approval.sign_approval(bench.workspace, entry.id, MANAGER, "A reason")
    approval.retire(bench.workspace, entry.id, MANAGER, "Not needed")
    with pytest.raises(Refusal, match="retired already"):
        approval.approve(bench.workspace, signed)


def test_a_method_is_retired_once(bench):
    approval.retire(bench.workspace, bench.method.id, MANAGER, "Superseded")
    with pytest.raises(Refusal, match="retired already"):
        approval.retire(bench.workspace, bench.method.id, MANAGER, "Again")


def test_a_method_is_imported_once(bench, tmp_path):
    with pytest.raises(Refusal, match="here already"):
        imported(bench, tmp_path)
