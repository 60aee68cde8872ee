from itertools import combinations

import lightgbm
import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.svm import SVR

from epiage_desktop.domain.method.model import Polynomial
from epiage_desktop.science.models.boosting import SETTINGS, TREES, fit_boosting
from epiage_desktop.science.models.imputation import fit_imputation
from epiage_desktop.science.models.linear import calibrate_line, fit_least_squares
from epiage_desktop.science.models.predict import predict
from epiage_desktop.science.models.quadratic import fit_every_subset, variance_inflation
from epiage_desktop.science.models.support_vectors import MOST_FOR_LIBSVM, fit_cubic, fit_linear, fit_radial

SITES = ("A", "B", "C")
EVERY_FIT = [fit_radial, fit_linear, fit_cubic, fit_boosting, fit_imputation, fit_least_squares]


def people(count=80):
    random = np.random.default_rng(0)
    values = random.uniform(0, 100, (count, 3))
    return values, values.mean(axis=1) + random.normal(0, 3, count)


def ages_by_scikit_learn(kernel, values, ages, **settings):
    z = (values - values.mean(axis=0)) / values.std(axis=0, ddof=1)
    spread = ages.std(ddof=1)
    machine = SVR(kernel=kernel, gamma=1 / 3, **settings).fit(z, (ages - ages.mean()) / spread)
    return machine.predict(z) * spread + ages.mean()


@pytest.mark.parametrize(("fit", "kernel"), [(fit_radial, "rbf"), (fit_linear, "linear"), (fit_cubic, "poly")])
def test_support_vector_models_predict_as_scikit_learn_does(fit, kernel):
    values, ages = people()
    expected = ages_by_scikit_learn(kernel, values, ages)
    assert predict(fit(SITES, values, ages), values) == pytest.approx(expected, abs=0.05)


@pytest.mark.parametrize(("fit", "kernel"), [(fit_linear, "linear"), (fit_cubic, "poly")])
def test_with_many_people_the_fit_is_the_optimum_that_libsvm_nears(fit, kernel):
    values, ages = people(MOST_FOR_LIBSVM + 1)
    expected = ages_by_scikit_learn(kernel, values, ages, tol=1e-6)
    assert predict(fit(SITES, values, ages), values) == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize("count", [25, 200], ids=["trees that stop early", "full trees"])
def test_trees_predict_as_lightgbm_does(count):
    values, ages = people(count)
    booster = lightgbm.train(SETTINGS, lightgbm.Dataset(values, ages, params=SETTINGS), TREES)
    others = people(300)[0]
    assert predict(fit_boosting(SITES, values, ages), others) == pytest.approx(booster.predict(others))


def test_every_quadratic_model_is_the_least_squares_fit_of_its_terms():
    values, ages = people()
    terms = np.hstack([values, values**2])
    subsets = []
    for size in range(1, 7):
        subsets += combinations(range(6), size)
    for subset, intercept, weights in zip(subsets, *fit_every_subset(values, ages), strict=True):
        expected = LinearRegression().fit(terms[:, subset], ages)
        assert tuple(np.flatnonzero(weights)) == subset
        assert [intercept, *weights[list(subset)]] == pytest.approx([expected.intercept_, *expected.coef_])


def test_a_site_that_repeats_an_earlier_one_is_dropped():
    values, ages = people()
    _, weights = fit_every_subset(values[:, [0, 0]], ages)
    assert np.flatnonzero(weights[-1]).tolist() == [0, 2]


def test_variance_inflation_is_the_diagonal_of_the_inverse_correlations():
    values, _ = people()
    assert variance_inflation(values) == pytest.approx(np.linalg.inv(np.corrcoef(values.T)).diagonal())


def test_a_term_that_the_others_determine_has_no_variance_inflation():
    values, _ = people()
    assert [factor is None for factor in variance_inflation(values[:, [0, 0, 1]])] == [True, True, False]


def test_least_squares_agrees_with_scikit_learn():
    values, ages = people()
    model = fit_least_squares(SITES, values, ages)
    expected = LinearRegression().fit(values, ages)
    assert [model.intercept, *model.linear] == pytest.approx([expected.intercept_, *expected.coef_])


def test_imputation_recovers_an_exact_line():
    values = people()[0][:, :1]
    model = fit_imputation(("A",), values, 3 + 0.5 * values[:, 0])
    assert (model.intercept, *model.linear) == pytest.approx((3, 0.5))


def test_one_wrong_record_does_not_tilt_the_calibration_line():
    values = np.linspace(10, 50, 30)[:, None]
    ages = 5 + 2 * values[:, 0]
    ages[0] = 95
    line = calibrate_line(Polynomial(("A",), 0, (1,), (0,)), ("A",), values, ages)
    assert (line.intercept, *line.weights) == pytest.approx((5, 2), abs=0.01)


@pytest.mark.parametrize("fit", EVERY_FIT)
def test_a_site_that_does_not_vary_spoils_no_fit(fit):
    values, ages = people()
    values[:, 1] = 7.0
    errors = predict(fit(SITES, values, ages), values) - ages
    assert errors.std() < ages.std()


@pytest.mark.parametrize("fit", EVERY_FIT)
def test_a_gap_gives_no_age(fit):
    estimates = predict(fit(SITES, *people()), [[50, np.nan, 50], [50, 50, 50]])
    assert np.isnan(estimates).tolist() == [True, False]


@pytest.mark.parametrize("fit", EVERY_FIT)
def test_an_age_is_the_same_to_the_last_bit_alone_and_in_a_batch(fit):
    model = fit(SITES, *people())
    batch = people(140)[0]
    alone = [predict(model, [values])[0] for values in batch[::10]]
    assert predict(model, batch)[::10].tolist() == alone
