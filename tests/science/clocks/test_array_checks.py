import numpy as np
import pytest
from msgspec.structs import replace

from epiage_desktop.domain.common.messages import message
from tests.science.clocks.made_up import (
    CLEAN,
    CLOCK,
    MEANS,
    PROFILE,
    array,
    in_review,
    noted,
    outcome,
    result_of,
    run_of,
    withheld,
    words,
)


def correlating(r):
    """A profile with a contrast of 1, and this correlation with the means."""
    unrelated = np.resize([1, -1, -1, 1], len(MEANS))
    return MEANS + unrelated * MEANS.std() * np.sqrt(1 / r**2 - 1)


def stretched(contrast):
    return 0.5 + contrast * (MEANS - 0.5)


def test_a_sample_at_the_reference_means_has_no_finding():
    assert outcome(result_of(array())) == CLEAN


@pytest.mark.parametrize("fault", ["As format 1 stored it.", message("row", row=3)])
def test_a_scale_fault_withholds_the_age_in_the_readers_own_words(fault):
    result = result_of(array(fault=fault))
    assert outcome(result) == withheld("scale")
    assert result.findings[0].text == fault


def test_values_that_are_no_betas_have_no_correlation():
    assert run_of(array(fault="Not betas.")).samples[0].correlation is None


@pytest.mark.parametrize("organism", ["Homo sapiens", "HOMO  SAPIENS", "Human"])
def test_a_human_is_scored(organism):
    assert outcome(result_of(array(facts={"organism": organism}))) == CLEAN


def test_another_organism_is_withheld():
    result = result_of(array(facts={"organism": "Pan troglodytes"}))
    assert outcome(result) == withheld("organism")
    assert words(result) == "The file gives the organism as Pan troglodytes."


@pytest.mark.parametrize(("measured", "expected"), [(30, CLEAN), (29, in_review("profile"))])
def test_fewer_than_30_reference_probes_put_the_age_in_review(measured, expected):
    assert outcome(result_of(array(missing=PROFILE[measured:]))) == expected


def test_the_correlation_is_pearsons_over_the_measured_reference_probes():
    profile = MEANS + np.random.default_rng(0).normal(0, 0.05, len(MEANS))
    [sample] = run_of(array(profile=profile, missing=PROFILE[:5])).samples
    assert sample.correlation == pytest.approx(np.corrcoef(profile[5:], MEANS[5:])[0, 1], abs=1e-12)


@pytest.mark.parametrize(("r", "expected"), [(0.8001, CLEAN), (0.7999, withheld("profile"))])
def test_a_correlation_under_0_8_withholds_the_age(r, expected):
    assert outcome(result_of(array(profile=correlating(r)))) == expected


def test_a_low_correlation_is_never_rounded_up_to_the_limit():
    assert "is 0.799, and the limit is 0.8." in words(result_of(array(profile=correlating(0.7999))))


def test_betas_that_are_all_alike_are_withheld():
    assert outcome(result_of(array(profile=stretched(0)))) == withheld("profile")


@pytest.mark.parametrize(
    ("contrast", "expected"),
    [(0.599, withheld("contrast")), (0.601, CLEAN), (1.599, CLEAN), (1.601, withheld("contrast"))],
)
def test_a_contrast_outside_0_6_to_1_6_withholds_the_age(contrast, expected):
    assert outcome(result_of(array(profile=stretched(contrast)))) == expected


@pytest.mark.parametrize(
    ("span", "expected"),
    [((-0.05, 1.05), noted("rescaled")), ((-0.051, 1.0), in_review("rescaled")), ((0.0, 1.051), in_review("rescaled"))],
)
def test_rescaling_from_far_outside_0_to_1_puts_the_age_in_review(span, expected):
    assert outcome(result_of(array(rescaled_from=span))) == expected


def test_undetected_probes_are_noted():
    result = result_of(array(undetected=3))
    assert outcome(result) == noted("undetected")
    assert words(result) == "Probes counted as missing for their detection p-value: 3."


@pytest.mark.parametrize(
    ("age", "expected"),
    [(-1.01, in_review("implausible")), (-1, CLEAN), (122, CLEAN), (122.01, in_review("implausible"))],
)
def test_an_age_that_no_person_has_is_put_in_review(age, expected):
    assert outcome(result_of(array(), replace(CLOCK, intercept=age - 50))) == expected


def test_a_withheld_age_keeps_only_the_reasons_for_withholding_it():
    sample = array(profile=stretched(2), rescaled_from=(-3, 3), undetected=1)
    assert outcome(result_of(sample)) == withheld("contrast")
