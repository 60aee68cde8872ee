import numpy as np
import pytest
from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.method.combination import model_number
from epiage_desktop.domain.method.model import Polynomial
from epiage_desktop.science.calibration.hand_picked import no_better_than
from epiage_desktop.science.results.estimate import estimates
from tests.science.calibration.validating import REFERENCE, SITES, codes, validated
from tests.science.lab import sample_of, set_of, simulated, with_facts, with_first, with_samples

EQUATION = Polynomial(("CpG5", "CpG7"), -30, (0, 0.9), (0.004, 0))
DONORS = simulated(60, 4, sites=SITES)


def with_shuffled_ages(seed):
    donors = simulated(60, seed, sites=SITES).samples
    ages = np.random.default_rng(seed).permutation([donor.age for donor in donors])
    return set_of(SITES, [list(donor.means.values()) for donor in donors], ages)


def procedures_of(validation):
    return [assessment.method.procedure for assessment in validation.assessments]


@pytest.fixture(scope="module")
def with_equation():
    return validated(DONORS, REFERENCE, procedure="equation", equation=EQUATION, pick=0)


@pytest.fixture(scope="module")
def uninformative():
    return validated(with_shuffled_ages(0), REFERENCE)


@pytest.mark.parametrize("reference", [REFERENCE, None], ids=["with a reference", "own donors"])
def test_nothing_leaks_when_the_ages_are_shuffled(reference):
    shares = []
    for seed in range(3):
        validation = validated(with_shuffled_ages(seed), reference)
        ages = np.array(validation.donors.ages)
        methods = [assessment.method for assessment in validation.assessments]
        shares.append([method.mad / np.abs(ages - np.median(ages)).mean() for method in methods])
        assert not any(method.informative for method in methods)
    assert np.mean(shares, axis=0).min() > 0.98


def test_an_uninformative_method_is_marked_and_cautioned_against(uninformative):
    assert uninformative.method.informative is False
    assert str(uninformative.assessment.cautions[0]).startswith("The method does no better than guessing")


def test_an_uninformative_method_passes_no_result(uninformative):
    assert "ok" not in {result.status for result in estimates(uninformative.method, DONORS.samples)}


def test_an_informative_method_has_no_such_caution(with_equation):
    calibrated = with_equation.assessment_of("calibrated")
    assert (calibrated.method.informative, codes(calibrated.cautions)) == (True, ["caution.few-donors"])


def test_every_procedure_is_tested_side_by_side(with_equation):
    expected = ["calibrated", "published", "hand-picked", "baseline", "equation", "calibrated equation"]
    assert procedures_of(with_equation) == expected


def test_an_entered_equation_is_quoted_its_plain_error(with_equation):
    errors = []
    for donor in DONORS.samples:
        age = -30 + 0.9 * donor.means["CpG7"] + 0.004 * donor.means["CpG5"] ** 2
        errors.append(max(age, 0) - donor.age)
    assert with_equation.method.mad == pytest.approx(np.abs(errors).mean())


def test_calibration_improves_an_entered_equation(with_equation):
    assert with_equation.assessment_of("calibrated equation").method.mad < 0.6 * with_equation.method.mad


def test_the_report_says_whether_a_model_was_fitted_to_the_donors(with_equation):
    assert str(with_equation.assessment.how).startswith("The 60 donors were dealt into 10 folds (seed 0)")
    assert "a model that was not fitted to them" in str(with_equation.assessment.how)
    assert "run again without their fold" in str(with_equation.assessment_of("calibrated").how)


def test_only_a_search_with_no_reference_says_that_it_was_cross_validated(with_equation):
    donors_only = validated(simulated(20, 0, sites=("CpG7",)))
    assert "5-fold cross-validation on the donors" in str(donors_only.assessment_of("published").how)
    assert "5-fold" not in str(donors_only.assessment_of("calibrated").how)
    assert "5-fold" not in str(with_equation.assessment_of("published").how)


def test_donors_fall_into_bands_by_their_true_age():
    ages = [0, 19.9, 20, 39.9, *range(40, 54), 60, 80]
    validation = validated(set_of(["clock"], [[age + 1] for age in ages], ages), clock="clock")
    counts = {band.label: band.accuracy.donors for band in validation.assessment.by_age}
    assert counts == {"under 20": 2, "20 to 39": 2, "40 to 59": 14, "60 to 79": 1, "80 or over": 1}


def test_a_hand_picked_model_claims_no_more_than_the_search():
    donors = simulated(40, 3, sites=SITES)
    best = validated(donors, REFERENCE).ranking.models[0]
    for pick in (best, model_number(SITES, "SVMp:CpG5")):
        validation = validated(donors, REFERENCE, procedure="hand-picked", pick=pick)
        picked = validation.method
        published = validation.assessment_of("published").method
        assert picked.mad >= published.mad
        assert picked.intervals[-1].half_width(40) >= published.intervals[-1].half_width(40)
        assert "picked by hand" in str(validation.assessment.how)


def test_a_hand_picked_model_is_uninformative_if_it_or_the_search_is(with_equation, uninformative):
    good = with_equation.assessment_of("calibrated")
    bad = uninformative.assessment
    assert no_better_than(good, good).method.informative
    for assessment in (no_better_than(good, bad), no_better_than(bad, good)):
        assert not assessment.method.informative
        assert sorted(codes(assessment.cautions)) == ["caution.few-donors", "caution.uninformative"]


def test_nineteen_donors_are_refused():
    with pytest.raises(Refusal, match="at least 20"):
        validated(simulated(19, 0, sites=SITES), REFERENCE)


@pytest.fixture(scope="module")
def mistyped():
    donors = simulated(50, 8, ages=(20, 45), sites=SITES)
    return validated(with_first(donors, age=92.0), REFERENCE).assessment


def test_a_small_and_narrow_donor_set_is_called_so(mistyped):
    openings = [str(caution).split(":")[0] for caution in mistyped.cautions[-2:]]
    assert openings == ["The donor set is small", "The donor set is narrow"]


def test_a_wrong_record_is_listed_and_stays_in(mistyped):
    assert (mistyped.outliers[0].donor, mistyped.method.donors) == ("D0", 50)


def test_a_person_in_both_sets_is_kept_out_of_the_reference():
    donors = simulated(30, 9, sites=SITES)
    validation = validated(donors, with_samples(REFERENCE, replace(donors.samples[3], name="Z")))
    [absentee] = validation.reference_left_out
    assert (absentee.donor, str(absentee.reason)) == ("Z", "The same person as donor D3.")
    assert len(validation.reference.ages) == 500


def test_a_donor_left_out_is_listed_and_enters_no_figure():
    donors = with_samples(DONORS, sample_of("Mixed", SITES, (48, 22, 61), 99, single_source=False))
    assessment = validated(donors, REFERENCE).assessment
    assert [absentee.donor for absentee in assessment.left_out] == ["Mixed"]
    assert (assessment.method.donors, assessment.method.oldest < 99) == (60, True)


def test_the_method_takes_the_least_input_that_the_donors_had():
    validation = validated(with_facts(DONORS, dna_ng=20.0), REFERENCE, min_dna_ng=5)
    assert (validation.method.min_dna_ng, codes(validation.notes)[-1]) == (20, "validation.least-input-raised")


def test_above_nine_sites_the_ranking_is_left_out():
    random = np.random.default_rng(0)
    ages = random.uniform(20, 70, 80)
    values = 20 + ages[:, None] / 2 + random.normal(0, 4, (80, 12))
    validation = validated(set_of([f"S{number}" for number in range(12)], values, ages))
    assert (validation.ranking, validation.method.mad < 3) == (None, True)
    assert "left out" in str(validation.notes[-1])


def test_a_raw_clock_age_is_validated_as_the_equation_of_its_one_site():
    random = np.random.default_rng(0)
    ages = random.uniform(20, 70, 40)
    raw_ages = 8 + 1.1 * ages + random.normal(0, 2, 40)
    donors = set_of(["raw"], raw_ages[:, None], ages)
    clock = validated(donors, clock="My clock")
    entered = validated(donors, procedure="calibrated equation", equation=Polynomial(("raw",), 0, (1,), (0,)))
    assert (clock.method.model, clock.method.intervals) == (entered.method.model, entered.method.intervals)
    assert clock.assessment_of("equation").method.mad == pytest.approx(np.abs(raw_ages - ages).mean())
    assert (procedures_of(clock), clock.ranking) == (["calibrated", "equation"], None)
    assert (clock.method.name, clock.method.clock) == ("My clock, blood", "My clock")
