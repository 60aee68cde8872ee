import pytest

from epiage_desktop.domain.quality.control import Control, ControlResult, PlateCheck
from epiage_desktop.science.quality.drift import ALL_SITES, charts

HALF = Control("50%", "intermediate", 50)
VALIDATION = {"0", "1", "2"}


def check(number, value, verdict="passed", control=HALF):
    result = ControlResult(control, verdict, "", ("A1",), {"CpG1": value})
    return PlateCheck(str(number), "", "", "", "", (result,))


def chart_of(*values):
    return charts([check(number, value) for number, value in enumerate(values)], VALIDATION)[0]


@pytest.mark.parametrize(
    ("later", "rule"),
    [
        ([51, 49], ""),
        ([53], ""),
        ([53.1], "beyond 3 SD"),
        ([46.9], "beyond 3 SD"),
        ([52.5, 52], ""),
        ([52.5, 47.5], ""),
        ([52.1, 52.1], "2 runs in a row beyond 2 SD"),
        ([48.9] * 3, ""),
        ([49] * 4, ""),
        ([48.9] * 4, "4 runs in a row beyond 1 SD"),
        ([50.2] * 9, ""),
        ([50.2] * 10, "10 runs in a row on one side"),
        ([54, 50], ""),
    ],
)
def test_drift_follows_westgards_rules(later, rule):
    chart = chart_of(49, 50, 51, *later)
    assert (chart.centre, chart.sd, chart.drifting, chart.points[-1].drift) == (50, 1, bool(rule), rule)


def test_a_control_that_always_read_the_same_is_given_some_spread():
    chart = chart_of(50, 50, 50, 51.5)
    assert (chart.sd, chart.drifting) == (0.5, False)


def test_a_failed_run_is_no_part_of_the_baseline_which_needs_three():
    chart = charts([check(0, 49), check(1, 51), check(2, 90, "failed"), check(3, 70)], VALIDATION)[0]
    assert (chart.centre, chart.sd, chart.drifting) == (None, None, False)


def test_an_incomplete_control_has_no_mean_of_all_sites():
    drawn = charts([check(0, 50), check(1, 50, "incomplete")], VALIDATION)
    assert [(chart.site, len(chart.points)) for chart in drawn] == [(ALL_SITES, 1), ("CpG1", 2)]


def test_each_material_has_one_chart_whatever_its_name_and_a_blank_has_none():
    controls = [
        Control("100% MC", "methylated"),
        Control("100%_MC", "methylated"),
        HALF,
        Control("K", "known-age", 40),
        Control("NTC", "no-template"),
    ]
    drawn = charts([check(number, 50, control=control) for number, control in enumerate(controls)], VALIDATION)
    assert [chart.control for chart in drawn if chart.site == "CpG1"] == [
        "Methylated (100%)",
        "Intermediate (50%)",
        "K",
    ]
