import json

import pytest
from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Cancelled
from epiage_desktop.domain.method.validation import Settings
from epiage_desktop.science.search import catalogue
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.methods import validation as workflow
from epiage_desktop.workflows.methods.validation import model_estimates, rank, validate, validation_json
from tests.science.lab import assay_of, sample_of, simulated, with_first, with_samples

SITES = ("CpG5", "CpG7")
ASSAY = assay_of(SITES)
DONORS = simulated(25, 1, sites=SITES)
REFERENCE = simulated(40, 0, sites=SITES, prefix="R")
SLOW_MODELS = 5 * 3  # families x subsets of two sites


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """The folder of an empty cache."""
    monkeypatch.setenv("EPIAGE_HOME", str(tmp_path))
    return tmp_path / "cache" / "fits"


@pytest.fixture
def fits(cache, monkeypatch):
    """A list that grows by one whenever the search really fits a model."""
    fitted = []

    def counting(fit):
        def fit_and_count(sites, values, ages):
            fitted.append(sites)
            return fit(sites, values, ages)

        return fit_and_count

    for family, fit in catalogue.SLOW_FAMILIES.items():
        monkeypatch.setitem(catalogue.SLOW_FAMILIES, family, counting(fit))
    return fitted


def ranking(reference=REFERENCE, donors=DONORS):
    return rank(donors, reference, Settings())[0]


@pytest.mark.parametrize(("reference", "catalogues"), [(REFERENCE, 1), (None, 6)], ids=["reference", "own donors"])
def test_a_second_search_fits_nothing_and_gives_the_same_ranking(fits, reference, catalogues):
    first = ranking(reference)
    assert len(fits) == catalogues * SLOW_MODELS
    fits.clear()
    assert ranking(reference) == first
    assert fits == []


def test_a_validation_from_the_cache_is_the_one_without_it(fits, workspace):
    ranking()
    fits.clear()
    from_cache = validate(workspace, DONORS, REFERENCE, ASSAY, Settings())
    assert fits == []
    assert validate(workspace, DONORS, REFERENCE, ASSAY, Settings(), cached=False) == from_cache
    assert len(fits) == SLOW_MODELS


def test_other_donors_and_another_order_of_the_reference_still_hit(fits):
    ranking()
    fits.clear()
    ranking(replace(REFERENCE, samples=REFERENCE.samples[::-1]), simulated(30, 2, sites=SITES))
    assert fits == []


@pytest.mark.parametrize(
    "change",
    [{"age": 77.0}, {"means": {site: value + 1e-6 for site, value in REFERENCE.samples[0].means.items()}}],
    ids=["one age", "one person's values"],
)
def test_a_changed_reference_misses(fits, change):
    first = ranking()
    assert ranking(with_first(REFERENCE, **change)) != first
    assert len(fits) == 2 * SLOW_MODELS


def test_a_new_version_of_the_fits_misses(fits, monkeypatch):
    ranking()
    monkeypatch.setattr(workflow, "FITS_VERSION", workflow.FITS_VERSION + 1)
    ranking()
    assert len(fits) == 2 * SLOW_MODELS


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-1] + bytes([data[-1] ^ 1]), lambda data: data[:100], lambda data: b""],
    ids=["one bit", "cut short", "empty"],
)
def test_a_damaged_entry_misses_and_is_replaced(fits, cache, damage):
    first = ranking()
    [entry] = cache.iterdir()
    whole = entry.read_bytes()
    entry.write_bytes(damage(whole))
    assert ranking() == first
    assert (len(fits), entry.read_bytes()) == (2 * SLOW_MODELS, whole)


def test_a_cancelled_search_stores_nothing(cache):
    def cancel(share, doing):
        raise Cancelled

    with pytest.raises(Cancelled):
        rank(DONORS, REFERENCE, Settings(), cancel)
    assert not cache.exists()


def test_progress_only_rises_and_ends_at_one(cache, workspace):
    shares = []
    validate(workspace, DONORS, REFERENCE, ASSAY, Settings(), lambda share, doing: shares.append(share))
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


@pytest.mark.parametrize("simulated_part", [None, "workspace", "donors", "reference"])
def test_a_method_is_simulated_if_anything_that_it_rests_on_is(simulated_part):
    donors = replace(DONORS, simulated=simulated_part == "donors")
    reference = replace(REFERENCE, simulated=simulated_part == "reference")
    with Workspace.in_memory(practice=simulated_part == "workspace") as workspace:
        assert validate(workspace, donors, reference, ASSAY, Settings()).simulated == (simulated_part is not None)


@pytest.mark.parametrize("reference", [REFERENCE, None], ids=["reference", "own donors"])
def test_a_ranked_models_estimates_are_made_again_from_the_stored_cohorts(workspace, reference):
    validation = validate(workspace, DONORS, reference, ASSAY, Settings(seed=3))
    pick = validation.comparison.paper_style
    estimates = model_estimates(SITES, validation.donors, validation.reference, 3, pick.models[0])
    assert estimates == pytest.approx(pick.estimates)


def test_the_file_of_figures_holds_english_and_no_codes(workspace):
    donors = with_samples(DONORS, sample_of("Ageless", SITES, (20, 60)))
    figures = json.loads(validation_json(validate(workspace, donors, REFERENCE, ASSAY, Settings())))
    assert figures["notes"][0] == "No tissue was stated for 25 donors; it was assumed to be blood."
    assert figures["procedures"]["calibrated"]["left_out"] == [{"donor": "Ageless", "reason": "No age."}]
