"""A sheet that recomputes each age in the spreadsheet's own formulas. Rows and columns count from 0."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from xlsxwriter.utility import xl_rowcol_to_cell

from epiage_desktop.domain.method.method import Method
from epiage_desktop.domain.method.model import Polynomial, as_polynomial
from epiage_desktop.reports.layout.csv_table import Cell
from epiage_desktop.reports.layout.document import Column, Formula, LiveSheet, columns
from epiage_desktop.science.models.predict import predict

INTERCEPT_CELL = "$B$2"
LINEAR_ROW = 2
SQUARED_ROW = 3
FIRST_SAMPLE_ROW = 4
DIFFERENCE_DECIMALS = 6  # so that the last bits of floating-point sums show as 0

Row = list[Cell | Formula]


class SampleToRecompute(NamedTuple):
    name: str
    means: Mapping[str, float]
    reported_age: float | None = None  # what the formula's age is compared with


def live_sheets(method: Method, samples: Sequence[SampleToRecompute]) -> list[LiveSheet]:
    """One sheet for a model that is an equation, and none for any other."""
    model = as_polynomial(method.model)
    if model is None or not samples:
        return []
    headings = [
        Column("Sample"),
        *columns(*model.sites),
        *columns("Age by formula", "Age reported", "Difference", decimals=4),
    ]
    coefficient_rows: list[Row] = [
        ["Intercept", model.intercept],
        ["Coefficient of the value", *model.linear],
        ["Coefficient of its square", *model.squared],
    ]
    rows = [_padded(row, len(headings)) for row in coefficient_rows]
    for row_number, sample in enumerate(samples, start=FIRST_SAMPLE_ROW):
        rows.append(_sample_row(model, sample, row_number))
    note = "age = intercept + the sum of each coefficient times its term"
    return [LiveSheet("Recompute", headings, rows, note=note)]


def _padded(row: Row, length: int) -> Row:
    return [*row, *[None] * (length - len(row))]


def _sample_row(model: Polynomial, sample: SampleToRecompute, row_number: int) -> Row:
    site_count = len(model.sites)
    values = [sample.means[site] for site in model.sites]
    age = max(float(predict(model, [values])[0]), 0)
    difference = None
    if sample.reported_age is not None:
        age_cell = xl_rowcol_to_cell(row_number, site_count + 1)
        reported_cell = xl_rowcol_to_cell(row_number, site_count + 2)
        difference = Formula(
            f"=ROUND({age_cell}-{reported_cell},{DIFFERENCE_DECIMALS})",
            value=round(age - sample.reported_age, DIFFERENCE_DECIMALS),
        )
    age_by_formula = Formula(_age_formula(row_number, site_count), value=age)
    return [sample.name, *values, age_by_formula, sample.reported_age, difference]


def _age_formula(row_number: int, site_count: int) -> str:
    values = _site_cells(row_number, site_count, absolute=False)
    linear = _site_cells(LINEAR_ROW, site_count, absolute=True)
    squared = _site_cells(SQUARED_ROW, site_count, absolute=True)
    return f"=MAX(0,{INTERCEPT_CELL}+SUMPRODUCT({linear},{values})+SUMPRODUCT({squared},{values},{values}))"


def _site_cells(row_number: int, site_count: int, absolute: bool) -> str:
    """Such as B5:D5."""
    first = xl_rowcol_to_cell(row_number, 1, row_abs=absolute, col_abs=absolute)
    last = xl_rowcol_to_cell(row_number, site_count, row_abs=absolute, col_abs=absolute)
    return f"{first}:{last}"
