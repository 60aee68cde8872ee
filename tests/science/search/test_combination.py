import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.method.combination import describe, family_numbers, model_number

SITES = ("A", "B")


def test_seven_sites_give_the_papers_numbers_of_models():
    counts = {family: len(numbers) for family, numbers in family_numbers(7).items()}
    assert counts == {"MQR": 16_383, "SVMr": 127, "SVMl": 127, "SVMp": 127, "GBR": 127, "mMDA": 127}


@pytest.mark.parametrize(
    ("name", "number", "description"),
    [
        ("MQR:A", 0, "MQR on A"),
        ("MQR:A+B^2", 6, "MQR on A + B^2"),
        (" SVMr : B ", 16, "SVMr on B"),
        ("mMDA:A+B", 29, "mMDA on A + B"),
    ],
)
def test_models_are_numbered_by_family_then_size_then_site(name, number, description):
    assert (model_number(SITES, name), describe(SITES, number)) == (number, description)


@pytest.mark.parametrize("name", ["MQR:Z", "SVMr:A^2", "MQR:B+A", "Forest:A", "MQR A"])
def test_a_name_that_is_not_in_the_ranking_is_refused(name):
    with pytest.raises(Refusal, match="is not a ranked model"):
        model_number(SITES, name)


def test_no_model_is_ranked_above_nine_sites():
    with pytest.raises(Refusal, match="is not a ranked model"):
        model_number(tuple("ABCDEFGHIJ"), "MQR:A")
