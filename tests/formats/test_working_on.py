"""A lab goes on working in the workspace that release 0.1.0 wrote."""

import io
import json
import zipfile

import pytest
from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.record import FORMAT
from epiage_desktop.domain.measurement.plate import Source
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.science.results import estimate
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.arrays.reading import read_arrays, store_extracts
from epiage_desktop.workflows.casework import cases, signoff
from epiage_desktop.workflows.casework.disclosure import disclose
from epiage_desktop.workflows.casework.recomputing import recompute
from epiage_desktop.workflows.lab.backups import back_up, open_workspace, restore
from epiage_desktop.workflows.lab.erasure import erase_donor
from epiage_desktop.workflows.methods import approval
from epiage_desktop.workflows.methods.exports import method_report
from epiage_desktop.workflows.methods.methods import methods
from epiage_desktop.workflows.review.decisions import accept
from tests.formats.conftest import CASES, EXPECTED, FOLDER, format_of, login
from tests.reading import sheets, text_of

RELEASED_BYTES = (FOLDER / EXPECTED["workspace"]).read_bytes()


def sign(workspace, case_id, role, who):
    signoff.sign_case(workspace, case_id, signoff.case_standing(workspace, case_id).file, role, login(who))


def issue(workspace, case_id):
    return signoff.issue_report(workspace, case_id, signoff.prepare_report(workspace, case_id))


def bundle_format(bundle):
    with zipfile.ZipFile(io.BytesIO(bundle)) as archive:
        return json.loads(archive.read("case.json"))["format"]


def test_opening_and_reading_change_nothing(released_path):
    with open_workspace(released_path) as workspace:
        steps = [signoff.case_standing(workspace, case.id).step for case in cases.cases(workspace)]
    assert len(steps) == len(CASES)
    assert released_path.read_bytes() == RELEASED_BYTES
    assert list(released_path.parent.iterdir()) == [released_path]


def test_verifying_changes_nothing(released_path, epiage):
    assert epiage("verify", released_path, "--head", EXPECTED["history head"]).status == 0
    assert released_path.read_bytes() == RELEASED_BYTES


def test_a_backup_keeps_the_format_and_changes_nothing(released):
    assert format_of(back_up(released)) == 1
    assert released.path.read_bytes() == RELEASED_BYTES


def test_restoring_leaves_the_backup_as_it_was(released_path):
    with Workspace.open(restore(released_path, released_path.parent)) as restored:
        assert restored.verify() == []
        assert len(cases.cases(restored)) == len(CASES)
    assert released_path.read_bytes() == RELEASED_BYTES


def test_the_first_write_raises_the_format(released):
    assert format_of(released.path) == 1
    cases.amend_case(released, CASES["issued plate"]["id"], "A new question")
    assert format_of(released.path) == FORMAT == 2
    assert released.verify() == []


def test_a_refused_action_leaves_the_format(released):
    with pytest.raises(Refusal, match="Give a reason"):
        cases.amend_case(released, CASES["issued plate"]["id"], "")
    assert released.path.read_bytes() == RELEASED_BYTES


@pytest.mark.parametrize("platform", ["plate", "array"])
def test_a_pending_signature_is_joined_by_a_new_review_and_issued(released, platform, tmp_path):
    case = CASES[f"pending {platform}, analyst"]
    sign(released, case["id"], "reviewer", "reviewer")
    report = issue(released, case["id"])
    assert [signature.role for signature in report.signatures] == ["analyst", "reviewer"]
    assert report.signatures[0].signed == case["basis hash"]
    bundle = disclose(released, case["id"])[0]
    (tmp_path / "case.zip").write_bytes(bundle)
    assert bundle_format(bundle) == 2
    assert recompute(tmp_path / "case.zip").differences == []


@pytest.mark.parametrize("platform", ["plate", "array"])
def test_a_case_that_was_signed_and_reviewed_is_issued_with_its_ages(released, platform):
    case = CASES[f"pending {platform}, reviewed"]
    issue(released, case["id"])
    text = text_of(signoff.case_report(released, case["id"]).pdf)
    assert f"estimated at {case['results'][0]['age']:.1f} years" in text


def test_an_edit_voids_a_format_1_signature(released):
    case = cases.case_of(released, CASES["pending plate, analyst"]["id"])
    cases.edit_case(released, case.id, case.revision, replace(case.details, notes="Another note"))
    assert signoff.case_standing(released, case.id).file.signatures == ()


def test_an_issued_case_is_amended(released):
    case = CASES["issued array"]
    cases.amend_case(released, case["id"], "A new question")
    sign(released, case["id"], "analyst", "analyst")
    sign(released, case["id"], "reviewer", "reviewer")
    assert issue(released, case["id"]).amendment.replaces == case["reports"][0]["id"]


def test_the_bundle_of_a_case_that_is_all_format_1_stays_format_1(released):
    assert bundle_format(disclose(released, CASES["amended"]["id"])[0]) == 1


def test_a_format_1_draft_is_frozen_without_the_names_in_its_sentences(released):
    draft = next(entry for entry in methods(released) if entry.name == "SIMULATED published")
    assert "SIM-Absent-1" in text_of(method_report(released, draft).pdf)
    approval.approve(released, approval.sign_approval(released, draft.id, login("manager"), "A small set"))
    report = method_report(released, next(entry for entry in methods(released) if entry.id == draft.id))
    content = text_of(report.pdf) + str(sheets(report.xlsx))
    assert "2 names with an age but no measurements." in content
    assert "SIM-Absent" not in content
    assert "SIM-D" not in content


def test_a_donor_is_erased_from_format_1_sentences(released):
    assert b"SIM-D11" in released.image()
    erase_donor(released, "SIM-D11", "donors", "Withdrew", login("manager"))
    assert b"SIM-D11" not in released.image()
    assert released.verify() == []


def test_a_donor_named_by_a_number_is_erased_where_it_is_a_name_and_nowhere_else(released):
    def history():
        return " ".join(f"{entry.what} {entry.why}" for entry in released.history())

    plain_numbers = history().count(" 12 ") - history().lower().count("donor 12 ")
    assert "“12”" in history()
    erase_donor(released, "12", "donors", "Withdrew", login("manager"))
    assert "“12”" not in history()
    assert history().count(" 12 ") == plain_numbers > 0


def test_erasure_leaves_pending_signatures_and_approvals(released):
    erase_donor(released, "SIM-D11", "donors", "Withdrew", login("manager"))
    steps = {name: signoff.case_standing(released, case["id"]).step for name, case in CASES.items()}
    assert steps == {name: case["next step"] for name, case in CASES.items()}


def test_a_newer_check_stops_a_signed_case_which_says_so_and_is_signed_again(released, monkeypatch):
    monkeypatch.setattr(estimate, "age_findings", lambda *_: [Finding("review", "new", "A newer check.")])
    case_id = CASES["pending array, reviewed"]["id"]
    case, file, step, explanation = signoff.case_standing(released, case_id)
    assert (step, len(case.signatures)) == ("blocked", 2)
    assert explanation.endswith("signed before EpiAge had this check, and must be signed again: A newer check.")
    for result in file.results:
        if result.estimate.status == "review":
            accept(released, result.sample, result.estimate.findings[-1:], result.evidence, "Looked at it")
    assert signoff.case_standing(released, case_id).step == "analyst"


def test_a_newer_check_that_withholds_voids_format_1_signatures_until_the_case_is_signed_again(released, monkeypatch):
    monkeypatch.setattr(estimate, "sample_findings", lambda *_: [Finding("withheld", "new", "A newer check.")])
    case_id = CASES["pending plate, reviewed"]["id"]
    case, file, step, explanation = signoff.case_standing(released, case_id)
    assert (step, file.signatures, len(case.signatures)) == ("analyst", (), 2)
    assert explanation.endswith("signed before EpiAge had this check, and must be signed again: A newer check.")
    sign(released, case_id, "analyst", "analyst")
    assert signoff.case_standing(released, case_id).step == "reviewer"


def test_an_array_file_whose_facts_are_now_read_differently_is_still_the_same_run(released):
    name = "SIMULATED arrays shared.csv"
    [extract] = read_arrays(released, [FOLDER / name], hashed=True)
    with_ages = replace(extract, samples=tuple(replace(sample, age=40.0) for sample in extract.samples))
    run_id = EXPECTED["input files"][name]["run id"]
    assert store_extracts(released, [with_ages]) == [run_id]
    other_file = replace(with_ages, file=replace(extract.file, source=Source(name, "another hash")))
    other_betas = replace(with_ages, samples=with_ages.samples[::-1])
    other_clocks = replace(with_ages, clocks=extract.clocks[:1])
    for other in (other_file, other_betas, other_clocks):
        assert store_extracts(released, [other]) != [run_id]
