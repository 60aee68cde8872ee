"""What a well holds: a control, a person's sample, or something that may be either."""

from epiage_desktop.domain.measurement.plate import Well
from epiage_desktop.domain.quality.control import Control
from epiage_desktop.science.quality.control_names import may_be_no_template, named_control
from epiage_desktop.science.quality.controls import usable_values
from epiage_desktop.science.quality.joining import PlacedWell
from epiage_desktop.science.quality.rules import Rules


def control_in(placed: PlacedWell, rules: Rules) -> Control | None:
    """The analyst's word comes first, then the lab's list. Someone with an age is otherwise a donor."""
    role_decisions = placed.decisions_to("role")
    if role_decisions:
        return role_decisions[-1].control
    return _control_by_name(placed, rules)


def is_overruled(placed: PlacedWell, rules: Rules) -> bool:
    """Named as a control, and said by an analyst to be none. Every report on the plate must show that decision."""
    if not placed.decisions_to("role") or control_in(placed, rules):
        return False
    return _control_by_name(placed, rules) is not None


def may_be_control(placed: PlacedWell, rules: Rules) -> bool:
    """Whether the well puts its plate in doubt until an analyst says what it holds."""
    if placed.name in rules.ages or placed.decisions_to("role"):
        return False
    return may_be_contaminated_blank(placed.name, placed.well)


def may_be_contaminated_blank(name: str, well: Well) -> bool:
    """Such as a well named "Blank Meyer" that has a result and no age."""
    return well.age is None and may_be_no_template(name) and bool(usable_values(well))


def _control_by_name(placed: PlacedWell, rules: Rules) -> Control | None:
    return named_control(placed.name, placed.well, rules.limits.controls, rules.ages.get(placed.name))
