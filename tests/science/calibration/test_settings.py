import math

import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.method.model import Polynomial
from epiage_desktop.domain.method.validation import Settings
from epiage_desktop.science.calibration.least_input import least_input
from epiage_desktop.science.calibration.lineups import lineup_for
from tests.science.calibration.validating import SITES, validated
from tests.science.lab import assay_of, sample_of, simulated

TEN = "ABCDEFGHIJ"
LINE_IN_B = Polynomial(("B",), 0, (1,), (0,))
MODELS_OF_TWO_SITES = 15 + 5 * 3


def lineup(sites, **settings):
    return lineup_for(Settings(**settings), assay_of(TEN), tuple(sites))


def donors_with(*inputs):
    return [sample_of("X", ["A"], [1], dna_ng=dna_ng) for dna_ng in inputs]


@pytest.mark.parametrize(
    ("sites", "settings", "cause"),
    [
        ("AZ", {}, "The donors have Z, which the assay Test assay lacks"),
        ("AB", {"clock": "C"}, "from its one raw age"),
        ("A", {"clock": "C", "procedure": "baseline"}, "from its one raw age"),
        ("A", {"clock": "C", "pick": 0}, "from its one raw age"),
        (TEN, {"procedure": "published"}, "takes up to 9 sites, and there are 10"),
        (TEN, {"procedure": "hand-picked"}, "takes up to 9 sites"),
        (TEN, {"pick": 0}, "takes up to 9 sites"),
        ("AB", {"procedure": "hand-picked"}, "Pick one of the ranked models"),
        ("AB", {"pick": -1}, "Pick one of the ranked models"),
        ("AB", {"pick": MODELS_OF_TWO_SITES}, "Pick one of the ranked models"),
        ("AB", {"procedure": "equation"}, "Enter the equation"),
        ("AB", {"procedure": "calibrated equation"}, "Enter the equation"),
        ("AC", {"equation": LINE_IN_B}, "The equation needs B, which the donors lack"),
    ],
)
def test_settings_that_cannot_be_validated_are_refused(sites, settings, cause):
    with pytest.raises(Refusal, match=cause):
        lineup(sites, **settings).check_settings()


@pytest.mark.parametrize(
    ("sites", "settings", "has_search"),
    [
        ("A", {"clock": "C"}, False),
        ("A", {"clock": "C", "procedure": "equation"}, False),
        (TEN, {}, False),
        (TEN[:9], {"procedure": "published"}, True),
        ("AB", {"procedure": "hand-picked", "pick": 0}, True),
        ("AB", {"pick": MODELS_OF_TWO_SITES - 1}, True),
        ("AB", {"procedure": "equation", "equation": LINE_IN_B}, True),
    ],
)
def test_settings_just_inside_each_limit_are_taken(sites, settings, has_search):
    procedures = lineup(sites, **settings)
    procedures.check_settings()
    assert procedures.has_search == has_search


def test_a_validation_checks_its_settings():
    with pytest.raises(Refusal, match="Enter the equation"):
        validated(simulated(20, 0, sites=SITES), procedure="equation")


@pytest.mark.parametrize("stated", [0, -1, math.inf, math.nan])
def test_a_least_input_that_is_no_amount_is_refused(stated):
    with pytest.raises(Refusal, match="more than 0 ng"):
        least_input(donors_with(20), stated)


@pytest.mark.parametrize(
    ("inputs", "stated", "least"),
    [((None, None), None, None), ((30, None, 20), None, 20), ((30, None), 5, 5), ((30, 20), 20, 20), ((20,), 25, 25)],
)
def test_the_least_input_is_the_labs_word_or_else_the_donors_least(inputs, stated, least):
    assert least_input(donors_with(*inputs), stated) == (least, [])


def test_the_lab_cannot_claim_less_input_than_every_donor_had():
    least, [note] = least_input(donors_with(30, 20), 19.9)
    assert (least, str(note)) == (20, "No donor had as little as 19.9 ng of DNA, so the least input is 20 ng.")
