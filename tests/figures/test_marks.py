import io

import pytest
from matplotlib.image import imread

from epiage_desktop.domain.casework.estimate import Estimate
from epiage_desktop.domain.quality.chart import Chart, ChartPoint
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.domain.quality.quality_record import BiasCurve
from epiage_desktop.domain.quality.sample import ONE_WELL
from epiage_desktop.figures.export import picture
from epiage_desktop.figures.quality import control_chart, plate_map
from epiage_desktop.figures.results import interval_figure
from epiage_desktop.figures.sites import bias_curves


def interval_axes(estimate):
    return interval_figure([estimate], youngest=19, oldest=70, simulated=False).axes[0]


def x_by_marker(axes):
    return [(line.get_marker(), line.get_xdata()[0]) for line in axes.lines if line.get_marker() != "None"]


def points_by_label(figure):
    handles, labels = figure.axes[0].get_legend_handles_labels()
    return {name: line.get_xydata().tolist() for name, line in zip(labels, handles, strict=True)}


def texts_of(axes):
    return [text.get_text() for text in axes.texts]


def chart_point(value, verdict="passed", baseline=False, drift="", lot=""):
    return ChartPoint(file="", run_date="", lot=lot, value=value, verdict=verdict, baseline=baseline, drift=drift)


def test_a_closed_interval_has_a_bar_at_each_end():
    axes = interval_axes(Estimate("S", 40, lower=31, upper=49, scheme=ONE_WELL))
    assert x_by_marker(axes) == [("|", 31), ("|", 49), ("o", 40)]


def test_an_open_end_is_an_arrow_beyond_the_validated_ages():
    axes = interval_axes(Estimate("S", 40, lower=None, upper=None, scheme=ONE_WELL))
    assert x_by_marker(axes) == [("<", 11), (">", 78), ("o", 40)]


def test_an_estimate_with_no_interval_has_no_arrows():
    assert x_by_marker(interval_axes(Estimate("S", 40))) == [("o", 40)]


def test_a_withheld_sample_has_words_and_no_mark():
    axes = interval_axes(Estimate("S", None))
    assert (x_by_marker(axes), texts_of(axes)) == ([], ["withheld: no age"])


def test_an_age_in_review_says_so_in_words():
    assert texts_of(interval_axes(Estimate("S", 40, findings=(Finding("review", "x", "Text"),)))) == ["40.0 (review)"]


def test_the_plate_map_puts_each_well_at_its_place():
    figure = plate_map("plate.csv", [("A1", "ok", False), ("H12", "excluded", False), ("", "failed", False)], False)
    assert points_by_label(figure) == {"ok": [[1, 0]], "excluded": [[12, 7]]}


def test_the_control_chart_marks_each_run_by_the_worst_that_is_known_of_it():
    points = (
        chart_point(50, baseline=True),
        chart_point(51),
        chart_point(57, baseline=True, drift="A rule"),
        chart_point(90, verdict="failed", drift="A rule"),
    )
    assert points_by_label(control_chart(Chart("50%", "CpG1", points, None, None), False)) == {
        "Validation": [[1, 50]],
        "Other runs": [[2, 51]],
        "Drift": [[3, 57]],
        "Failed": [[4, 90]],
    }


def test_the_control_chart_draws_two_and_three_standard_deviations_either_way():
    axes = control_chart(Chart("50%", "CpG1", (chart_point(51),), centre=50, sd=2), False).axes[0]
    levels = [line.get_ydata()[0] for line in axes.lines if len(line.get_ydata()) == 2]
    assert sorted(levels) == [44, 46, 50, 54, 56]


def test_the_control_chart_names_a_lot_where_it_starts():
    points = tuple(chart_point(50, lot=lot) for lot in "AABBA")
    axes = control_chart(Chart("50%", "CpG1", points, None, None), False).axes[0]
    assert texts_of(axes) == ["lot A", "lot B", "lot A"]


def test_the_bias_curve_runs_from_y0_to_y100_and_sags_under_a_bias_below_one():
    curve = BiasCurve(
        "CpG1", ((0, 5),), 5, 95, bias=0.5, hyperbolic_sse=0, cubic=None, cubic_sse=None, relative_error=0
    )
    readings = dict(points_by_label(bias_curves([curve], False))["Hyperbolic"])
    assert [readings[0], readings[50], readings[100]] == pytest.approx([5, 5 + 90 / 3, 95])


def test_a_picture_for_the_screen_fills_its_pixels():
    png = picture(plate_map, ("plate.csv", [("A1", "ok", True)], False), "png", pixels=(460, 230, 2))
    assert imread(io.BytesIO(png)).shape[:2] == (460, 920)
