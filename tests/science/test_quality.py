import re

import pytest
from scipy import stats

from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.domain.quality.control import Control, ControlResult, PlateCheck
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.example.simulation import PCR_SD, PCR_SITE_SD, RUN_SD
from epiage_desktop.science.common.metrics import pearson
from epiage_desktop.science.quality.bias import bias_curves
from epiage_desktop.science.quality.control_names import usual_control
from epiage_desktop.science.quality.discordance import discordance, two_sided_quantile
from epiage_desktop.science.quality.drift import charts
from epiage_desktop.science.quality.scatter import repeatability
from epiage_desktop.workflows.importing.assays import custom_assay, default_assay
from epiage_desktop.workflows.importing.plates import load_plates
from epiage_desktop.workflows.importing.sources import File
from epiage_desktop.workflows.lab.settings import save_limits
from epiage_desktop.workflows.review import decisions
from epiage_desktop.workflows.review.samples import samples_of
from tests.plates import CONTROLS, CPGS, NOTHING, TYPICAL, grid, near, saved, write_plate, write_table
from tests.science.lab import simulated

PATTERN = "{sample}_{pcr}{run}"


def samples(workspace, *plates):
    files, assay = [File(f"run{at}.csv", saved(grid(rows))) for at, rows in enumerate(plates)], default_assay(workspace)
    return samples_of(
        workspace, load_plates(workspace, files, "casework", assay, Profile(id_pattern=PATTERN)).plates, assay
    )


def test_the_mean_is_within_each_pcr_first_and_leaves_failed_values_out(workspace):
    failed = ((99.0, "Failed"), *near(4)[1:])
    [sample] = samples(workspace, [("X_A1", near(0)), ("X_A2", near(1)), ("X_B1", near(3)), ("X_C1", failed)]).samples
    assert sample.means["CpG1"] == pytest.approx(TYPICAL[0] + (0.5 + 3) / 2)
    assert sample.means["CpG2"] == pytest.approx(TYPICAL[1] + (0.5 + 3 + 4) / 3)
    assert sample.status == "ok"


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("NTC", "no-template"),
        ("BLANK", "no-template"),
        ("100% MC", "methylated"),
        ("100%_MC", "methylated"),
        ("Low Meth Control", "unmethylated"),
        ("50% control", "intermediate"),
        ("Control 12", None),
        ("Waters", None),
    ],
)
def test_controls_are_known_by_name(name, kind):
    assert getattr(usual_control(name), "kind", None) == kind


@pytest.mark.parametrize(
    "control",
    [("NTC", ((3.0, "Failed"), *NOTHING[1:])), ("0%", (1, 1, 25.0, 1, 1, 1, 1)), ("100%", near(0)), ("100%", NOTHING)],
)
def test_a_failed_control_withholds_its_own_plate_only(epiage, tmp_path, control):
    bad = write_plate(tmp_path / "bad.csv", [("X", near(0)), control])
    good = write_plate(tmp_path / "good.csv", [("Y", near(1)), *CONTROLS])
    rows = epiage("aggregate", bad, good).rows
    assert [(row["sample"], row["status"], row["CpG1"]) for row in rows] == [
        ("X", "withheld", ""),
        ("Y", "ok", "46.100000"),
    ]


def test_the_lab_sets_its_limits_and_its_own_controls(workspace):
    plate = [("X", near(0)), ("0%", (12.0,) * 7), ("Standard K", near(0.5))]
    assert [each.status for each in samples(workspace, plate).samples] == ["withheld"] * 2
    save_limits(workspace, Limits(unmethylated_max=15, controls=(Control("standard k", "positive"),)))
    assert [each.status for each in samples(workspace, plate).samples] == ["ok"]


def test_a_check_value_holds_the_sample_in_review_until_it_is_decided(workspace):
    plate = [("X_A1", ((47.1, "Check"), *near(2)[1:])), ("X_B1", near(0))]
    [sample] = (found := samples(workspace, plate)).samples
    assert (sample.status, sample.means["CpG1"]) == ("review", pytest.approx(46.1))
    decisions.accept(workspace, sample, sample.findings, "", "Looked at the pyrogram")
    assert samples(workspace, plate).samples[0].status == "ok"
    assert samples(workspace, plate, [("X_C1", near(1))]).samples[0].status == "review"  # new data, new look
    decisions.undo(workspace, samples(workspace, plate).quality.decisions[0], "Too hasty")
    assert samples(workspace, plate).samples[0].status == "review"
    decisions.decide(workspace, "exclude", [found.quality.wells[0].id], "", "Low peak", ["CpG1"])
    [sample] = samples(workspace, plate).samples
    assert (sample.status, sample.means["CpG1"], sample.means["CpG2"]) == ("ok", 45.1, pytest.approx(30.6))


def test_a_bare_name_in_two_runs_needs_a_word(epiage, tmp_path):
    files = [write_plate(tmp_path / f"{shift}.csv", [("Item 1", near(shift))]) for shift in (0, 1)]
    refused = epiage("aggregate", *files)
    assert (refused.status, "--join" in refused.err) == (2, True)
    [row] = epiage("aggregate", *files, "--join").rows
    assert (row["pcrs"], row["runs"]) == ("1", "2")


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        ("replace", [(47.1, 1)]),
        ("join", [(46.1, 1)]),
        ("join-as-pcr", [(46.1, 2)]),
        ("separate", [(45.1, 1), (47.1, 1)]),
    ],
)
def test_a_rerun_is_treated_as_the_analyst_decides(workspace, action, expected):
    plates = [("X_A1", near(0))], [("X_A1", near(2))]
    found = samples(workspace, *plates)
    assert found.samples[0].status == "withheld"
    decisions.decide_rerun(workspace, action, [found.quality.wells], found.quality.plates[1].plate, "Run again")
    after = samples(workspace, *plates).samples
    assert [(round(s.means["CpG1"], 6), len({w.pcr for w in s.replicates})) for s in after] == expected
    assert {sample.status for sample in after} == {"ok"}


def test_the_labs_scatter_is_recovered_and_sets_the_limits(workspace):
    people = simulated(400, 1, pcrs=3, runs=2).samples
    lab = repeatability(each.replicates for each in people)
    assert lab.scatters[0].run_sd == pytest.approx(RUN_SD, rel=0.06)
    assert lab.scatters[0].pcr_sd == pytest.approx((PCR_SD**2 + PCR_SITE_SD**2) ** 0.5, rel=0.08)
    assert sum(bool(discordance(each.replicates, lab, 0.1)) for each in people) <= 2
    [sample] = samples(workspace, [("X_A1", near(0)), ("X_B1", near(0.5)), ("X_C1", near(15))]).samples
    assert "Discordant" in discordance(sample.replicates, lab, 0.1)[0].text


@pytest.mark.parametrize("df", [8, 30, 300])
def test_students_limit_matches_scipy(df):
    assert two_sided_quantile(1e-5, df) == pytest.approx(stats.t.isf(0.5e-5, df), rel=0.02)


def test_the_simulated_lab_comes_near_the_papers_correlations():
    people = simulated(3000, 0, ages=(0, 91)).samples
    assert all(0.84 < pearson([s.means[site] for s in people], [s.age for s in people]) < 0.93 for site in CPGS)


def test_bias_curves_agree_with_rbiascorrection(shared, workspace):
    folder, assay = shared / "data" / "standards", custom_assay([f"CpG#{number}" for number in range(1, 10)])
    curves = bias_curves(load_plates(workspace, [folder / "cal_type_1.csv"], "standards", assay).plates)
    lines = re.findall(r"^ +\d+: (.*)", (folder / "expected_rbiascorrection.txt").read_text("utf-8"), re.MULTILINE)
    first, second = ([list(map(float, line.split())) for line in lines[at : at + 9]] for at in (0, 10))
    assert [curve.relative_error for curve in curves] == pytest.approx([row[0] for row in first], abs=0.06)
    assert [curve.hyperbolic_sse for curve in curves] == pytest.approx([row[1] for row in first], abs=0.06)
    assert [curve.cubic_sse for curve in curves] == pytest.approx([row[3] for row in second], abs=0.06)


@pytest.mark.parametrize(
    ("later", "rule"),
    [([51, 49], ""), ([54], "beyond 3 SD"), ([52.5, 52.5], "2 runs"), ([48.5] * 4, "4 runs"), ([50.2] * 10, "10 runs")],
)
def test_drift_follows_westgards_rules(later, rule):
    def check(at, value):
        result = ControlResult(Control("50%", "intermediate", 50), "passed", "", ("A1",), {"CpG1": value})
        return PlateCheck(str(at), "", "", "", "", (result,))

    chart = charts([check(*each) for each in enumerate([49, 50, 51, *later])], {"0", "1", "2"})[0]
    assert (chart.centre, chart.sd, chart.drifting) == (50, 1, bool(rule))
    assert chart.points[-1].drift.startswith(rule)


@pytest.mark.parametrize(("name", "age"), [("NTC", 0), ("NTC", 30), ("Blank", 0)])
def test_an_age_typed_beside_a_blank_does_not_make_it_a_person(epiage, tmp_path, name, age):
    table = write_table(tmp_path / "a.csv", [["sample", "age", *CPGS], ["X", 40, *TYPICAL], [name, age, *near(3)]])
    assert [(row["sample"], row["status"]) for row in epiage("aggregate", table).rows] == [("X", "withheld")]


def test_two_exports_that_name_a_well_differently_are_refused(epiage, tmp_path):
    values = [tuple(round(value + shift, 2) for value in near(0.03)) for shift in (0, 5)]
    files = [write_plate(tmp_path / f"{names}.csv", list(zip(names, values, strict=True))) for names in ("XY", "YX")]
    assert "there this well is “X”, and here “Y”" in epiage("aggregate", *files).err
