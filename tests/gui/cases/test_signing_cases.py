import re

from msgspec.structs import replace

from epiage_desktop.gui.session.places import PageId
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.casework.cases import edit_case
from epiage_desktop.workflows.casework.recomputing import recompute
from epiage_desktop.workflows.lab.backups import verify
from tests.gui import labs
from tests.gui.analyst import coloured_cells, column
from tests.gui.labs import CASE_REFERENCE, SECRET, only_case
from tests.reading import text_of


def signers(analyst):
    return [signature.name for signature in only_case(analyst.workspace).file.signatures]


def test_the_analyst_signs_first(analyst):
    analyst.open(labs.ready_to_sign(), PageId.CASES)
    analyst.click("Sign as analyst")
    assert not analyst.fill("Sign", Analyst="First user", Passphrase=SECRET)
    assert signers(analyst) == ["First user"]
    assert analyst.button("Sign as reviewer").isEnabled()


def test_a_reviewer_who_has_not_signed_is_proposed(analyst):
    analyst.open(labs.ready_to_review(), PageId.CASES)
    analyst.click("Sign as reviewer")
    assert analyst.find("Reviewer").currentText() == "Second user"


def test_a_review_takes_another_person(analyst):
    analyst.open(labs.ready_to_review(), PageId.CASES)
    analyst.click("Sign as reviewer")
    assert "another person" in analyst.fill("Sign", Reviewer="First user", Passphrase=SECRET)
    assert not analyst.fill("Sign", Reviewer="Second user")
    assert signers(analyst) == ["First user", "Second user"]


def test_a_case_that_changed_behind_the_open_form_is_not_signed(analyst):
    path = analyst.open(labs.ready_to_sign(), PageId.CASES)
    analyst.click("Sign as analyst")
    with Workspace.open(path) as colleagues_view:
        case = only_case(colleagues_view).case
        edit_case(colleagues_view, case.id, case.revision, replace(case.details, level=90))
    assert "has changed since it was shown" in analyst.fill("Sign", Passphrase=SECRET)
    # By now the page behind has caught up, but the form still shows the sentences from before.
    assert "has changed since it was shown" in analyst.fill("Sign")
    assert only_case(analyst.workspace).case.signatures == ()

    analyst.close_dialogs()
    analyst.click("Sign as analyst")
    assert not analyst.fill("Sign", Passphrase=SECRET)
    assert signers(analyst) == ["First user"]


def test_the_issued_report_has_the_reference_and_the_ages_on_show(analyst):
    analyst.open(labs.ready_to_issue(), PageId.CASES)
    first_age = column(analyst.page.review.samples, "Age")[0]
    analyst.click("Issue the report")
    report = text_of(analyst.save_report("Save PDF", "report.pdf"))
    assert CASE_REFERENCE in report
    assert f"{first_age:.1f} years" in report
    assert coloured_cells(analyst.page.cases) == {("State", "issued", "good")}


def test_an_issued_case_takes_no_decision(analyst):
    analyst.open(labs.with_issued_report(), PageId.CASES)
    assert not analyst.button("Exclude").isEnabled()


def test_an_amended_report_replaces_the_first_and_both_are_disclosed(analyst, tmp_path):
    path = analyst.open(labs.with_issued_report(), PageId.CASES)
    analyst.click("Report")
    first_id = re.search(r"REP-[0-9]+-[0-9A-F]+", text_of(analyst.save_report("Save PDF", "first.pdf")))[0]
    analyst.click("Amend")
    assert not analyst.fill("Amend", Reason="The customer was missing", Passphrase=SECRET)
    analyst.click("Edit")
    assert not analyst.fill("Save", Customer="Test customer")
    analyst.click("Sign as analyst")
    assert not analyst.fill("Sign", Analyst="First user", Passphrase=SECRET)
    analyst.click("Sign as reviewer")
    assert not analyst.fill("Sign", Reviewer="Second user", Passphrase=SECRET)
    analyst.click("Issue the report")
    assert f"replaces report {first_id}" in text_of(analyst.save_report("Save PDF", "second.pdf"))

    analyst.click("Disclose")
    analyst.click("Save", tmp_path / "bundle.zip")
    recomputed = recompute(tmp_path / "bundle.zip")
    assert (len(recomputed.files), recomputed.differences) == (2, [])
    assert verify(path)[0] == []


def test_a_disclosed_bundle_is_recomputed_in_the_window(analyst, tmp_path):
    analyst.open(labs.with_issued_report(), PageId.CASES)
    analyst.click("Disclose")
    analyst.click("Save", tmp_path / "bundle.zip")
    analyst.menu("Recompute a disclosure bundle…", tmp_path / "bundle.zip")
    assert "as it was reported" in analyst.dialog().banner.text()
