import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.measurement.donor import Donor
from epiage_desktop.science.clocks.known_ages import with_ages
from tests.science.clocks.made_up import array, sheet


def ages_of(samples, *donors):
    described, _ = with_ages(samples, sheet(*donors))
    return [sample.age for sample in described]


def notes_on(samples, *donors):
    _, notes = with_ages(samples, sheet(*donors))
    return [sentence(note) for note in notes]


def test_ages_are_matched_by_name_whatever_the_order_case_and_spacing():
    assert ages_of([array("Ann Lee"), array("Bo")], Donor("BO", 50), Donor("ann  lee", 30)) == [30, 50]


def test_a_name_that_r_rewrote_is_matched():
    assert ages_of([array("X12.a.b")], Donor("12-a b", 30)) == [30]


def test_a_geo_title_is_matched():
    assert ages_of([array("GSM1", facts={"title": "Donor 7"})], Donor("Donor 7", 30)) == [30]


def test_an_exact_name_comes_before_a_rewritten_one():
    assert ages_of([array("a.1"), array("a-1")], Donor("a-1", 30)) == [None, 30]


def test_a_rewritten_name_that_fits_two_donors_gets_no_age():
    assert ages_of([array("a.1"), array("b")], Donor("a-1", 30), Donor("a 1", 40), Donor("b", 50)) == [None, 50]


def test_a_donor_that_fits_two_rewritten_names_gives_neither_an_age():
    assert ages_of([array("a.1"), array("a 1"), array("b")], Donor("a-1", 30), Donor("b", 50)) == [None, None, 50]


def test_a_sheet_that_matches_no_sample_is_refused():
    with pytest.raises(Refusal, match=r'The sheet has "B"; the arrays, "A"\.'):
        ages_of([array("A")], Donor("B", 30))


def test_the_sheets_age_replaces_the_array_files():
    assert ages_of([array("A", age=20), array("B", age=25)], Donor("A", 30), Donor("B", None)) == [30, 25]


def test_the_sheets_tissue_and_other_columns_join_the_samples_facts():
    donor = Donor("A", 30, tissue="saliva", details={"study": "new"})
    [sample], _ = with_ages([array("A", facts={"study": "old", "sex": "F"})], sheet(donor))
    assert sample.facts == {"study": "new", "sex": "F", "tissue": "saliva"}


def test_an_age_that_was_only_rounded_is_no_conflict():
    assert notes_on([array("A", age=30.0)], Donor("A", 30.05)) == []


def test_two_ages_for_one_sample_are_noted():
    assert notes_on([array("A", age=30.0)], Donor("A", 30.06)) == [
        'Samples whose array file gives another age than the sheet\'s, which was used (1): "A".'
    ]


def test_samples_and_donors_that_are_left_over_are_noted():
    assert notes_on([array("A"), array("B")], Donor("A", 30), Donor("C", 40), Donor("D", 50)) == [
        'Samples with no known age (1): "B".',
        'Names in ages.csv with no array (2): "C", "D".',
    ]
