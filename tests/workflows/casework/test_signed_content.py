import pytest
from msgspec.structs import replace

from epiage_desktop.domain.hashes import basis_hash, signed_hash
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.science.results import estimate
from epiage_desktop.science.results.results import RULES_VERSION
from epiage_desktop.workflows.casework import cases, signed_content, signoff
from epiage_desktop.workflows.importing.plates import load_plates, store_plates
from epiage_desktop.workflows.importing.sources import File
from epiage_desktop.workflows.methods import approval
from tests.workflows.conftest import ANALYST, ASSAY, FIFTY, FORTY, MANAGER, PLATE


@pytest.fixture
def signed(bench):
    case_id = bench.open("K1", bench.store(PLATE))
    bench.sign(case_id, "analyst", ANALYST)
    assert bench.step(case_id) == "reviewer"
    return case_id


def standing(bench, case_id):
    _, file, step, explanation = signoff.case_standing(bench.workspace, case_id)
    return file.signatures, step, explanation.removeprefix("Ready for the analyst to sign. ")


def test_a_signature_says_what_it_covers(bench, signed):
    file = bench.file(signed)
    [signature] = file.signatures
    assert signature.content.basis == basis_hash(file.basis)
    assert signature.content.rules == RULES_VERSION > 1  # release 0.1.0 had version 1
    assert signature.signed == signed_hash(signature.content)


def test_an_edit_voids_a_signature(bench, signed):
    bench.edit(signed, notes="A note")
    assert standing(bench, signed) == ((), "analyst", "An edit has voided the earlier signatures.")


def test_other_rules_void_a_signature_and_it_stays_on_record(bench, signed, monkeypatch):
    monkeypatch.setattr(signed_content, "RULES_VERSION", RULES_VERSION + 1)
    reason = "The earlier signatures are void: they were given under another version of EpiAge's checks."
    assert standing(bench, signed) == ((), "analyst", reason)
    assert len(cases.case_of(bench.workspace, signed).signatures) == 1


@pytest.mark.parametrize("change", [{"gaps": {}}, {"profile": ()}, {"means": {}}])
def test_another_probe_reference_voids_a_signature(bench, signed, monkeypatch, change):
    other = replace(signed_content.probe_reference(), **change)
    monkeypatch.setattr(signed_content, "probe_reference", lambda: other)
    reason = "The earlier signatures are void: they were given under another probe reference."
    assert standing(bench, signed) == ((), "analyst", reason)


def shift_ages(monkeypatch, years):
    predict = estimate.predict
    monkeypatch.setattr(estimate, "predict", lambda *arguments: predict(*arguments) + years)


def test_another_age_from_the_same_inputs_voids_a_signature(bench, signed, monkeypatch):
    shift_ages(monkeypatch, 0.01)
    reason = "The earlier signatures are void: the results are not those that were signed."
    assert standing(bench, signed) == ((), "analyst", reason)


def test_another_finding_from_the_same_inputs_voids_a_signature(bench, signed, monkeypatch):
    monkeypatch.setattr(estimate, "age_findings", lambda *_: [Finding("ok", "new", "A new note.")])
    assert bench.step(signed) == "analyst"


def test_a_newer_check_that_stops_a_signed_case_is_named(bench, signed, monkeypatch):
    monkeypatch.setattr(estimate, "age_findings", lambda *_: [Finding("review", "new", "A newer check.")])
    assert standing(bench, signed)[2].endswith("must be signed again: A newer check.")
    bench.edit(signed, notes="A note")
    assert standing(bench, signed)[2] == "Decide the open findings on “X” before signing."


def test_a_signed_case_that_is_stopped_by_its_method_blames_no_check(bench):
    withheld_with_a_flag = [("X", ((FORTY[0], "Check"), *FORTY[1:])), ("NTC", FIFTY)]
    case_id = bench.open("K1", bench.store(withheld_with_a_flag))
    bench.sign(case_id, "analyst", ANALYST)
    approval.retire(bench.workspace, bench.method.id, MANAGER, "Superseded")
    assert standing(bench, case_id)[2].endswith("a draft or retired.")


def test_another_processors_last_bits_do_not_void_a_signature(bench, signed, monkeypatch):
    shift_ages(monkeypatch, 1e-12)
    assert bench.step(signed) == "reviewer"


def test_a_case_is_signed_again_under_new_rules(bench, signed, monkeypatch):
    monkeypatch.setattr(signed_content, "RULES_VERSION", RULES_VERSION + 1)
    report = bench.issue(signed)
    assert [signature.content.rules for signature in report.signatures] == [RULES_VERSION + 1] * 2


def test_an_issued_report_keeps_its_signatures_under_new_rules(bench, monkeypatch):
    case_id = bench.open("K1", bench.store(PLATE))
    report = bench.issue(case_id)
    monkeypatch.setattr(signed_content, "RULES_VERSION", RULES_VERSION + 1)
    assert (bench.step(case_id), bench.file(case_id).signatures) == ("issued", report.signatures)


def test_a_failed_control_or_conversion_is_no_newer_check(bench):
    table = b"Sample,CpG1,CpG5,CpG7,Unconverted\nX,48.11,22.22,61.33,20\nNTC,33.17,11.28,44.39,\n"
    runs, _ = store_plates(bench.workspace, load_plates(bench.workspace, [File("run.csv", table)], "casework", ASSAY))
    file = bench.file(bench.open("K1", runs))
    withholding = [finding for finding in file.results[0].estimate.findings if finding.status == "withheld"]
    assert [finding.code.split()[0] for finding in withholding] == ["control", "conversion"]
    assert signed_content.newly_withheld(file) == []
