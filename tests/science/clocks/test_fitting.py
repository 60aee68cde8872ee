import numpy as np
import pytest
from sklearn.linear_model import ElasticNet

from epiage_desktop.science.clocks.fitting import fit_clock

ONE_STUDY = np.zeros(80, int)


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.fixture
def betas(random):
    return random.uniform(size=(400, 80)).astype(np.float32)


@pytest.fixture
def ages(betas, random):
    return 30 + 20 * betas[:3].sum(axis=0).astype(float) + random.normal(size=80)


def test_the_path_reaches_the_plain_solvers_optimum(betas, ages):
    fit = fit_clock(betas, ages, ONE_STUDY, penalised=True, seed=0)
    target = (ages - 20) / 21
    standardised = (betas.T - betas.mean(axis=1)) / betas.std(axis=1)
    plain = ElasticNet(fit.penalty / target.std(), tol=1e-9, max_iter=50_000)
    plain.fit(standardised.astype(float), target / target.std())
    assert fit.weights == pytest.approx(plain.coef_ * target.std() / betas.std(axis=1), abs=2e-3)


def test_held_out_estimates_know_nothing_of_shuffled_ages(betas, ages, random):
    shuffled = random.permutation(ages)
    held_out = fit_clock(betas, shuffled, ONE_STUDY, penalised=True, seed=0).held_out
    error_of_guessing = np.abs(ages - np.median(ages)).mean()
    assert np.abs(held_out - shuffled).mean() > 0.95 * error_of_guessing
