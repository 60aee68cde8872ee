import subprocess
import sys

import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.quality.control import Control
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.workflows.importing.assays import default_assay
from epiage_desktop.workflows.importing.donors import load_ages, store_ages, withdraw_ages
from epiage_desktop.workflows.importing.plates import load_plates, store_plates
from epiage_desktop.workflows.importing.sources import File
from epiage_desktop.workflows.lab.settings import save_limits
from epiage_desktop.workflows.review.control_charts import control_charts
from epiage_desktop.workflows.review.samples import require_ages, stored_people, with_bias_curves
from tests.plates import CONTROLS, CPGS, NOTHING, TYPICAL, grid, near, saved, write_plate, write_table


def load(workspace, rows, use="donors"):
    return load_plates(workspace, [File("run.csv", saved(grid(rows)))], use, default_assay(workspace))


def donors(workspace):
    return stored_people(workspace, "donors", default_assay(workspace))


def statuses(workspace):
    return {sample.name: sample.status for sample in donors(workspace).samples}


def import_ages(workspace, ages, use="donors"):
    sheet = load_ages(workspace, File("ages.csv", saved([["sample", "age"], *ages.items()])), use)
    store_ages(workspace, sheet)
    return sheet


def test_the_lab_sets_its_limits_and_its_own_controls(workspace):
    store_plates(workspace, load(workspace, [("X", near(0)), ("0%", (12.0,) * 7), ("Standard K", near(0.5))]))
    import_ages(workspace, {"X": 40, "Standard K": 50})
    assert statuses(workspace) == {"X": "withheld", "Standard K": "withheld"}
    save_limits(workspace, Limits(unmethylated_max=15, controls=(Control("standard k", "positive"),)))
    assert statuses(workspace) == {"X": "ok"}


def test_a_donor_takes_no_age_from_the_reference_sets_sheet(workspace):
    store_plates(workspace, load(workspace, [("X", near(0)), ("Y", near(1))]))
    import_ages(workspace, {"X": 40})
    import_ages(workspace, {"Y": 50}, "reference")
    assert statuses(workspace) == {"X": "ok", "Y": "withheld"}


def test_a_withdrawn_sheet_gives_no_ages(workspace):
    store_plates(workspace, load(workspace, [("X", near(0))]))
    withdraw_ages(workspace, import_ages(workspace, {"X": 40}), "The wrong study")
    assert statuses(workspace) == {"X": "withheld"}


def test_measured_donors_without_an_age_are_refused_with_the_names_that_were_not_found(workspace):
    store_plates(workspace, load(workspace, [("X", near(0)), ("Y", near(1)), ("Z", NOTHING)]))
    import_ages(workspace, {"X": 40, "Y2": 50})
    with pytest.raises(Refusal, match=r"run\.csv, row 5: there is no age for “Y”\. .* no measurements: “Y2”\."):
        require_ages(donors(workspace))


def test_standards_of_two_levels_are_refused(workspace):
    standards = load(workspace, [("0%", (2.0,) * 7), ("100%", (92.0,) * 7)], "standards").plates
    with pytest.raises(Refusal, match="at least 3 levels"):
        with_bias_curves(donors(workspace), standards)


def test_the_donors_runs_set_a_control_charts_centre_and_standards_are_not_charted(workspace):
    for use, value in [("donors", 95.0), ("donors", 96.0), ("donors", 97.0), ("standards", 50.0), ("casework", 92.0)]:
        store_plates(workspace, load(workspace, [("100%", (value,) * 7)], use))
    [chart, *_], simulated = control_charts(workspace, default_assay(workspace))
    assert [point.value for point in chart.points] == [95, 96, 97, 92]
    assert (chart.centre, chart.sd, chart.drifting, simulated) == (96, 1, True, False)


def test_looking_at_stored_samples_loads_no_reader():
    script = "import sys, epiage_desktop.workflows.review.samples; print('epiage_desktop.readers' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


@pytest.mark.parametrize(
    "control",
    [("NTC", ((3.0, "Failed"), *NOTHING[1:])), ("0%", (1, 1, 25.0, 1, 1, 1, 1)), ("100%", near(0)), ("100%", NOTHING)],
)
def test_aggregate_prints_no_mean_from_a_plate_whose_control_failed(epiage, tmp_path, control):
    bad = write_plate(tmp_path / "bad.csv", [("X", near(0)), control])
    good = write_plate(tmp_path / "good.csv", [("Y", near(1)), *CONTROLS])
    rows = [(row["sample"], row["status"], row["CpG1"]) for row in epiage("aggregate", bad, good).rows]
    assert rows == [("X", "withheld", ""), ("Y", "ok", "46.100000")]


def test_aggregate_joins_a_bare_name_in_two_runs_only_when_told_to(epiage, tmp_path):
    files = [write_plate(tmp_path / f"{shift}.csv", [("Item 1", near(shift))]) for shift in (0, 1)]
    refused = epiage("aggregate", *files)
    assert (refused.status, "--join" in refused.err) == (2, True)
    [row] = epiage("aggregate", *files, "--join").rows
    assert (row["pcrs"], row["runs"]) == ("1", "2")


@pytest.mark.parametrize(("name", "age"), [("NTC", 0), ("NTC", 30), ("Blank", 0)])
def test_aggregate_judges_a_blank_that_has_an_age_typed_beside_it(epiage, tmp_path, name, age):
    table = write_table(tmp_path / "a.csv", [["sample", "age", *CPGS], ["X", 40, *TYPICAL], [name, age, *near(3)]])
    assert [(row["sample"], row["status"]) for row in epiage("aggregate", table).rows] == [("X", "withheld")]


def test_aggregate_refuses_two_exports_that_name_a_well_differently(epiage, tmp_path):
    values = [near(0.03), near(5.03)]
    files = [write_plate(tmp_path / f"{names}.csv", list(zip(names, values, strict=True))) for names in ("XY", "YX")]
    assert "there this well is “X”, and here “Y”" in epiage("aggregate", *files).err
