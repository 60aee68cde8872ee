"""A linear clock from a table of coefficients, or from EpiAge's own clock file."""

import math
import re

import msgspec

from epiage_desktop.domain.arrays.clock import AgeUnit, Clock
from epiage_desktop.domain.arrays.probes import probe_name
from epiage_desktop.domain.common.errors import Question, Refusal
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.domain.common.wording import first_names
from epiage_desktop.readers.arrays.cells import number
from epiage_desktop.readers.files.containers import read_grids
from epiage_desktop.readers.files.grid import Grid

INTERCEPT = re.compile(r"\W*(intercept|constant|const)\W*", re.IGNORECASE)
WEIGHT = re.compile(r"coef|weight|estimate|effect", re.IGNORECASE)
MEAN = re.compile(
    r"(reference|ref|training)?\W?_?(mean|median)(\W?_?(beta|by\W?cpg))?s?|gold\W?standard\d?", re.IGNORECASE
)


def is_clock_file(data: bytes) -> bool:
    return data.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{")


def read_clock_file(data: bytes, file: str) -> Clock:
    try:
        clock = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=Clock)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal(f"this is not a clock file, or it is damaged: {error}.", file) from error
    if clock.format != 1:
        raise Refusal("this clock was written by a newer EpiAge.", file)
    if odd := [probe for probe in clock.weights if probe_name(probe) != probe]:
        raise Refusal(f"these are not probe names in lower case: {first_names(odd)}.", file)
    return _checked(clock, file)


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
    grid, top, names = _find_probes(data, file)
    heading_row = next((row for row in range(top - 1, -1, -1) if sum(map(bool, grid.rows[row])) > 1), None)
    rows = [row for row in range(top, len(grid.rows)) if any(grid.rows[row])]
    headings = {
        index: grid.cell(heading_row, index) if heading_row is not None else ""
        for index in range(max(len(grid.rows[row]) for row in rows))
        if index != names and any(number(grid.cell(row, index) or "text") is not None for row in rows)
    }
    mean_column = next((index for index, heading in headings.items() if MEAN.fullmatch(heading)), None)
    weight_column = _weight_column(grid, {i: h for i, h in headings.items() if i != mean_column}, column)
    width = len(grid.rows[top if heading_row is None else heading_row])

    terms: dict[str, float] = {}
    means: dict[str, float] = {}
    for row in rows:
        label = grid.cell(row, names)
        if not (term := "intercept" if INTERCEPT.fullmatch(label) else probe_name(label)):
            if not grid.cell(row, weight_column):
                continue  # a footnote
            raise grid.refusal(f'"{label}" is neither a probe name nor the intercept.', row, names)
        if term in terms:
            raise grid.refusal(f"{label} is listed twice.", row, names)
        if grid.delimited and any(grid.rows[row][width:]):
            raise grid.refusal("this row has more cells than the header. Does a decimal comma split a number?", row)
        weight = number(grid.cell(row, weight_column))
        # In a table of several clocks, an empty cell is a probe that this one does not use.
        if weight is None or math.isinf(weight) or (math.isnan(weight) and (not column or term == "intercept")):
            raise grid.refusal(
                f'the coefficient "{grid.cell(row, weight_column)}" is not a number.', row, weight_column
            )
        terms[term] = 0.0 if math.isnan(weight) else weight
        if mean_column is not None and term != "intercept":
            if (mean := number(grid.cell(row, mean_column))) is None or abs(mean - 0.5) > 0.5:
                raise grid.refusal("a reference mean must be a beta from 0 to 1.", row, mean_column)
            means |= {} if math.isnan(mean) else {term: mean}

    listed = terms.pop("intercept", intercept)
    if listed is None:
        raise grid.refusal("no row is named Intercept. Add one, or enter the intercept; 0 is a valid one.")
    if intercept is not None and intercept != listed:
        raise grid.refusal(f"the table's intercept is {listed:g}, but {intercept:g} was entered.")
    weights = {probe: weight for probe, weight in terms.items() if weight}
    clock = Clock(
        name=name.strip(),
        citation=citation,
        adult_age=adult_age,
        unit=unit,
        simulated=SIMULATED in " ".join([file, name, *(cell for row in grid.rows[:top] for cell in row)]),
        intercept=listed,
        weights=weights,
        means={probe: mean for probe, mean in means.items() if probe in weights},
    )
    return _checked(clock, file)


def _find_probes(data: bytes, file: str) -> tuple[Grid, int, int]:
    """The sheet, first row and column of the terms."""
    found = []
    for grid in read_grids(data, file):
        cells = ((row, column, cell) for row, line in enumerate(grid.rows) for column, cell in enumerate(line))
        if not grid.hidden and (spot := next(((row, column) for row, column, cell in cells if probe_name(cell)), None)):
            row, column = spot
            top = next((above for above in range(row) if INTERCEPT.fullmatch(grid.cell(above, column))), row)
            found.append((grid, top, column))
    if not found:
        raise Refusal("no probe, such as cg00000292, is named here. A clock needs a row for each.", file)
    if len(found) > 1:
        raise Refusal(
            f"several sheets list probes: {first_names([grid.sheet for grid, _, _ in found])}. Save one alone.", file
        )
    return found[0]


def _weight_column(grid: Grid, headings: dict[int, str], chosen: str) -> int:
    if chosen:
        fitting = [index for index, heading in headings.items() if folded(heading) == folded(chosen)]
    else:
        named = [index for index, heading in headings.items() if heading]
        fitting = [index for index in named if WEIGHT.search(headings[index])] or named or list(headings)
    if len(fitting) == 1:
        return fitting[0]
    if not headings:
        raise grid.refusal("no column holds coefficients.")
    cause = (
        f"name the column that holds this clock's coefficients. There are {first_names(list(headings.values()), 12)}."
    )
    raise Question("columns", cause, grid.file, grid.place())


def _checked(clock: Clock, file: str) -> Clock:
    for wrong, cause in (
        (not clock.name.strip(), "the clock needs a name."),
        (not any(clock.weights.values()), "every coefficient is zero."),
        (
            not all(abs(each) < 1e9 for each in (clock.intercept, *clock.weights.values())),
            "a coefficient is too large.",
        ),
        (clock.adult_age is not None and not 0 < clock.adult_age < 1500, "the adult age must be a positive age."),
        (not all(0 <= mean <= 1 for mean in clock.means.values()), "a reference mean must be a beta from 0 to 1."),
    ):
        if wrong:
            raise Refusal(cause, file)
    return clock
