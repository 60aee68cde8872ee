import pytest

from epiage_desktop.domain.quality.control import Control
from epiage_desktop.science.quality.control_names import named_control, usual_control
from tests.science.quality.wells import well


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("NTC", "no-template"),
        ("NTC Meyer", "no-template"),
        ("BLANK", "no-template"),
        ("100% MC", "methylated"),
        ("100%_MC", "methylated"),
        ("High Meth Control", "methylated"),
        ("0%", "unmethylated"),
        ("100% unmethylated", "unmethylated"),
        ("0% unmethylated", "unmethylated"),
        ("Low Meth Control", "unmethylated"),
        ("50% control", "intermediate"),
        ("Positive control", "positive"),
    ],
)
def test_controls_are_known_by_name(name, kind):
    assert usual_control(name).kind == kind


@pytest.mark.parametrize("name", ["Control 12", "Waters", "Blank Meyer", "High", "Meyer 50%", "150%"])
def test_other_names_are_peoples(name):
    assert usual_control(name) is None


def test_an_intermediate_control_expects_the_percentage_in_its_name():
    assert usual_control("Std 12,5%").expected == 12.5


def test_the_labs_list_comes_before_the_usual_names_and_an_age():
    listed = Control("blank", "known-age", 40)
    assert named_control("Blank", well("Blank", age=40), [listed]) == listed


def test_a_control_is_known_by_its_wells_whole_name_too():
    listed = Control("K_A1", "positive")
    assert named_control("K", well("K_A1"), [listed]) == listed
    assert named_control("Pos", well("Pos_Ctrl1"), []).kind == "positive"


def test_someone_with_an_age_is_a_donor():
    assert named_control("Blank", well("Blank", age=40), []) is None
    assert named_control("Blank", well("Blank"), [], age=40) is None


@pytest.mark.parametrize(("name", "age"), [("NTC", 0), ("NTC", 30), ("Blank", 0)])
def test_an_age_typed_beside_a_blank_does_not_make_it_a_person(name, age):
    assert named_control(name, well(name, age=age), []).kind == "no-template"
