import pytest

from epiage_desktop.domain.measurement.ages import ages_conflict


@pytest.mark.parametrize(("first", "second"), [(40, 40), (40.25, 40.3), (40.3, 40.25), (None, 40), (40, None)])
def test_an_age_and_its_rounding_to_one_decimal_agree(first, second):
    assert not ages_conflict(first, second)


@pytest.mark.parametrize(("first", "second"), [(40.2, 40.3), (40.3, 40.2), (40, 40.6), (0, 1)])
def test_ages_further_apart_conflict(first, second):
    assert ages_conflict(first, second)
