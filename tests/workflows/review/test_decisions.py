import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.rewriting import Rewriter
from epiage_desktop.domain.hashes import sample_fingerprint
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.workflows.importing.assays import default_assay
from epiage_desktop.workflows.importing.plates import load_plates
from epiage_desktop.workflows.importing.sources import File
from epiage_desktop.workflows.review.decisions import about, accept, decide, decide_rerun, decisions_on, undo
from epiage_desktop.workflows.review.samples import imported_samples, samples_of
from tests.plates import grid, near, saved
from tests.workflows.conftest import ASSAY, CONTROLS, FIFTY, FORTY

CHECKED = [("X_A1", ((47.1, "Check"), *near(2)[1:])), ("X_B1", near(0))]
RERUN = [("X_A1", near(0))], [("X_A1", near(2))]


def reviewed(workspace, *plates):
    files = [File(f"run{number}.csv", saved(grid(rows))) for number, rows in enumerate(plates)]
    assay = default_assay(workspace)
    loaded = load_plates(workspace, files, "casework", assay, Profile(id_pattern="{sample}_{pcr}{run}"))
    return samples_of(workspace, loaded.plates, assay)


def accept_check(workspace):
    [sample] = reviewed(workspace, CHECKED).samples
    assert (sample.status, sample.means["CpG1"]) == ("review", pytest.approx(46.1))
    accept(workspace, sample, sample.findings, "", "Looked at the pyrogram")
    return reviewed(workspace, CHECKED).quality.decisions[0]


def test_accepting_a_finding_ends_the_review(workspace):
    acceptance = accept_check(workspace)
    assert reviewed(workspace, CHECKED).samples[0].status == "ok"
    assert str(acceptance.about) == "“X”: Check at CpG1 in A1."
    assert str(workspace.history()[-1].what) == "Accepted findings on “X”"


def test_new_data_needs_a_new_look(workspace):
    accept_check(workspace)
    assert reviewed(workspace, CHECKED, [("X_C1", near(1))]).samples[0].status == "review"


def test_a_finding_on_the_result_is_bound_to_the_results_evidence(workspace):
    [sample] = reviewed(workspace, CHECKED).samples
    accept(workspace, sample, [*sample.findings, Finding("review", "far", "Far.")], "the result's", "Looked")
    decisions = reviewed(workspace, CHECKED).quality.decisions
    assert [decision.evidence for decision in decisions] == [sample_fingerprint(sample), "the result's"]


@pytest.mark.parametrize("statuses", [(), ("withheld",), ("ok",), ("review", "withheld")])
def test_only_findings_in_review_can_be_accepted(workspace, statuses):
    [sample] = reviewed(workspace, CHECKED).samples
    with pytest.raises(Refusal, match="Only a finding in review can be accepted"):
        accept(workspace, sample, [Finding(status, status, "Text.") for status in statuses], "", "Looked")


def test_undoing_an_acceptance_brings_the_review_back(workspace):
    undo(workspace, accept_check(workspace), "Too hasty")
    assert reviewed(workspace, CHECKED).samples[0].status == "review"
    assert str(workspace.history()[-1].what) == "Undid a decision: Accepted: “X”: Check at CpG1 in A1."


@pytest.mark.parametrize("index", [0, 1], ids=["undone", "undoing"])
def test_only_a_decision_in_force_can_be_undone(workspace, index):
    undo(workspace, accept_check(workspace), "Too hasty")
    with pytest.raises(Refusal, match="not in force"):
        undo(workspace, reviewed(workspace, CHECKED).quality.decisions[index], "Again")


def test_excluding_a_value_takes_it_out_of_the_mean(workspace):
    use = reviewed(workspace, CHECKED).quality.wells[0]
    decide(workspace, "exclude", [use.id], about([use], ["CpG1"]), "Low peak", ["CpG1"])
    [sample] = reviewed(workspace, CHECKED).samples
    assert (sample.status, sample.means["CpG1"], sample.means["CpG2"]) == ("ok", 45.1, pytest.approx(30.6))
    assert str(workspace.history()[-1].what) == "Excluded: “X”, CpG1 of A1"


def test_the_samples_that_a_decision_is_about_are_marked_as_people(workspace):
    class Eraser(Rewriter):
        def rewrite_name(self, name):
            return "erased"

    assert str(Eraser().rewrite(about(reviewed(workspace, CHECKED).quality.wells))) == "“erased”, A1 and A2"


def test_a_decision_needs_a_reason(workspace):
    with pytest.raises(Refusal, match="reason"):
        decide(workspace, "exclude", [reviewed(workspace, CHECKED).quality.wells[0].id], "", " ")


def test_a_decision_needs_wells(workspace):
    with pytest.raises(Refusal, match="Select the wells"):
        decide(workspace, "exclude", [], "", "Low peak")


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        ("replace", [(47.1, 1)]),
        ("join", [(46.1, 1)]),
        ("join-as-pcr", [(46.1, 2)]),
        ("separate", [(45.1, 1), (47.1, 1)]),
    ],
)
def test_a_rerun_is_treated_as_the_analyst_decides(workspace, action, expected):
    before = reviewed(workspace, *RERUN)
    assert before.samples[0].status == "withheld"
    decide_rerun(workspace, action, [before.quality.wells], before.quality.plates[1].plate, "Run again")
    after = reviewed(workspace, *RERUN).samples
    means_and_pcrs = [
        (round(sample.means["CpG1"], 6), len({well.pcr for well in sample.replicates})) for sample in after
    ]
    assert means_and_pcrs == expected
    assert {sample.status for sample in after} == {"ok"}
    assert str(workspace.history()[-1].what).endswith(": 1 sample")


def test_a_sample_in_one_run_has_no_rerun_and_stops_the_whole_decision(workspace):
    quality = reviewed(workspace, *RERUN).quality
    with pytest.raises(Refusal, match="“X” has no such re-run"):
        decide_rerun(workspace, "join", [quality.wells, quality.wells[:1]], "", "Run again")
    assert reviewed(workspace, *RERUN).quality.decisions == ()


def test_a_sample_cannot_be_replaced_by_a_run_that_it_is_not_in(workspace):
    with pytest.raises(Refusal, match="“X” has no such re-run"):
        decide_rerun(workspace, "replace", [reviewed(workspace, *RERUN).quality.wells], "another run", "Run again")


@pytest.mark.parametrize(("issued", "excluded"), [(False, "X"), (True, "Y")])
def test_wells_of_an_open_case_or_of_no_case_can_be_decided_on(bench, issued, excluded):
    runs, wells = plate_with_case_on_x(bench, issued)
    decide(bench.workspace, "exclude", [wells[excluded]], "", "Low peak")
    assert [decision.wells for decision in decisions_on(bench.workspace, runs)] == [(wells[excluded],)]


def test_wells_of_an_issued_case_cannot_be_decided_on(bench):
    _, wells = plate_with_case_on_x(bench, issued=True)
    with pytest.raises(Refusal, match="The report of case C-1 is issued"):
        decide(bench.workspace, "exclude", [wells["Y"], wells["X"]], "", "Low peak")


def plate_with_case_on_x(bench, issued):
    runs = bench.store([("X_A1", FORTY), ("Y_A1", FIFTY), *CONTROLS])
    case = bench.open("C-1", runs, "X")
    if issued:
        bench.issue(case)
    uses = imported_samples(bench.workspace, "casework", ASSAY, runs[0]).quality.wells
    return runs, {use.sample: use.id for use in uses}
