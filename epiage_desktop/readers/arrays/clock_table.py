"""A linear clock from a table of coefficients, or from EpiAge's own clock file."""

from codecs import BOM_UTF8

import msgspec

from epiage_desktop.domain.arrays.clock import AgeUnit, Clock
from epiage_desktop.domain.arrays.probes import probe_name
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.domain.common.wording import first_names
from epiage_desktop.readers.arrays.coefficients import INTERCEPT, NOT_A_BETA, find_terms, read_coefficients
from epiage_desktop.readers.files.containers import read_grids

CLOCK_FORMAT = 1
LARGEST_COEFFICIENT = 1e9  # far beyond any clock's, and small enough that no sum overflows
OLDEST_ADULT_AGE = 1500  # in the clock's own unit; in months, that is 125 years


def is_clock_file(data: bytes) -> bool:
    return data.removeprefix(BOM_UTF8).lstrip().startswith(b"{")


def read_clock_file(data: bytes, file: str) -> Clock:
    try:
        clock = msgspec.json.decode(data.removeprefix(BOM_UTF8), type=Clock)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal(f"this is not a clock file, or it is damaged: {error}.", file) from error
    if clock.format != CLOCK_FORMAT:
        raise Refusal("this clock was written by a newer EpiAge.", file)
    if not_probes := [name for name in clock.weights if probe_name(name) != name]:
        raise Refusal(f"these are not probe names in lower case: {first_names(not_probes)}.", file)
    _check_clock(clock, file)
    return clock


def clock_file(clock: Clock) -> bytes:
    return msgspec.json.format(msgspec.json.encode(clock), indent=1) + b"\n"


def read_clock_table(
    data: bytes,
    file: str,
    *,
    name: str,
    adult_age: float | None,
    unit: AgeUnit = "years",
    column: str = "",
    intercept: float | None = None,
    citation: str = "",
) -> Clock:
    """`column` picks the coefficients where there are several. `intercept` is for a table that lists none."""
    table = find_terms(read_grids(data, file))
    coefficients = read_coefficients(table, column)
    listed_intercept = coefficients.weights.pop(INTERCEPT, intercept)
    if listed_intercept is None:
        raise table.grid.refusal("no row is named Intercept. Add one, or enter the intercept; 0 is a valid one.")
    if intercept is not None and intercept != listed_intercept:
        raise table.grid.refusal(f"the table's intercept is {listed_intercept:g}, but {intercept:g} was entered.")
    weights = {probe: weight for probe, weight in coefficients.weights.items() if weight != 0}
    clock = Clock(
        name=name.strip(),
        citation=citation,
        adult_age=adult_age,
        unit=unit,
        simulated=any(SIMULATED in text for text in (file, name, coefficients.title)),
        intercept=listed_intercept,
        weights=weights,
        means={probe: mean for probe, mean in coefficients.means.items() if probe in weights},
    )
    _check_clock(clock, file)
    return clock


def _check_clock(clock: Clock, file: str) -> None:
    if not clock.name.strip():
        raise Refusal("the clock needs a name.", file)
    if not any(clock.weights.values()):
        raise Refusal("every coefficient is zero.", file)
    if not all(abs(coefficient) < LARGEST_COEFFICIENT for coefficient in (clock.intercept, *clock.weights.values())):
        raise Refusal("a coefficient is too large.", file)
    if clock.adult_age is not None and not 0 < clock.adult_age < OLDEST_ADULT_AGE:
        raise Refusal("the adult age must be a positive age.", file)
    if not all(0 <= mean <= 1 for mean in clock.means.values()):
        raise Refusal(NOT_A_BETA, file)
