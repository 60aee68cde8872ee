"""Refusing a file that gives one person two ages."""

from epiage_desktop.domain.measurement.ages import ages_conflict
from epiage_desktop.domain.measurement.donor import Donor
from epiage_desktop.domain.measurement.plate import Well
from epiage_desktop.readers.files.grid import Grid


def check_same_age(grid: Grid, name: str, earlier: Donor | Well, later: Donor | Well) -> None:
    if ages_conflict(earlier.age, later.age):
        cause = f"{name} has two ages: {earlier.age:g} in row {earlier.row}, and {later.age:g} here."
        raise grid.refusal(cause, later.row - 1)
