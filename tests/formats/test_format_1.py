"""What release 0.1.0 stored opens whole, with the same ids, signatures, approvals and ages."""

import pytest

from epiage_desktop.domain.hashes import basis_hash, clock_hash, method_hash, sha256
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.domain.quality.decision import Decision
from epiage_desktop.domain.quality.sample import Replicate, Sample
from epiage_desktop.science.results.estimate import estimate
from epiage_desktop.storage.method_file import method_bytes, read_method
from epiage_desktop.workflows.arrays.clocks import clocks
from epiage_desktop.workflows.arrays.reading import by_run_id, read_arrays
from epiage_desktop.workflows.casework.signoff import case_standing
from epiage_desktop.workflows.importing.assays import assay_named
from epiage_desktop.workflows.importing.plates import load_plates
from epiage_desktop.workflows.importing.runs import run_entries
from epiage_desktop.workflows.lab.history import history_table
from epiage_desktop.workflows.lab.reports import stored_report
from epiage_desktop.workflows.lab.users import sign_in, users
from epiage_desktop.workflows.methods.exports import method_report
from epiage_desktop.workflows.methods.methods import method_of, methods
from epiage_desktop.workflows.review.samples import stored_people
from tests.formats.conftest import CASES, EXPECTED, FOLDER, login
from tests.formats.stored_types import stored_types

ASSAY = "SIMULATED three sites"


def same_ages(expected):
    return pytest.approx([expected["age"], expected["lower"], expected["upper"]], abs=1e-6)


def test_every_kind_of_record_opens(released):
    types = stored_types()
    counts = {kind: len(released.all(types[kind])) for kind in EXPECTED["current records by kind"]}
    assert counts == EXPECTED["current records by kind"]


def test_the_history_verifies_to_the_same_head(released):
    assert released.verify() == []
    assert released.head() == EXPECTED["history head"]


def test_stored_sentences_show_as_they_are(released):
    shown = [(step, who, what, why) for step, _, who, what, why, _ in reversed(history_table(released).rows)]
    assert shown == [(row["action"], row["who"], row["what"], row["why"]) for row in EXPECTED["history"]]
    about = {decision.id: decision.about for decision in released.all(Decision).values()}
    assert about == {decision["id"]: decision["about"] for decision in EXPECTED["decisions"]}


def test_users_keep_their_roles_and_passphrases(released):
    assert {user.name: list(user.roles) for user in users(released)} == EXPECTED["users"]
    assert sign_in(released, login("manager"), "manager").name == "SIMULATED manager"


def test_methods_keep_their_ids_and_states(released):
    held = [(method_hash(method_of(released, entry.id)), entry.label, entry.state) for entry in methods(released)]
    assert held == [(method["id"], method["label"], method["state"]) for method in EXPECTED["methods"]]


def test_approvals_keep_their_signatures_and_frozen_reports(released):
    approvals = {method["id"]: method["approval"] for method in EXPECTED["methods"] if method["approval"]}
    entries = [entry for entry in methods(released) if entry.approval]
    assert len(entries) == len(approvals) == 3
    for entry in entries:
        expected = approvals[entry.id]
        report = method_report(released, entry)
        assert (sha256(report.pdf), sha256(report.xlsx)) == (expected["pdf sha256"], expected["xlsx sha256"])
        assert {name: getattr(entry.approval.signature, name) for name in expected["signature"]} == expected[
            "signature"
        ]


def test_clocks_keep_their_hashes(released):
    assert {clock.name: clock_hash(clock) for clock in clocks(released)} == EXPECTED["clock digests"]


def test_donors_keep_their_standing_and_the_erased_one_stays_away(released):
    donors = stored_people(released, "donors", assay_named(released, ASSAY))
    assert {donor.name: donor.status for donor in donors.samples} == EXPECTED["donors"]["status of those who remain"]
    assert [str(note) for note in donors.notes] == EXPECTED["donors"]["notes"]


def test_runs_keep_their_ids(released):
    assert {run.file: run.id for run in run_entries(released)} == EXPECTED["run ids by file"]


def test_a_plate_that_is_read_again_is_the_same_run(released):
    name = "SIMULATED case plate.csv"
    expected = EXPECTED["input files"][name]
    profile = Profile(id_pattern=expected["id pattern"], tissue=expected["tissue"])
    [plate] = load_plates(released, [FOLDER / name], "casework", assay_named(released, ASSAY), profile).plates
    assert plate.id == expected["run id"]


@pytest.mark.parametrize("name", ["SIMULATED arrays shared.csv", "SIMULATED arrays faulty.csv"])
def test_arrays_that_are_read_again_are_the_same_run(released, name):
    assert list(by_run_id(read_arrays(released, [FOLDER / name]))) == [EXPECTED["input files"][name]["run id"]]


@pytest.mark.parametrize("name", CASES)
def test_a_case_keeps_its_basis_its_signatures_and_its_next_step(released, name):
    expected = CASES[name]
    case, file, step, explanation = case_standing(released, expected["id"])
    assert basis_hash(file.basis) == expected["basis hash"]
    assert [(signature.name, signature.role, signature.signed) for signature in file.signatures] == [
        (signature["name"], signature["role"], signature["signed"]) for signature in expected["signatures that count"]
    ]
    assert (case.state, step, explanation) == (expected["state"], expected["next step"], expected["next step in words"])


@pytest.mark.parametrize("name", CASES)
def test_a_case_keeps_its_ages_and_findings(released, name):
    results = case_standing(released, CASES[name]["id"]).file.results
    for result, expected in zip(results, CASES[name]["results"], strict=True):
        estimate = result.estimate
        assert (estimate.sample, estimate.status) == (expected["sample"], expected["status"])
        assert [estimate.age, estimate.lower, estimate.upper] == same_ages(expected)
        assert [(finding.code, str(finding.text)) for finding in estimate.findings] == [
            (finding["code"], finding["text"]) for finding in expected["findings"]
        ]


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if case["reports"]])
def test_issued_reports_are_unchanged(released, name):
    reports = case_standing(released, CASES[name]["id"]).case.reports
    for report, expected in zip(reports, CASES[name]["reports"], strict=True):
        files = stored_report(released, report.pdf, report.xlsx)
        assert report.id == expected["id"]
        assert (sha256(files.pdf), sha256(files.xlsx)) == (expected["pdf sha256"], expected["xlsx sha256"])


@pytest.mark.parametrize("name", EXPECTED["method files"])
def test_a_method_file_keeps_its_id_and_gives_the_same_age(name):
    expected = EXPECTED["method files"][name]
    given = expected["given"]
    method = read_method(FOLDER / name)
    wells = (Replicate("1", "1", given["means"]),)
    result = estimate(method, Sample("X", given["means"], wells, tissue=given["tissue"], dna_ng=given["dna_ng"]))
    assert method_hash(method) == expected["id"]
    assert result.status == expected["status"]
    assert [result.age, result.lower, result.upper] == same_ages(expected)


@pytest.mark.parametrize("name", EXPECTED["method files"])
def test_a_method_file_is_written_again_byte_for_byte(name):
    assert method_bytes(read_method(FOLDER / name)) == (FOLDER / name).read_bytes()


@pytest.mark.parametrize("name", EXPECTED["bundles"])
def test_a_bundle_recomputes_as_it_did(epiage, name):
    outcome = epiage("recompute", FOLDER / name)
    assert outcome.status == 0
    assert outcome.out == EXPECTED["bundles"][name]["recompute stdout"]
    assert outcome.err.startswith(EXPECTED["bundles"][name]["recompute stderr"])
