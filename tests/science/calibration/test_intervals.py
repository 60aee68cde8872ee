import numpy as np
import pytest

from epiage_desktop.domain.method.method import Interval
from epiage_desktop.domain.quality.sample import ONE_WELL
from epiage_desktop.science.calibration.intervals import ends, fit_intervals, weighted_quantiles


def test_a_quantile_is_the_least_value_with_that_share_of_the_weight():
    shares = np.array([-0.1, 0.25, 0.26, 0.75, 0.76, 1.1])
    quantiles = weighted_quantiles(np.array([30.0, 10.0, 20.0]), np.array([1.0, 1.0, 2.0]), shares)
    assert quantiles.tolist() == [10, 10, 20, 20, 30, 30]


@pytest.mark.parametrize("wells", [3, 6, 12])
def test_a_share_that_is_reached_exactly_is_not_lost_to_rounding(wells):
    counts = np.arange(1, 20 * wells + 1)
    quantiles = weighted_quantiles(counts.astype(float), np.full(len(counts), 1 / wells), counts / len(counts))
    assert quantiles.tolist() == counts.tolist()


def test_a_half_width_is_the_conformal_rank_among_the_errors():
    estimates = np.full(39, 50.0)
    intervals = fit_intervals(ONE_WELL, estimates, estimates - np.arange(1, 40), np.ones(39))
    # Of 39 errors and the next person's, 80, 90 and 95% are the 32nd, 36th and 38th.
    assert [interval.half_width(50) for interval in intervals] == pytest.approx([32, 36, 38])


def test_intervals_grow_with_age_as_the_errors_do():
    random = np.random.default_rng(0)
    estimates = random.uniform(10, 90, 5000)
    ages = estimates + random.laplace(0, 1 + 0.06 * estimates)
    interval = fit_intervals(ONE_WELL, estimates, ages, np.ones(5000))[-1]
    expected = -np.log(0.05) * np.array([2.2, 5.8])  # the Laplace law's 95% point, at 20 and at 80
    assert [interval.half_width(20), interval.half_width(80)] == pytest.approx(expected, rel=0.08)


@pytest.mark.parametrize(
    ("estimate", "expected"),
    [(25, (20, 30)), (24.9, (None, 29.9)), (55, (50, 60)), (55.1, (50.1, None)), (70, (60, None)), (10, (None, 20))],
)
def test_no_end_makes_a_claim_beyond_the_validated_ages(estimate, expected):
    assert ends(estimate, Interval(ONE_WELL, 95, base=5, per_year=0), youngest=20, oldest=60) == expected
