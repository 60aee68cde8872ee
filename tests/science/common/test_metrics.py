import numpy as np
import pytest
from scipy.stats import pearsonr

from epiage_desktop.science.common.metrics import pearson, score, scores

AGES = np.array([20.0, 30.0, 40.0, 50.0])
ESTIMATES = np.array([23.0, 26.0, 40.0, 51.0])


def test_mad_is_the_mean_absolute_error_and_rmse_the_root_mean_square():
    result = score(ESTIMATES, AGES)
    assert (result.mad, result.rmse) == pytest.approx((8 / 4, (26 / 4) ** 0.5))


def test_r_agrees_with_scipy():
    assert pearson(ESTIMATES, AGES) == pytest.approx(pearsonr(ESTIMATES, AGES).statistic)


@pytest.mark.parametrize(("estimates", "ages"), [([0.1] * 4, AGES), (ESTIMATES, [0.1] * 4)])
def test_there_is_no_r_where_either_side_does_not_vary(estimates, ages):
    assert pearson(estimates, ages) is None


def test_a_weight_of_two_counts_a_person_twice():
    weighted = scores(ESTIMATES[None], AGES, np.array([2.0, 1.0, 1.0, 1.0]))
    twice = [0, 0, 1, 2, 3]
    assert weighted == pytest.approx(scores(ESTIMATES[None, twice], AGES[twice]))


def test_scoring_leaves_the_estimates_as_they_were():
    estimates = ESTIMATES[None].copy()
    scores(estimates, AGES)
    assert estimates.tolist() == [[23, 26, 40, 51]]
