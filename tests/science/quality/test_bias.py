import re

import pytest

from epiage_desktop.science.quality.bias import bias_curves, level_of
from epiage_desktop.workflows.importing.assays import custom_assay
from epiage_desktop.workflows.importing.plates import load_plates
from tests.science.quality.wells import plate, well


def test_bias_curves_agree_with_rbiascorrection(shared, workspace):
    folder = shared / "data" / "standards"
    assay = custom_assay([f"CpG#{number}" for number in range(1, 10)])
    curves = bias_curves(load_plates(workspace, [folder / "cal_type_1.csv"], "standards", assay).plates)
    lines = re.findall(r"^ +\d+: (.*)", (folder / "expected_rbiascorrection.txt").read_text("utf-8"), re.MULTILINE)
    rows = [[float(cell) for cell in line.split()] for line in lines[:9]]
    cubic_sses = [float(line.split()[3]) for line in lines[10:19]]
    assert [curve.relative_error for curve in curves] == pytest.approx([row[0] for row in rows], abs=0.06)
    assert [curve.hyperbolic_sse for curve in curves] == pytest.approx([row[1] for row in rows], abs=0.06)
    assert [curve.cubic_sse for curve in curves] == pytest.approx(cubic_sses, abs=0.06)


@pytest.mark.parametrize(("bias", "at_half"), [(0.5, 32), (1, 47), (4, 74)])
def test_a_known_bias_is_recovered(bias, at_half):
    """At 50%, a curve from 2 to 92 has come b / (b + 1) of the way."""
    [curve] = bias_curves([plate(well("0", 2), well("50", at_half), well("100", 92))])
    assert (curve.bias, curve.y0, curve.y100) == pytest.approx((bias, 2, 92), abs=0.001)
    assert curve.cubic is None


def test_two_levels_give_no_curve():
    assert bias_curves([plate(well("0", 2), well("0", 3), well("100", 92), well("Meyer", 50))]) == ()


@pytest.mark.parametrize(
    ("name", "level"),
    [("25", 25), ("12,5%", 12.5), ("Std 50% B", 50), ("Unmethylated control", 0), ("250", None), ("NTC", None)],
)
def test_a_standards_level_is_in_its_name(name, level):
    assert level_of(name) == level
