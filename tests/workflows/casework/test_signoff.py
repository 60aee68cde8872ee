import pytest
from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import message
from epiage_desktop.domain.lab.lab import Lab
from epiage_desktop.domain.quality.control import Control
from epiage_desktop.workflows.casework import cases, signoff
from epiage_desktop.workflows.importing.plates import withdraw_plate
from epiage_desktop.workflows.lab.settings import lab_of, save_lab
from epiage_desktop.workflows.methods import approval
from epiage_desktop.workflows.review import decisions
from tests.reading import pages, sheets, text_of
from tests.workflows.conftest import ANALYST, CONTROLS, FIFTY, FORTY, MANAGER, OTHER, PLATE, REVIEWER


def test_a_draft_method_cannot_be_signed_and_says_so_on_every_page(draft):
    case_id = draft.open("K1", draft.store(PLATE))
    with pytest.raises(Refusal, match="approved method"):
        draft.sign(case_id, "analyst", ANALYST)
    assert all(
        "DRAFT" in page and "NOT ISSUED" in page for page in pages(signoff.case_report(draft.workspace, case_id).pdf)
    )


def test_review_blocks_sign_off_and_whoever_decided_cannot_review(bench):
    case_id = bench.open("K1", bench.store([("X", FORTY)]))
    assert "no controls" in str(bench.file(case_id).results[0].estimate.findings[0].text)
    assert bench.step(case_id) == "blocked"
    bench.workspace.signed_in = REVIEWER.name
    bench.accept(case_id)
    bench.sign(case_id, "analyst", ANALYST)
    for login in (ANALYST, REVIEWER):
        with pytest.raises(Refusal, match="another person"):
            bench.sign(case_id, "reviewer", login)
    bench.sign(case_id, "reviewer", OTHER)
    assert bench.step(case_id) == "issue"


def test_the_lab_sets_how_many_reviews_it_needs(bench):
    save_lab(bench.workspace, replace(lab_of(bench.workspace), reviews=2), manager=MANAGER)
    case_id = bench.open("K1", bench.store(PLATE))
    with pytest.raises(Refusal, match="review 2 of 2"):
        bench.issue(case_id)
    bench.sign(case_id, "reviewer", OTHER)
    assert bench.step(case_id) == "issue"


def test_any_edit_voids_the_signatures_even_if_it_is_undone(bench):
    workspace, case_id = bench.workspace, bench.open("K1", bench.store(PLATE))
    seen = bench.file(case_id)
    bench.sign(case_id, "analyst", ANALYST)
    bench.edit(case_id, notes="A note")
    bench.edit(case_id, notes="")
    assert bench.step(case_id) == "analyst"
    with pytest.raises(Refusal, match="changed since"):
        signoff.sign_case(workspace, case_id, seen, "analyst", ANALYST)
    bench.sign(case_id, "analyst", ANALYST)
    bench.sign(case_id, "reviewer", REVIEWER)
    prepared = signoff.prepare_report(workspace, case_id)
    decisions.decide(workspace, "exclude", bench.file(case_id).results[0].item.wells, "", "Second thoughts")
    with pytest.raises(Refusal, match="cannot be issued"):
        signoff.issue_report(workspace, case_id, prepared)


def test_an_issued_case_changes_only_by_an_amendment_that_names_its_report(bench):
    workspace, runs = bench.workspace, bench.store(PLATE)
    case_id = bench.open("K1", runs)
    first, item = bench.issue(case_id), bench.file(case_id).results[0].item
    for attempt in (
        lambda: bench.edit(case_id, notes="x"),
        lambda: decisions.decide(workspace, "exclude", item.wells, "", "x"),
    ):
        with pytest.raises(Refusal, match="Amend"):
            attempt()
    with pytest.raises(Refusal, match="A case uses"):
        withdraw_plate(workspace, runs[0], "Tidying")
    age = f"{bench.file(case_id).results[0].estimate.age:.1f}"
    assert f"estimated at {age} years" in text_of(signoff.case_report(workspace, case_id).pdf)
    cases.amend_case(workspace, case_id, "It is a mixture")
    bench.edit(case_id, items=(replace(item, single_source=False),))
    second, report = bench.issue(case_id), signoff.case_report(workspace, case_id)
    report_pages = pages(report.pdf)
    assert all(
        second.id in page and f"Page {number} of {len(report_pages)}" in page
        for number, page in enumerate(report_pages, 1)
    )
    assert f"replaces report {first.id}" in report_pages[0]
    assert "No age is given for X" in report_pages[0]
    assert ("estimated at" in " ".join(report_pages), "Recompute" in sheets(report.xlsx)) == (False, False)
    assert workspace.file(first.pdf)


def test_a_retired_method_cannot_be_signed(bench):
    case_id = bench.open("K1", bench.store(PLATE))
    approval.retire(bench.workspace, bench.method.id, MANAGER, "Superseded")
    with pytest.raises(Refusal, match="approved method"):
        bench.sign(case_id, "analyst", ANALYST)


def test_a_method_without_an_entry_cannot_be_signed(bench):
    case_id = bench.open("K1", bench.store(PLATE))
    with bench.workspace.action(message("lab.details-saved")):
        bench.workspace.remove(type(bench.method), bench.method.id)
    with pytest.raises(Refusal, match="approved method"):
        bench.sign(case_id, "analyst", ANALYST)


def test_simulated_results_cannot_be_signed_in_a_real_workspace(bench):
    case_id = bench.open("K1", bench.store(PLATE, name="SIMULATED plate.csv"))
    with pytest.raises(Refusal, match="only in a practice workspace"):
        bench.sign(case_id, "analyst", ANALYST)


def test_a_case_whose_only_well_is_a_control_cannot_be_signed(bench):
    case_id = bench.open("K1", bench.store(PLATE))
    wells = bench.file(case_id).results[0].item.wells
    decisions.decide(bench.workspace, "role", wells, "", "It is a control", control=Control("X", "positive"))
    with pytest.raises(Refusal, match="None of this case's wells holds a sample"):
        bench.sign(case_id, "analyst", ANALYST)


def test_a_name_in_two_runs_must_be_decided_before_signing(bench):
    case_id = bench.open("K1", [*bench.store(PLATE), *bench.store([("X", FIFTY), *CONTROLS])])
    assert bench.file(case_id).results[0].estimate.status == "withheld"
    with pytest.raises(Refusal, match="Decide the open findings on “X”"):
        bench.sign(case_id, "analyst", ANALYST)


@pytest.mark.parametrize("lab", [Lab("Test laboratory", ""), Lab("", "Test address")])
def test_signing_needs_the_labs_name_and_address(bench, lab):
    save_lab(bench.workspace, lab, manager=MANAGER)
    with pytest.raises(Refusal, match="name and address"):
        bench.sign(bench.open("K1", bench.store(PLATE)), "analyst", ANALYST)


def test_a_review_cannot_come_before_the_analysts_signature(bench):
    with pytest.raises(Refusal, match="does not await the reviewer"):
        bench.sign(bench.open("K1", bench.store(PLATE)), "reviewer", REVIEWER)


def test_a_second_analyst_cannot_stand_in_for_the_reviewer(bench):
    case_id = bench.open("K1", bench.store(PLATE))
    bench.sign(case_id, "analyst", ANALYST)
    with pytest.raises(Refusal, match="does not await the analyst"):
        bench.sign(case_id, "analyst", OTHER)


def test_nobody_reviews_a_case_that_they_signed(bench):
    case_id = bench.open("K1", bench.store(PLATE))
    bench.sign(case_id, "analyst", ANALYST)
    with pytest.raises(Refusal, match="has signed this case already"):
        bench.sign(case_id, "reviewer", ANALYST)


def test_the_analyst_may_sign_their_own_decisions(bench):
    case_id = bench.open("K1", bench.store([("X", FORTY)]))
    bench.workspace.signed_in = ANALYST.name
    bench.accept(case_id)
    bench.sign(case_id, "analyst", ANALYST)
    assert bench.step(case_id) == "reviewer"


def test_signing_takes_the_role(bench):
    with pytest.raises(Refusal, match="not one of this workspace's analysts"):
        bench.sign(bench.open("K1", bench.store(PLATE)), "analyst", MANAGER)


def test_an_unsigned_report_cannot_be_prepared(bench):
    with pytest.raises(Refusal, match="Ready for the analyst"):
        signoff.prepare_report(bench.workspace, bench.open("K1", bench.store(PLATE)))


def test_an_issued_case_cannot_be_signed_again(bench):
    case_id = bench.open("K1", bench.store(PLATE))
    report = bench.issue(case_id)
    with pytest.raises(Refusal, match=f"Report {report.id} is issued"):
        bench.sign(case_id, "analyst", OTHER)


def sign_and_prepare(bench, case_id):
    bench.sign(case_id, "analyst", ANALYST)
    bench.sign(case_id, "reviewer", REVIEWER)
    return signoff.prepare_report(bench.workspace, case_id)


def test_a_report_made_before_an_edit_is_not_issued_on_the_new_signatures(bench):
    case_id = bench.open("K1", bench.store(PLATE))
    stale = sign_and_prepare(bench, case_id)
    bench.edit(case_id, notes="A note")
    current = sign_and_prepare(bench, case_id)
    stale = stale._replace(file=replace(stale.file, signatures=current.file.signatures))
    with pytest.raises(Refusal, match="changed while its report was being made"):
        signoff.issue_report(bench.workspace, case_id, stale)


def test_a_report_made_before_a_further_review_is_not_issued(bench):
    case_id = bench.open("K1", bench.store(PLATE))
    stale = sign_and_prepare(bench, case_id)
    save_lab(bench.workspace, replace(lab_of(bench.workspace), reviews=2), manager=MANAGER)
    bench.sign(case_id, "reviewer", OTHER)
    with pytest.raises(Refusal, match="changed while its report was being made"):
        signoff.issue_report(bench.workspace, case_id, stale)


def test_two_windows_cannot_issue_one_report_twice(bench):
    case_id = bench.open("K1", bench.store(PLATE))
    first = sign_and_prepare(bench, case_id)
    second = signoff.prepare_report(bench.workspace, case_id)
    signoff.issue_report(bench.workspace, case_id, first)
    with pytest.raises(Refusal, match="cannot be issued"):
        signoff.issue_report(bench.workspace, case_id, second)
    assert [report.id for report in cases.case_of(bench.workspace, case_id).reports] == [first.heading.id]
