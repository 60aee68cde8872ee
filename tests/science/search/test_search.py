import numpy as np
import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.progress import silent
from epiage_desktop.domain.method.combination import model_number
from epiage_desktop.domain.method.validation import Settings
from epiage_desktop.domain.quality.sample import ONE_WELL
from epiage_desktop.science.donors.donors import donors_of
from epiage_desktop.science.donors.people import people_of
from epiage_desktop.science.search.baseline import Baseline
from epiage_desktop.science.search.catalogue import fit_slow_families
from epiage_desktop.science.search.paper_tables import compare_models
from epiage_desktop.science.search.picks import published_picks
from epiage_desktop.science.search.ranking import rank_models, score_search
from epiage_desktop.science.search.search import estimates_by_model, fit_search
from tests.science.lab import sample_of, set_of, simulated, with_samples

SITES = ("CpG5", "CpG7")
EVERY_MODEL = range(15 + 5 * 3)
DONOR_SET = with_samples(simulated(20, 1, 2, 2, sites=SITES), *simulated(10, 2, sites=SITES, prefix="E").samples)
DONORS = donors_of(DONOR_SET.samples, SITES, ONE_WELL)
REFERENCE = people_of(simulated(60, 0, sites=SITES).samples, SITES)


def searched(reference):
    return fit_search(SITES, DONORS.people, reference, 0, fit_slow_families, silent)


@pytest.fixture(scope="module")
def scored():
    return score_search(searched(REFERENCE), DONORS, {"reference": REFERENCE}, silent)


@pytest.fixture(scope="module")
def own_search():
    return searched(None)


def errors_by_donor(search):
    """Models x donors: the mean absolute error of each donor's single wells."""
    errors = []
    for number, sample in enumerate(DONOR_SET.samples):
        wells = np.array([[well.values[site] for site in SITES] for well in sample.replicates])
        estimates = search.predict(wells, np.full(len(wells), number), EVERY_MODEL)
        errors.append(np.abs(estimates - sample.age).mean(axis=1))
    return np.array(errors).T


def test_each_model_uses_the_sites_that_its_name_says(scored):
    catalogue = scored.search.catalogue
    for number in EVERY_MODEL:
        named = [site for site in SITES if site in catalogue.terms(number)]
        assert list(catalogue.model(number).sites) == named == np.array(SITES)[catalogue.uses_site[number]].tolist()


def test_the_ranking_is_by_the_mean_over_donors_of_their_wells_errors(scored):
    ranking = scored.ranking()
    mads = errors_by_donor(scored.search).mean(axis=1)
    assert ranking.donors.mad == pytest.approx(sorted(mads))
    assert ranking.donors.mad == pytest.approx(mads[list(ranking.models)])


def test_with_no_reference_a_donor_is_estimated_by_a_fit_to_the_other_folds(own_search):
    values, ages = DONORS.people
    others = np.array(own_search.fold_of_donor) != own_search.fold_of_donor[0]
    line = np.polyfit(values[others, 0], ages[others], 1)
    estimate = own_search.predict(values[:1], np.array([0]), [model_number(SITES, "MQR:CpG5")])
    assert (others.sum(), estimate.item()) == (24, pytest.approx(np.polyval(line, values[0, 0])))


@pytest.mark.parametrize("name", ["MQR:CpG5+CpG7^2", "SVMr:CpG7", "GBR:CpG5+CpG7"])
def test_one_model_fitted_alone_gives_the_searchs_estimates(scored, own_search, name):
    number = model_number(SITES, name)
    for reference, search in ((REFERENCE, scored.search), (None, own_search)):
        [expected] = search.predict(DONORS.people.values, np.arange(len(DONORS)), [number])
        assert estimates_by_model(SITES, DONORS.people, reference, 0, number) == pytest.approx(expected)


def test_each_set_of_donors_picks_its_own_best_among_the_advised_families(scored):
    draws = np.random.default_rng(0).poisson(0.3, (40, len(DONORS))).astype(float)
    advised = np.array([*range(15), 15, 16, 17, 24, 25, 26])  # MQR, SVMr and GBR
    expected = advised[(draws @ errors_by_donor(scored.search)[advised].T).argmin(axis=1)]
    assert len(set(expected)) > 3
    assert published_picks(scored.search, DONORS, draws).tolist() == expected.tolist()


def test_the_tables_baseline_is_least_squares_on_the_reference(scored):
    comparison = compare_models(scored, Baseline("Line", ("CpG7",)))
    line = np.polyfit(REFERENCE.values[:, 1], REFERENCE.ages, 1)
    assert comparison.baseline.estimates == pytest.approx(np.polyval(line, DONORS.people.values[:, 1]))
    assert comparison.equations[0].inflation == {"CpG7": pytest.approx(1)}


def test_the_tables_average_is_the_mean_of_its_families_best_models(scored):
    comparison = compare_models(scored, Baseline("Line", SITES))
    rows = {row.name: row.estimates for row in comparison.best + comparison.averages if row.best_on == "donors"}
    assert rows["SVMr + MQR"] == pytest.approx(np.mean([rows["SVMr"], rows["MQR"]], axis=0))


def test_a_ranking_alone_notes_who_was_left_out():
    donors = with_samples(DONOR_SET, sample_of("Ageless", SITES, (20, 60)))
    _, notes = rank_models(donors, simulated(30, 3, sites=SITES, prefix="R"), Settings(), fit_slow_families, silent)
    assert str(notes[-1]) == "Left out: “Ageless”. No age."


def test_a_ranking_of_ten_sites_is_refused():
    with pytest.raises(Refusal, match="takes up to 9 sites, and there are 10"):
        rank_models(set_of("ABCDEFGHIJ", [], []), None, Settings(), fit_slow_families, silent)
