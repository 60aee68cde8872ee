import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.measurement.profile import MappedColumn
from tests.readers.sheets import PROBES, ages_of, wells_of


def array_with(headings, cells):
    return f"sample,{headings},{','.join(PROBES[:3])}\nA,{cells},0.1,0.5,0.9\n"


@pytest.mark.parametrize(
    ("heading", "cell", "years"),
    [
        ("Age", "40.5", 40.5),
        ("Patient age", "40", 40),
        ("Alter", "40 Jahre", 40),
        ("age:ch1", "40y", 40),
        ("Age at blood draw", "40 yrs old", 40),
        ("Age (months)", "18", 1.5),
        ("age_mo", "18", 1.5),
        ("Age in days", "730.5", 2),
        ("Age (day)", "730.5", 2),
        ("Age", "6 mo", 0.5),
        ("Age", "1461 wks", 28),
        ("Age (months)", "3 years", 3),
        ("Age", "125", 125),
        ("Age", "0", 0),
        ("Age", "unknown", None),
    ],
)
def test_an_age_is_the_same_in_a_donor_sheet_a_plate_and_an_array(read_array, heading, cell, years):
    expected = None if years is None else pytest.approx(years)
    assert ages_of(f"sample,{heading}\nA,{cell}\n") == {"A": expected}
    assert wells_of(f"sample,{heading},CpG1,CpG2\nA,{cell},10,20\n")[0].age == expected
    assert read_array(array_with(heading, cell))[0].samples[0].age == expected


@pytest.mark.parametrize("cell", ["125.1", "-1", ">89", "30-40", "6 m"])
def test_what_is_no_plain_age_is_refused_in_a_donor_sheet_and_stays_a_fact_of_an_array(read_array, cell):
    with pytest.raises(Refusal, match="cell B2"):
        ages_of(f"sample,age\nA,{cell}\n")
    [sample] = read_array(array_with("age", cell))[0].samples
    assert (sample.age, sample.facts) == (None, {"age": cell})


@pytest.mark.parametrize("heading", ["Gestational age", "DNAmAge", "Age group", "Stage"])
def test_another_kind_of_age_is_not_the_persons(read_array, heading):
    assert wells_of(f"sample,{heading},CpG1,CpG2\nA,40,10,20\n")[0].age is None
    assert read_array(array_with(heading, "40"))[0].samples[0].age is None


def test_how_long_an_arrays_sample_was_stored_is_not_the_persons_age(read_array):
    assert read_array(array_with("sample age,age", "2,40"))[0].samples[0].age == 40


@pytest.mark.parametrize(
    ("second", "notes"),
    [("40.05", []), ("40.06", ['Samples with two ages in betas.csv, of which the first was used (1): "A".'])],
)
def test_an_array_with_two_ages_has_the_first_and_a_note_if_they_conflict(read_array, second, notes):
    [table] = read_array(array_with("age,donor age", f"40,{second}"))
    assert (table.samples[0].age, [str(note) for note in table.file.notes]) == (40, notes)


def test_a_heading_mapped_by_hand_still_gives_its_unit():
    mapped = (MappedColumn("Lifetime in months", "age"),)
    assert ages_of("sample,Lifetime in months\nA,18\n", columns=mapped) == {"A": 1.5}


TWO_AGES = {
    "donor sheet": lambda second: [*ages_of(f"sample,age\nA,40\na,{second}\n").values()],
    "wide table": lambda second: [wells_of(f"sample,age,CpG1,CpG2\nA,40,10,20\na,{second},11,21\n")[0].age],
    "long table": lambda second: [wells_of(f"sample,age,site,meth\nA,40,CpG1,10\nA,{second},CpG2,20\n")[0].age],
}


@pytest.mark.parametrize("kind", TWO_AGES)
def test_two_ages_of_one_person_may_differ_only_by_rounding(kind):
    assert TWO_AGES[kind]("40.05") == [40]
    with pytest.raises(Refusal, match=r"row 3: . has two .*40.* in row 2, and 40.06 here"):
        TWO_AGES[kind]("40.06")
