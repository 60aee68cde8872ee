import numpy as np
import pytest
from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.measurement.plate import Source
from epiage_desktop.science.donors.screening import screen
from tests.science.lab import set_of, with_facts, with_first, with_samples

SITES = ("A", "B", "C")


def blood(prefix, count=20, levels=(10, 30, 50), scale=1):
    """People aged 20 to 60, whose every site rises by half a point a year. No two sets share a person."""
    ages = np.linspace(20, 60, count)
    values = (np.array(levels) + ages[:, None] / 2 + ord(prefix) / 7000) * scale
    sites = SITES if len(levels) == len(SITES) else [f"S{number}" for number in range(len(levels))]
    return with_facts(set_of(sites, values, ages, prefix), tissue="blood")


def refusal(donors, reference=None):
    with pytest.raises(Refusal) as raised:
        screen(donors, reference)
    return str(raised.value)


def notes(donors, reference=None):
    return [str(note) for note in screen(donors, reference).notes]


def test_twenty_of_each_are_enough():
    screened = screen(blood("D"), blood("R"))
    assert (len(screened.donors.kept), len(screened.reference.kept)) == (20, 20)
    assert (screened.tissue, screened.notes) == ("blood", [])


def test_the_order_of_the_file_does_not_change_the_order_of_the_donors():
    donors = blood("D")
    assert tuple(screen(replace(donors, samples=donors.samples[::-1]), None).donors.kept) == donors.samples


def test_nineteen_donors_are_refused():
    assert refusal(blood("D", 19)) == "D.csv: a validation needs at least 20 donors, and 19 can be used."


def test_nineteen_reference_people_are_refused():
    expected = "R.csv: a validation needs at least 20 reference people, and 19 can be used."
    assert refusal(blood("D"), blood("R", 19)) == expected


def test_too_few_donors_are_told_who_was_left_out():
    assert refusal(with_first(blood("D"), age=None)).endswith("19 can be used. Left out: 1, such as D0. No age.")


def test_a_donor_entered_twice_does_not_make_up_the_number():
    donors = blood("D", 19)
    assert "19 can be used" in refusal(with_samples(donors, replace(donors.samples[0], name="Again")))


def test_a_refusal_names_three_files_at_the_most():
    sources = tuple(Source(f"{name}.csv", name * 64) for name in "abcd")
    assert refusal(replace(blood("D", 19), sources=sources[:3])).startswith("a.csv, b.csv, c.csv: ")
    assert refusal(replace(blood("D", 19), sources=sources)).startswith("a.csv, b.csv, c.csv and others: ")


def test_five_thousand_donors_are_the_most():
    assert len(screen(blood("D", 5000), None).donors.kept) == 5000
    assert refusal(blood("D", 5001)) == "D.csv: there are 5,001 donors, and the limit is 5,000."


def test_too_many_reference_people_are_refused():
    assert "reference people, and the limit is 20,000." in refusal(blood("D"), blood("R", 20_030))


@pytest.mark.parametrize("site_count", [0, 51])
def test_no_site_or_too_many_are_refused(site_count):
    expected = f"D.csv: A method takes 1 to 50 sites, and the donors have {site_count}."
    assert refusal(blood("D", levels=range(site_count))) == expected


@pytest.mark.parametrize("site_count", [1, 50])
def test_one_to_fifty_sites_are_taken(site_count):
    assert len(screen(blood("D", levels=range(site_count)), None).donors.kept) == 20


def test_people_all_of_one_age_are_refused():
    assert "D.csv: all the donors are aged 30." in refusal(with_facts(blood("D"), age=30.0))
    assert "R.csv: all the reference people are aged 30." in refusal(blood("D"), with_facts(blood("R"), age=30.0))


def test_a_reference_set_without_one_of_the_sites_is_refused():
    reference = replace(blood("R"), sites=("A", "C"))
    assert refusal(blood("D"), reference) == "R.csv: the reference set lacks B, which the donors have."


@pytest.mark.parametrize(("count", "verb"), [(1, "is"), (2, "are")])
def test_people_in_both_sets_are_noted(count, verb):
    donors = blood("D")
    [note] = notes(donors, with_samples(blood("R"), *donors.samples[:count]))
    assert note.startswith(f"{count} of the reference set's people {verb} also among the donors")


def test_donors_of_two_tissues_are_refused():
    assert "these are mixed: saliva (1 donors); blood (19 donors)." in refusal(with_first(blood("D"), tissue="Saliva"))


def test_a_reference_set_of_two_tissues_is_refused():
    reference = with_first(blood("R"), tissue="semen")
    assert "blood (20 donors); semen (1 reference people); blood (19 reference" in refusal(blood("D"), reference)


def test_donors_of_another_tissue_than_the_reference_are_refused():
    donors = with_facts(blood("D"), tissue="saliva")
    assert "saliva (20 donors); blood (20 reference people)." in refusal(donors, blood("R"))


def test_an_unstated_tissue_conflicts_with_any_but_blood():
    donors = with_facts(blood("D"), tissue="saliva")
    reference = with_facts(blood("R"), tissue="")
    assert "blood (20 reference people, assumed since none is stated)" in refusal(donors, reference)


def test_spellings_of_one_tissue_do_not_conflict():
    assert screen(with_first(blood("D"), tissue="Whole_Blood "), blood("R")).tissue == "blood"


def test_the_tissue_of_someone_left_out_does_not_conflict():
    assert screen(with_first(blood("D", 21), tissue="saliva", age=None), None).tissue == "blood"


def test_any_one_tissue_can_be_validated():
    assert screen(with_facts(blood("D"), tissue="Saliva"), with_facts(blood("R"), tissue="saliva")).tissue == "saliva"


def test_an_assumed_tissue_is_noted_for_each_set():
    assert notes(with_facts(blood("D"), tissue=" "), with_facts(blood("R", 25), tissue="")) == [
        "No tissue was stated for 20 donors; it was assumed to be blood.",
        "No tissue was stated for 25 reference people; it was assumed to be blood.",
    ]


@pytest.mark.parametrize(("donor_scale", "reference_scale"), [(1 / 21, 1), (1, 1 / 21)])
def test_a_set_in_fractions_beside_one_in_percent_is_refused(donor_scale, reference_scale):
    cause = refusal(blood("D", scale=donor_scale), blood("R", scale=reference_scale))
    assert "one of them seems to hold fractions and the other percent" in cause


def test_a_set_just_inside_the_limit_of_scale_is_taken():
    assert notes(blood("D", scale=1 / 19), blood("R")) == []


# Against levels (30 - d, 30, 30 + d), the reverse misfits by d x 1.63, which passes 5 points at d = 3.06.
def test_a_reversed_set_is_refused():
    assert "reverse order" in refusal(blood("D", levels=(33.1, 30, 26.9)), blood("R", levels=(26.9, 30, 33.1)))


def test_sites_too_alike_to_tell_a_reversal_are_taken():
    assert notes(blood("D", levels=(33, 30, 27)), blood("R", levels=(27, 30, 33))) == []


# Levels (30 + d, 30, 30 - d) fit (10, 30, 50) better in reverse by (20 + d) / (20 - d), which is 2.5 at d = 8.57.
def test_a_set_must_fit_far_better_in_reverse_to_be_refused():
    assert notes(blood("D", levels=(38.5, 30, 21.5)), blood("R")) == []
    assert "reverse order" in refusal(blood("D", levels=(38.7, 30, 21.3)), blood("R"))
