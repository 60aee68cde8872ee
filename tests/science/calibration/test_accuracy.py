import numpy as np
import pytest
from scipy import stats

from epiage_desktop.domain.method.assessment import LearningPoint
from epiage_desktop.domain.quality.sample import ONE_WELL
from epiage_desktop.science.calibration.accuracy import accuracy, beats_guessing, bias_per_year, percent_of_donors
from epiage_desktop.science.calibration.learning import curve_by_donors
from epiage_desktop.science.donors.donors import donors_of
from tests.science.lab import simulated

SITES = ("CpG7",)
DONORS = donors_of(simulated(100, 0, sites=SITES).samples, SITES, None)
ROWS = DONORS.quoted_rows
ERRORS = np.random.default_rng(1).normal(1, 4, 100)


def test_the_figures_are_the_plain_ones_with_one_well_a_donor():
    figures = accuracy(DONORS, ROWS, DONORS.ages + ERRORS, seed=0)
    expected = [np.abs(ERRORS).mean(), np.median(np.abs(ERRORS)), np.sqrt(np.mean(ERRORS**2)), ERRORS.mean()]
    assert [figures.mad.value, figures.median.value, figures.rmse.value, figures.bias.value] == pytest.approx(expected)


def test_the_interval_of_a_mean_is_near_students():
    bias = accuracy(DONORS, ROWS, DONORS.ages + ERRORS, seed=0).bias
    assert (bias.low, bias.high) == pytest.approx(tuple(stats.ttest_1samp(ERRORS, 0).confidence_interval()), abs=0.08)


def test_more_wells_of_the_same_donors_do_not_narrow_an_interval():
    repeated = donors_of(simulated(100, 0, 2, 2, sites=SITES).samples, SITES, ONE_WELL)
    four_wells = accuracy(repeated, repeated.quoted_rows, repeated.ages + ERRORS[repeated.donor_of_row], seed=0)
    one_well = accuracy(DONORS, ROWS, DONORS.ages + ERRORS, seed=0)
    assert (four_wells.mad.low, four_wells.mad.high) == pytest.approx((one_well.mad.low, one_well.mad.high))
    assert four_wells.donors == 100


def test_the_bias_per_year_is_the_slope_of_the_error_on_age():
    errors = ERRORS - 0.2 * DONORS.ages
    slope = bias_per_year(DONORS, ROWS, DONORS.ages + errors, seed=0)
    assert slope.value == pytest.approx(stats.linregress(DONORS.ages, errors).slope)


@pytest.mark.parametrize(("donors_helped", "expected"), [(0, False), (2, False), (10, True)])
def test_a_method_must_be_clearly_better_than_guessing(donors_helped, expected):
    estimates = np.full(100, np.median(DONORS.ages))
    estimates[:donors_helped] = DONORS.ages[:donors_helped]
    assert beats_guessing(DONORS, ROWS, estimates, seed=0) is expected


@pytest.mark.parametrize("inside", [0, 37, 40])
def test_coverage_has_wilsons_interval_as_in_scipy(inside):
    expected = stats.binomtest(inside, 40).proportion_ci(method="wilson")
    coverage = percent_of_donors(inside / 40, 40)
    assert (coverage.low, coverage.high) == pytest.approx((100 * expected.low, 100 * expected.high))


@pytest.mark.parametrize(
    ("squared_mads", "expected"),
    [((29, 19), (14, 11.5)), ((19, 29), (29, 29)), ((100, 10), (5, 5))],
    ids=["along 9 + 300 / donors", "never rising", "never below half"],
)
def test_the_learning_curve_is_projected_to_twice_and_four_times_the_donors(squared_mads, expected):
    measured = [LearningPoint(count, square**0.5) for count, square in zip((15, 30), squared_mads, strict=True)]
    projected = {point.count: point.mad**2 for point in curve_by_donors(measured, 30) if point.projected}
    assert projected == pytest.approx({60: expected[0], 120: expected[1]})
