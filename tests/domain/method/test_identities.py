import pytest

from epiage_desktop.domain.common.messages import Person, listing, message, quoted, sentence
from epiage_desktop.domain.measurement.assay import Site
from epiage_desktop.domain.measurement.plate import Reading, Source, Well
from epiage_desktop.domain.method.assessment import LeftOut
from epiage_desktop.domain.method.identities import Renamer


def renamed(name, content):
    return Renamer({name: "Nobody"}).rewrite(content)


def test_a_typed_name_is_swapped_where_the_same_characters_are_no_name():
    text = message("about", subject=Person("A1"), text=listing(["A1", "A2"]))
    assert sentence(renamed("A1", text)) == "Nobody: A1 and A2"


def test_a_field_that_is_merely_called_name_is_left():
    assert renamed("CpG5", Site("CpG5")) == Site("CpG5")


def test_names_are_found_at_any_depth_and_in_any_letter_case():
    person = LeftOut("ann", listing([quoted("ANN_B2"), quoted("Anna")]))
    assert renamed("Ann", person) == LeftOut("Nobody", listing([quoted("Nobody"), quoted("Anna")]))


def test_a_donors_well_loses_its_own_name_and_its_note():
    well = Well(2, "B-1-Ann", (Reading(1, 40.0),), sample="Ann", note="Born in 1980")
    assert renamed("Ann", well) == Well(2, "Nobody", (Reading(1, 40.0),), sample="Nobody", note="")


def test_a_files_name_may_mention_a_donor():
    assert renamed("Zofia Lis", Source("Zofia Lis re-run.csv", "hash")).name == "Nobody re-run.csv"


@pytest.mark.parametrize(
    ("name", "typed", "expected"),
    [
        ("D100", "D100 and D1000 and D100-2 and xD100", "Nobody and D1000 and D100-2 and xD100"),
        (
            "12",
            "Donor 12 and “12” failed 12 times, as did donor 123",
            "Donor Nobody and “Nobody” failed 12 times, as did donor 123",
        ),
        ("D100", "See “the D100 re-run”", "See “the Nobody re-run”"),
        ("Li", "Li, \"Li\", 'Li' and „Li“", "Li, \"Nobody\", 'Nobody' and „Nobody“"),
        ("Anna", "Anna-rerun.csv of Anna-Lena", "Nobody-rerun.csv of Anna-Lena"),
        ("Weiß", "WEISS.csv", "Nobody.csv"),
        ("Müller", "Mu\u0308ller.csv", "Nobody.csv"),
        ("1024", "1024 wells", "1024 wells"),
    ],
)
def test_in_a_users_words_only_a_clear_mention_is_swapped(name, typed, expected):
    assert renamed(name, typed) == expected
