import pytest
from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.domain.quality.sample import Scheme
from epiage_desktop.science.results.estimate import estimate, estimates, unchecked_estimate
from tests.science.results.by_hand import METHOD, intervals, sample, verdicts

CLOCK_METHOD = replace(METHOD, clock="SIMULATED clock")


def test_a_sound_sample_gets_its_age_and_interval():
    result = estimate(METHOD, sample(), casework=True)
    assert (result.age, result.lower, result.upper, result.findings) == (40, 32, 48, ())


def test_more_replicates_get_the_richest_scheme_that_was_validated():
    result = estimate(METHOD, sample(pcrs=3))
    assert (result.scheme, result.lower, result.upper) == (Scheme(2, 1), 34, 46)


def test_a_level_that_was_not_validated_is_refused():
    with pytest.raises(Refusal, match="not at 99%"):
        estimate(METHOD, sample(), level=99)


@pytest.mark.parametrize(
    ("facts", "code"),
    [
        ({"tissue": "saliva"}, "other-tissue"),
        ({"single_source": False}, "mixture"),
        ({"dna_ng": 9.99}, "low-input"),
        ({"values": (None, 50, 80)}, "missing-site"),
        ({"values": (float("inf"), 50, 80)}, "missing-site"),
        ({"values": (40, 50, 49.9)}, "far-profile"),
        ({"values": (80, 50, 40)}, "reversed"),
        ({"values": (0.4, 0.5, 0.8)}, "scale"),
        ({"findings": (Finding("withheld", "its own", "Withheld before."),)}, "its own"),
    ],
)
def test_a_withheld_sample_gets_no_age(facts, code):
    result = estimate(METHOD, sample(**facts))
    assert verdicts(result) == [("withheld", code)]
    assert (result.age, result.lower, result.upper) == (None, None, None)


@pytest.mark.parametrize(
    "facts",
    [{"tissue": "Whole Blood"}, {"values": (40, 50, 50.1)}, {"values": (40, None, 80)}, {"single_source": True}],
)
def test_a_sample_just_inside_each_limit_is_ok(facts):
    assert verdicts(estimate(METHOD, sample(**facts), casework=True)) == []


def test_an_unstated_tissue_is_noted_as_blood():
    assert verdicts(estimate(METHOD, sample(tissue=""))) == [("ok", "assumed-tissue")]


def test_an_unstated_tissue_is_withheld_by_a_method_for_another():
    [finding] = estimate(replace(METHOD, tissue="saliva"), sample(tissue="")).findings
    assert finding.status == "withheld"
    assert str(finding.text) == (
        "No tissue is stated, which is taken to mean blood, and the method was validated for saliva."
    )


@pytest.mark.parametrize(
    ("least_ng", "dna_ng", "code"), [(10.0, None, "unknown-input"), (None, 10.0, "unvalidated-input")]
)
def test_casework_needs_the_dna_input_and_its_limit(least_ng, dna_ng, code):
    method = replace(METHOD, min_dna_ng=least_ng)
    assert verdicts(estimate(method, sample(dna_ng=dna_ng), casework=True)) == [("review", code)]
    assert verdicts(estimate(method, sample(dna_ng=dna_ng), casework=False)) == []


@pytest.mark.parametrize(("age", "is_beyond"), [(19.9, True), (20, False), (60, False), (60.1, True)])
def test_an_age_beyond_the_validated_ones_goes_to_review(age, is_beyond):
    expected = [("review", "beyond-ages")] if is_beyond else []
    assert verdicts(estimate(METHOD, sample((age, 50, 80)))) == expected


def test_too_few_replicates_get_no_interval():
    result = estimate(replace(METHOD, intervals=intervals(Scheme(2, 1), 6.0)), sample())
    assert (result.age, result.scheme, verdicts(result)) == (40, None, [("review", "no-interval")])


def test_every_result_of_an_uninformative_method_goes_to_review():
    assert verdicts(estimate(replace(METHOD, informative=False), sample())) == [("review", "uninformative")]


@pytest.mark.parametrize("values", [(80, 50, 40), (0.4, 0.5, 0.8)])
def test_a_raw_age_is_never_called_reversed_or_a_fraction(values):
    [finding] = estimate(CLOCK_METHOD, sample(values)).findings
    assert str(finding.text).startswith("The clock age is far from")


@pytest.mark.parametrize(
    ("centre", "values"),
    [
        ((40.0, 50.0, 55.0), (55, 50, 40)),  # the squared distance falls by 18 only
        ((40.0, 50.0, 60.0), (56, 75, 44)),  # the distance falls from 6.7 to 5.1, which is not by half
        ((10.0, 50.0, 90.0), (90, 85, 10)),  # reversed, it is still outside
    ],
)
def test_a_profile_that_fits_only_a_little_better_in_reverse_is_not_called_reversed(centre, values):
    method = replace(METHOD, envelope=replace(METHOD.envelope, centre=centre))
    assert ("withheld", "reversed") not in verdicts(estimate(method, sample(values)))


def test_low_percentages_that_fit_as_they_are_are_not_called_fractions():
    method = replace(METHOD, youngest=0.0, envelope=replace(METHOD.envelope, centre=(1.0, 1.0, 1.0)))
    assert verdicts(estimate(method, sample((0.9, 0.9, 0.9)))) == []


def test_values_above_1_are_not_called_fractions():
    assert verdicts(estimate(METHOD, sample((0.4, 0.5, 1.1)))) == [("withheld", "far-profile")]


def test_each_sample_of_a_batch_gets_its_own_findings():
    batch = [sample((None, 50, 80)), sample(), sample((80, 50, 40)), sample((40, None, 80))]
    assert [result.status for result in estimates(METHOD, batch)] == ["withheld", "ok", "withheld", "ok"]


def test_the_unchecked_arithmetic_needs_every_site_of_the_model():
    assert unchecked_estimate(METHOD, sample(tissue="saliva"), 95).age == 40
    assert unchecked_estimate(METHOD, sample((None, 50, 80)), 95).age is None
