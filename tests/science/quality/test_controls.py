import pytest

from epiage_desktop.domain.quality.control import Control
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.science.quality.controls import AgeModel, judge_control
from tests.science.quality.wells import NO_RESULT, well, with_unused_position

BLANK = Control("NTC", "no-template")
POSITIVE = Control("K", "positive")
AGE_IS_CPG1 = AgeModel(lambda means: means.get("CpG1"), mad=2.0)


def judged(control, *wells, **limits):
    result = judge_control(control, wells, Limits(**limits), AGE_IS_CPG1)
    return result.verdict, str(result.text)


@pytest.mark.parametrize(
    ("control", "limits", "inside", "outside"),
    [
        (Control("K", "unmethylated"), {}, 10, 10.1),
        (Control("K", "unmethylated"), {"unmethylated_max": 15}, 15, 15.1),
        (Control("K", "unmethylated", tolerance=3), {"unmethylated_max": 15}, 3, 3.1),
        (Control("K", "methylated"), {}, 80, 79.9),
        (Control("K", "methylated"), {"methylated_min": 70}, 70, 69.9),
        (Control("K", "methylated", tolerance=5), {"methylated_min": 70}, 95, 94.9),
        (Control("K", "intermediate", 50), {}, 25, 24.9),
        (Control("K", "intermediate", 50), {}, 75, 75.1),
        (Control("K", "intermediate", 50), {"intermediate_tolerance": 10}, 60, 60.1),
        (Control("K", "intermediate", 50, tolerance=4), {"intermediate_tolerance": 10}, 46, 45.9),
        (Control("K", "known-age", 40), {}, 46, 46.1),  # three times the MAD
        (Control("K", "known-age", 40), {}, 34, 33.9),
        (Control("K", "known-age", 40), {"known_age_tolerance": 9}, 49, 49.1),
        (Control("K", "known-age", 40, tolerance=1), {"known_age_tolerance": 9}, 41, 41.1),
    ],
)
def test_a_control_passes_at_its_limit_and_fails_past_it(control, limits, inside, outside):
    assert judged(control, well("K", inside), **limits)[0] == "passed"
    assert judged(control, well("K", outside), **limits)[0] == "failed"


def test_one_site_of_one_well_fails_a_control_whose_mean_is_inside():
    wells = well("K", 1, 1), well("K", 1, 12, place="B7")
    assert judged(Control("K", "unmethylated"), *wells) == ("failed", "CpG2 reads 12% in B7; the limits are 0 to 10%.")


@pytest.mark.parametrize(("expected", "limits"), [(10, "0 to 35%"), (90, "65 to 100%")])
def test_an_intermediate_controls_limits_stay_within_0_and_100(expected, limits):
    result = judged(Control("K", "intermediate", expected), well("K", expected, expected + 2))
    assert result == ("passed", f"It reads {expected}.0 to {expected + 2}.0%; the limits are {limits}.")


@pytest.mark.parametrize("control", [POSITIVE, Control("K", "intermediate"), Control("K", "known-age")])
def test_a_control_with_nothing_expected_passes_with_any_result(control):
    assert judged(control, well("K", 0, 100)) == ("passed", "It reads 0.0 to 100.0%.")


def test_a_known_age_control_is_estimated_from_the_mean_of_its_wells():
    result = judge_control(Control("K", "known-age", 40), [well("K", 46), well("K", 49)], Limits(), AGE_IS_CPG1)
    assert (result.verdict, result.age) == ("failed", 47.5)
    assert str(result.text) == "It is estimated at 47.5 years; the limits are 40 ± 6.0."


def test_a_known_age_control_has_no_age_without_a_method():
    result = judge_control(Control("K", "known-age", 40), [well("K", 90)], Limits(), None)
    assert (result.verdict, result.age) == ("passed", None)


def test_a_known_age_control_that_gives_no_age_is_incomplete():
    assert judged(Control("K", "known-age", 40), well("K", NO_RESULT, 50))[0] == "incomplete"


def test_a_missing_site_does_not_soften_a_failure():
    assert judged(Control("K", "known-age", 40), well("K", 90, NO_RESULT))[0] == "failed"


def test_a_control_with_a_failed_site_is_incomplete():
    result = judged(POSITIVE, well("K", 40, (50, "failed")))
    assert result == ("incomplete", "It gave no usable result at CpG2. It reads 40.0 to 40.0%.")


def test_a_second_well_completes_a_control():
    assert judged(POSITIVE, well("K", 40, NO_RESULT), well("K", NO_RESULT, 50))[0] == "passed"


def test_a_control_with_only_failed_values_fails():
    assert judged(POSITIVE, well("K", (40, "failed"), NO_RESULT)) == ("failed", "It gave no usable result.")


def test_a_failed_bisulfite_conversion_fails_a_control():
    assert judged(POSITIVE, well("K", unconverted=5))[0] == "passed"
    result = judged(POSITIVE, well("K"), well("K", unconverted=5.1, place="B2"))
    assert result == ("failed", "Bisulfite conversion failed in B2: 5.1% is unconverted, and the limit is 5%.")


def test_a_blank_passes_with_no_result():
    assert judged(BLANK, well("NTC", NO_RESULT, NO_RESULT)) == ("passed", "No result.")


@pytest.mark.parametrize(
    ("mode", "flag", "verdict"),
    [
        ("any", "passed", "failed"),
        ("any", "failed", "failed"),
        ("not-failed", "check", "failed"),
        ("not-failed", "failed", "passed"),
    ],
)
def test_the_lab_says_which_results_fail_a_blank(mode, flag, verdict):
    assert judged(BLANK, well("NTC", (0.0, flag), NO_RESULT), no_template=mode)[0] == verdict


def test_a_blank_fails_by_any_of_its_wells():
    wells = well("NTC", NO_RESULT, NO_RESULT), well("NTC", NO_RESULT, 3, place="H12")
    assert judged(BLANK, *wells) == ("failed", "It gave a result in H12, at CpG2.")


@pytest.mark.parametrize("mode", ["any", "not-failed"])
def test_a_position_that_the_assay_does_not_use_cannot_fail_a_blank(mode):
    assert judged(BLANK, with_unused_position(well("NTC", NO_RESULT), 3, "passed"), no_template=mode)[0] == "passed"
