"""A sheet that recomputes each age in the spreadsheet's own formulas."""

from collections.abc import Mapping, Sequence

from xlsxwriter.utility import xl_rowcol_to_cell

from epiage_desktop.domain.method.method import Method
from epiage_desktop.domain.method.model import as_polynomial
from epiage_desktop.reports.layout.csv_table import Cell
from epiage_desktop.reports.layout.document import Column, Formula, LiveSheet, columns
from epiage_desktop.science.models.predict import predict

FIRST_SAMPLE = 4  # below the titles and the three rows of coefficients


def live_sheets(method: Method, people: Sequence[tuple[str, Mapping[str, float], float | None]]) -> list[LiveSheet]:
    """`people` have a name, their means, and the age that the report gives. Only an equation has such a sheet."""
    model = as_polynomial(method.model)
    if model is None or not people:
        return []
    count = len(model.sites)

    def across(row: int, fixed: bool = False) -> str:
        return ":".join(xl_rowcol_to_cell(row, column, fixed, fixed) for column in (1, count))

    blank: list[Cell] = [None] * (count + 2)
    rows: list[Sequence[Cell | Formula]] = [
        ["Intercept", model.intercept, *blank],
        ["Coefficient of the value", *model.linear, *blank[:3]],
        ["Coefficient of its square", *model.squared, *blank[:3]],
    ]
    for row, (name, means, reported) in enumerate(people, FIRST_SAMPLE):
        values, own = [means[site] for site in model.sites], across(row)
        age = max(float(predict(model, [values])[0]), 0)
        sums = f"$B$2+SUMPRODUCT({across(2, True)},{own})+SUMPRODUCT({across(3, True)},{own},{own})"
        live, given = (xl_rowcol_to_cell(row, count + at) for at in (1, 2))
        gap = None if reported is None else Formula(f"=ROUND({live}-{given},6)", round(age - reported, 6))
        rows.append([name, *values, Formula(f"=MAX(0,{sums})", age), reported, gap])
    heads = [
        Column("Sample"),
        *columns(*model.sites),
        *columns("Age by formula", "Age reported", "Difference", decimals=4),
    ]
    return [LiveSheet("Recompute", heads, rows, "age = intercept + the sum of each coefficient times its term")]
