"""A stated age: the headings that announce one, and its value in years."""

import re

from epiage_desktop.domain.common.names import letters_and_digits
from epiage_desktop.readers.tables.cells import BadCell, read_quantity

OLDEST = 125  # years; nobody is known to have lived longer than 122
DAYS_PER_YEAR = 365.25

UNITS_PER_YEAR: dict[str, float] = {
    **dict.fromkeys(("y", "yr", "yrs", "year", "years", "jahre", "ans", "anos"), 1),
    **dict.fromkeys(("mo", "mos", "month", "months"), 12),
    **dict.fromkeys(("wk", "wks", "week", "weeks"), DAYS_PER_YEAR / 7),
    **dict.fromkeys(("day", "days"), DAYS_PER_YEAR),
}
UNITS_IN_A_CELL: dict[str, float] = {
    **UNITS_PER_YEAR,
    **{f"{unit} old": per_year for unit, per_year in UNITS_PER_YEAR.items()},
    "yo": 1,
    "a": 1,
}

# Against a heading's letters and digits.
AGE_HEADING = re.compile(
    r"(chronological|chron|real|true|actual|known|donor|subject|patient|sample)?"
    r"(age|ages|alter|edad|eta|idade)"
    r"(at(sampling|collection|[a-z]*draw|donation))?"
    rf"(in)?(?P<unit>{'|'.join(UNITS_PER_YEAR)})?"
    r"(ch1)?"  # GEO's channel
)
UNIT_IN_ANY_HEADING = re.compile(r"(?P<unit>months|weeks|days)")  # for a column that was mapped by hand


def is_age_heading(heading: str) -> bool:
    return AGE_HEADING.fullmatch(letters_and_digits(heading)) is not None


def read_age(text: str, heading: str) -> float | None:
    """In years, or None if none is stated. A unit in the cell outweighs one in the heading."""
    age = read_quantity(text, "age", (*UNITS_IN_A_CELL, "old"))
    if age is None:
        return None
    unit = age.unit if age.unit in UNITS_IN_A_CELL else _unit_in(heading)
    years = age.value / UNITS_IN_A_CELL[unit]
    if not 0 <= years <= OLDEST:
        raise BadCell(f"an age of {text} is outside 0 to {OLDEST} years.")
    return years


def _unit_in(heading: str) -> str:
    letters = letters_and_digits(heading)
    match = AGE_HEADING.fullmatch(letters) or UNIT_IN_ANY_HEADING.search(letters)
    if match and match["unit"]:
        return match["unit"]
    return "years"
