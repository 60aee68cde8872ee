import math

import numpy as np
import pytest
from msgspec.structs import replace

from epiage_desktop.science.clocks.ages import (
    answer_at_means,
    contradicts_known_answer,
    transformed,
    unchecked_ages,
    years,
)
from tests.science.clocks.made_up import CLOCK, PROBES, array, extract, result_of, run_of


def test_horvaths_transform_is_logarithmic_in_children_and_linear_in_adults():
    assert transformed(np.array([6.0, 20.0, 62.0]), 20) == pytest.approx([math.log(1 / 3), 0, 2])


def test_a_score_becomes_years_by_the_inverse_transform():
    assert years(np.array([math.log(1 / 3), 0, 2]), 20) == pytest.approx([6, 20, 62])


def test_a_clock_in_months_gives_years():
    assert years(np.array([30.0]), None, "months") == pytest.approx([2.5])


def test_the_age_is_the_intercept_plus_the_weighted_betas():
    assert result_of(array(clock_betas=0.75)).age == 65


def test_a_missing_beta_is_filled_with_the_clocks_mean():
    assert result_of(array(clock_betas=0.75, missing=PROBES[-4:])).age == 64


def test_a_probe_that_the_file_does_not_list_is_filled_too():
    sample = array(clock_betas=0.75)
    whole = extract(sample)
    cut = replace(whole, probes=whole.probes[:-4], samples=(replace(sample, betas=sample.betas[:-4]),))
    assert unchecked_ages(cut, CLOCK) == [64]


@pytest.fixture
def uneven():
    """A clock and samples whose sums depend on the order of rounding."""
    random = np.random.default_rng(0)
    weights = dict(zip(PROBES, random.normal(0, 0.1, len(PROBES)).tolist(), strict=True))
    clock = replace(CLOCK, intercept=0.3, weights=weights, adult_age=20.0)
    samples = [array(f"S{row}", clock_betas=random.uniform(size=len(PROBES)), missing=PROBES[:row]) for row in range(9)]
    return clock, samples


def test_unchecked_ages_are_exactly_the_checked_ones(uneven):
    clock, samples = uneven
    checked = [sample.ages[clock.name].age for sample in run_of(*samples, clocks=[clock]).samples]
    assert unchecked_ages(extract(*samples), clock) == checked


def test_no_sample_changes_the_last_bit_of_anothers_age(uneven):
    clock, samples = uneven
    alone = [unchecked_ages(extract(sample), clock)[0] for sample in samples]
    assert unchecked_ages(extract(*samples), clock) == alone


def test_a_withheld_sample_has_an_unchecked_age():
    sample = array(missing=PROBES[:50])
    assert result_of(sample).age is None
    assert unchecked_ages(extract(sample), CLOCK) == [40]


def test_a_gap_with_no_mean_leaves_no_unchecked_age():
    [age] = unchecked_ages(extract(array(missing=PROBES[:1])), replace(CLOCK, means={}))
    assert math.isnan(age)


def test_the_answer_at_the_means_needs_every_mean():
    assert answer_at_means(CLOCK) == 40
    assert answer_at_means(replace(CLOCK, means=dict.fromkeys(PROBES[1:], 0.5))) is None


@pytest.mark.parametrize(
    ("known_answer", "contradicted"), [(None, False), (40.00009, False), (40.00011, True), (39.99989, True)]
)
def test_a_known_answer_holds_to_a_ten_thousandth_of_a_year(known_answer, contradicted):
    assert contradicts_known_answer(replace(CLOCK, known_answer=known_answer)) is contradicted


def test_a_known_answer_without_means_is_contradicted():
    assert contradicts_known_answer(replace(CLOCK, known_answer=40.0, means={}))
