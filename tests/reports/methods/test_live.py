import pytest
from msgspec.structs import replace

from epiage_desktop.reports.methods.live import SampleToRecompute, live_sheets
from epiage_desktop.storage.method_file import read_method
from tests.reports.released import EQUATION_METHOD, TREES_METHOD

MEANS = {"CpG1": 50.0, "CpG5": 20.0, "CpG7": 60.0}
AGE = -10 + 0.5 * 20 + 0.25 * 60 + 0.01 * 20**2 + 0.005 * 60**2  # 37


def sheet_for(*samples):
    method = read_method(EQUATION_METHOD)
    model = replace(method.model, intercept=-10.0, linear=(0.5, 0.25), squared=(0.01, 0.005))
    (sheet,) = live_sheets(replace(method, model=model), samples)
    return sheet


def test_the_coefficients_stand_above_their_sites():
    sheet = sheet_for(SampleToRecompute("S", MEANS))
    assert [column.title for column in sheet.columns[:3]] == ["Sample", "CpG5", "CpG7"]
    assert [row[1:3] for row in sheet.rows] == [[-10, None], [0.5, 0.25], [0.01, 0.005], [20, 60]]


def test_each_formula_reads_its_own_row_and_holds_the_equations_value():
    second = sheet_for(SampleToRecompute("R", MEANS), SampleToRecompute("S", MEANS)).rows[4]
    assert second[3].text == "=MAX(0,$B$2+SUMPRODUCT($B$3:$C$3,B6:C6)+SUMPRODUCT($B$4:$C$4,B6:C6,B6:C6))"
    assert second[3].value == pytest.approx(AGE)


def test_the_difference_is_the_formulas_age_less_the_reported_one():
    *_, reported, difference = sheet_for(SampleToRecompute("S", MEANS, reported_age=36.5)).rows[3]
    assert (reported, difference.text, difference.value) == (36.5, "=ROUND(D5-E5,6)", 0.5)


def test_with_no_reported_age_there_is_no_difference():
    assert sheet_for(SampleToRecompute("S", MEANS)).rows[3][4:] == [None, None]


def test_the_value_stops_at_zero_as_the_formula_does():
    assert sheet_for(SampleToRecompute("S", {"CpG5": 1.0, "CpG7": 1.0})).rows[3][3].value == 0


def test_a_model_that_is_no_equation_has_no_sheet():
    assert live_sheets(read_method(TREES_METHOD), [SampleToRecompute("S", MEANS)]) == []
