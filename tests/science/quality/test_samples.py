import pytest

from epiage_desktop.domain.hashes import well_id
from epiage_desktop.domain.quality.control import Control
from tests.science.quality.wells import NO_RESULT, assembled, blank, decision, first_sample, plate, well


def test_the_mean_is_within_each_pcr_first_and_leaves_failed_values_out():
    wells = [
        well("X", 40, 50, pcr="A"),
        well("X", 41, 51, pcr="A"),
        well("X", 43, 53, pcr="B"),
        well("X", (99, "failed"), 54, pcr="C"),
    ]
    sample = first_sample(plate(*wells))
    assert sample.means == pytest.approx({"CpG1": (40.5 + 43) / 2, "CpG2": (50.5 + 53 + 54) / 3})
    assert sample.status == "ok"


@pytest.mark.parametrize(
    ("statements", "expected"), [((True, False, None), False), ((None, True), True), ((None, None), None)]
)
def test_one_well_marked_as_a_mixture_makes_the_sample_one(statements, expected):
    wells = [well("X", single_source=statement) for statement in statements]
    assert first_sample(plate(*wells)).single_source is expected


@pytest.mark.parametrize(("inputs", "expected"), [((20, None, 5), 5), ((20, 0), 0), ((None, None), None)])
def test_a_samples_dna_input_is_the_least_of_its_wells(inputs, expected):
    assert first_sample(plate(*(well("X", dna_ng=ng) for ng in inputs))).dna_ng == expected


def test_an_excluded_well_says_nothing_of_its_sample():
    run = plate(well("X", dna_ng=1, single_source=False, tissue="saliva"), well("X", dna_ng=20, single_source=True))
    sample = first_sample(run, decisions=[decision("exclude", (run, 0))])
    assert (sample.dna_ng, sample.single_source, sample.tissue) == (20, True, "")


def test_a_sample_whose_wells_are_all_excluded_is_withheld_and_keeps_its_age():
    run = plate(well("X", age=40))
    sample = first_sample(run, decisions=[decision("exclude", (run, 0))])
    assert (sample.status, sample.age, sample.means) == ("withheld", 40, {})


def test_each_well_is_recorded_with_its_state():
    controls = blank(), well("100%", 96, NO_RESULT), well("0%", 50, 50)
    run = plate(*controls, well("X"), well("X", NO_RESULT, NO_RESULT), well("X", 41, 51))
    uses = assembled(run, decisions=[decision("exclude", (run, 5))]).quality.wells
    states = ["control passed", "control review", "control failed", "withheld", "failed", "excluded"]
    assert [use.state for use in uses] == states


def test_a_case_sees_its_own_wells_and_the_controls_only():
    run = plate(well("X"), well("Y"), well("NTC", 3, 3))
    case = assembled(run, only={well_id(run, run.wells[0])}, decisions=[decision("exclude", (run, 1))])
    assert [(sample.name, sample.status) for sample in case.samples] == [("X", "withheld")]
    assert ([use.sample for use in case.quality.wells], case.quality.decisions) == (["NTC", "X"], ())


def test_a_case_sees_the_decision_that_overruled_a_control():
    run = plate(well("X"), well("NTC", 3, 3))
    overruling = decision("role", (run, 1))
    case = assembled(run, only={well_id(run, run.wells[0])}, decisions=[overruling])
    assert (case.samples[0].status, case.quality.decisions) == ("ok", (overruling,))


def test_the_latest_word_on_what_a_well_holds_counts():
    run = plate(well("X"), well("Y"))
    decisions = [decision("role", (run, 1)), decision("role", (run, 1), control=Control("Y", "no-template"))]
    assert first_sample(run, decisions=decisions).status == "withheld"


def test_one_simulated_plate_marks_the_whole_set():
    assert assembled(plate(well("X")), plate(well("Y"), simulated=True)).simulated
