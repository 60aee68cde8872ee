"""A method that a validation made, on new people."""

import numpy as np
import pytest

from epiage_desktop.domain.quality.sample import Scheme
from epiage_desktop.science.models.predict import predict
from epiage_desktop.science.results.estimate import estimate, estimates
from epiage_desktop.storage.method_file import method_bytes, parse_method
from tests.science.calibration.validating import REFERENCE, SITES, is_inside, validated
from tests.science.lab import ELOVL2, panel, sample_of, set_of_table, simulated


@pytest.fixture(scope="module")
def method():
    return validated(simulated(100, 1, 3, 2, sites=SITES), REFERENCE, min_dna_ng=20).method


def figures_on_the_rest(study, reference, seed):
    donors = study.sample(100, random_state=seed)
    rest = set_of_table(study.drop(donors.index), ELOVL2).samples
    validation = validated(set_of_table(donors, ELOVL2), reference)
    results = zip(rest, estimates(validation.method, rest), strict=True)
    answered = [(person, result) for person, result in results if result.age is not None]
    published_model = validation.assessment_of("published").method.model
    published_ages = predict(published_model, [list(person.means.values()) for person in rest], ELOVL2)
    return {
        "real error": np.mean([abs(result.age - person.age) for person, result in answered]),
        "published error": np.abs(published_ages - [person.age for person in rest]).mean(),
        "quoted error": validation.method.mad,
        "coverage": np.mean([is_inside(*pair) for pair in answered]),
        "answered": len(answered) / len(rest),
    }


@pytest.fixture(scope="module")
def on_a_new_study(shared):
    """The means over eight draws of a hundred real donors."""
    study = panel(shared, "studies").query("study == 'GSE40279'")
    reference = set_of_table(panel(shared, "reference"), ELOVL2, "R")
    draws = [figures_on_the_rest(study, reference, seed) for seed in range(8)]
    return {name: np.mean([draw[name] for draw in draws]) for name in draws[0]}


def test_calibration_beats_the_paper_on_a_new_study(on_a_new_study):
    assert on_a_new_study["real error"] < 0.85 * on_a_new_study["published error"]


def test_the_quoted_error_is_the_real_one_on_a_new_study(on_a_new_study):
    assert on_a_new_study["quoted error"] == pytest.approx(on_a_new_study["real error"], rel=0.08)


def test_the_intervals_hold_on_a_new_study(on_a_new_study):
    assert on_a_new_study["coverage"] >= 0.93


def test_nearly_everyone_in_a_new_study_gets_an_age(on_a_new_study):
    assert on_a_new_study["answered"] >= 0.95


@pytest.mark.parametrize("scheme", [(1, 1), (2, 1), (3, 2)])
def test_each_scheme_has_its_own_interval(method, scheme):
    people = simulated(600, 5, *scheme, sites=SITES).samples
    results = estimates(method, people)
    assert {result.scheme for result in results if result.age is not None} == {Scheme(*scheme)}
    assert np.mean(list(map(is_inside, people, results))) > 0.9


def test_people_older_than_every_donor_get_an_open_end(method):
    people = simulated(300, 6, ages=(70, 90), sites=SITES).samples
    results = estimates(method, people)
    assert np.mean(list(map(is_inside, people, results))) > 0.9
    assert all(result.status != "ok" for result in results if result.age and result.age > method.oldest)


def test_a_sample_gets_the_same_result_in_any_order_and_from_the_file(method):
    people = simulated(300, 7, sites=SITES).samples
    assert estimates(method, people) == estimates(parse_method(method_bytes(method), "m.json"), people[::-1])[::-1]


def test_a_sample_gets_the_same_result_alone(method):
    people = simulated(300, 7, sites=SITES).samples
    assert estimates(method, people)[:40] == tuple(estimate(method, person) for person in people[:40])


@pytest.mark.parametrize(
    ("values", "facts", "status", "code"),
    [
        ((48, 22, 61), {"dna_ng": 20}, "ok", "assumed-tissue"),
        ((48, 22, 61), {}, "review", "unknown-input"),
        ((48, 22, 61), {"dna_ng": 5}, "withheld", "low-input"),
        ((48, 22, 61), {"tissue": "saliva"}, "withheld", "other-tissue"),
        ((48, 22, 61), {"single_source": False}, "withheld", "mixture"),
        ((48, np.nan, 61), {}, "withheld", "missing-site"),
        ((0.48, 0.22, 0.61), {}, "withheld", "scale"),
        ((5, 95, 5), {}, "withheld", "far-profile"),
    ],
)
def test_knowing_when_not_to_answer(method, values, facts, status, code):
    result = estimate(method, sample_of("X", SITES, values, **facts), casework=True)
    assert (result.status, result.age is None) == (status, status == "withheld")
    assert code in [finding.code for finding in result.findings]


def test_a_reversed_profile_is_stopped():
    sites = ("CpG2", "CpG5", "CpG4", "CpG3")
    method = validated(simulated(60, 2, sites=sites)).method
    [person] = simulated(1, 3, ages=(40, 41), sites=sites).samples
    assert "reverse order" in str(estimate(method, sample_of("X", sites[::-1], person.means.values())).findings[0].text)
