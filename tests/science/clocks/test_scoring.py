import pytest
from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.measurement.donor import Donor
from epiage_desktop.science.clocks.scoring import run_samples, score_run
from tests.science.clocks.made_up import (
    CLEAN,
    CLOCK,
    PROBES,
    REFERENCE,
    array,
    extract,
    in_review,
    outcome,
    result_of,
    run_of,
    sheet,
    withheld,
)


@pytest.mark.parametrize("tissue", ["Semen", "sperm cells", "seminal fluid"])
def test_germ_cells_put_the_age_in_review(tissue):
    assert outcome(result_of(array(facts={"Tissue": tissue}))) == in_review("germ cells")


def test_germ_cells_stated_for_the_whole_run_put_the_age_in_review():
    assert outcome(result_of(array(), tissue="semen")) == in_review("germ cells")


def test_a_samples_own_tissue_comes_before_the_runs():
    assert outcome(result_of(array(facts={"tissue": "saliva"}), tissue="semen")) == CLEAN


def test_the_age_sheets_tissue_comes_before_the_array_files():
    ages = sheet(Donor("S1", 30, tissue="semen"))
    assert outcome(result_of(array(facts={"Tissue": "blood"}), sheet=ages)) == in_review("germ cells")


def test_a_withheld_age_gets_no_doubt_about_germ_cells():
    assert outcome(result_of(array(missing=PROBES), tissue="semen")) == withheld("probes")


@pytest.mark.parametrize(("gap", "disagree"), [(10, False), (10.01, True)])
def test_clocks_more_than_ten_years_apart_disagree(gap, disagree):
    older = replace(CLOCK, name="older", intercept=CLOCK.intercept + gap)
    run = run_of(array(), clocks=[CLOCK, older])
    [sample] = run.samples
    assert sample.spread == pytest.approx(gap)
    assert sample.disagree is disagree
    assert ("The clocks disagree by 10.0 years." in run.notes_on(sample, CLOCK)) is disagree


def test_one_age_has_no_spread():
    assert run_of(array()).samples[0].spread is None


def test_a_file_that_was_read_for_another_clock_is_refused():
    with pytest.raises(Refusal, match="read without the probes of the clock sum"):
        score_run([extract(array())], [replace(CLOCK, intercept=0.0)], REFERENCE)


def test_each_files_samples_get_their_own_ages():
    first = extract(array("A"), array("B", clock_betas=0.25), file_name="first.csv")
    second = extract(array("C", clock_betas=0.75), file_name="second.csv")
    run = score_run([first, second], [CLOCK], REFERENCE, sheet(Donor("C", 3), Donor("A", 1), Donor("B", 2)))
    assert [(sample.name, sample.file, sample.known_age, sample.ages["sum"].age) for sample in run.samples] == [
        ("A", "first.csv", 1, 40),
        ("B", "first.csv", 2, 15),
        ("C", "second.csv", 3, 65),
    ]


@pytest.mark.parametrize(
    ("betas", "ages", "expected"), [(False, False, False), (True, False, True), (False, True, True)]
)
def test_simulated_betas_or_ages_mark_the_run(betas, ages, expected):
    run = run_of(array(), simulated=betas, sheet=sheet(Donor("S1", 30), simulated=ages))
    assert run.simulated is expected
    assert run_samples(run, CLOCK).simulated is expected


def test_a_simulated_clock_marks_its_samples():
    clock = replace(CLOCK, simulated=True)
    assert run_samples(run_of(array(), clocks=[clock]), clock).simulated


def test_a_method_sees_the_clock_age_as_its_one_site():
    [sample] = run_samples(run_of(array(age=38.0)), CLOCK).samples
    assert (sample.means, sample.age, sample.status) == ({"sum": 40}, 38, "ok")


def test_a_method_sees_no_value_of_a_withheld_array():
    [sample] = run_samples(run_of(array(missing=PROBES)), CLOCK).samples
    assert (sample.means, sample.status) == ({}, "withheld")
