import pytest

from epiage_desktop.domain.quality.control import Control
from epiage_desktop.science.quality.joining import place
from epiage_desktop.science.quality.roles import is_overruled
from epiage_desktop.science.quality.rules import Rules
from tests.science.quality.wells import decision, plate, well


@pytest.mark.parametrize(
    ("name", "said_to_hold", "expected"),
    [("NTC", [None], True), ("NTC", [], False), ("NTC", [Control("NTC", "positive")], False), ("X", [None], False)],
)
def test_only_a_control_that_an_analyst_said_to_be_a_person_is_overruled(name, said_to_hold, expected):
    run = plate(well(name))
    [placed] = place([run], [decision("role", (run, 0), control=control) for control in said_to_hold])
    assert is_overruled(placed, Rules()) is expected
