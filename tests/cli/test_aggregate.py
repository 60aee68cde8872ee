import pytest

from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.lab.settings import save_limits
from tests.plates import CONTROLS, CPGS, TYPICAL, near, write_plate, write_table


@pytest.fixture
def plate(tmp_path):
    def write(*rows, name="plate.csv", controls=CONTROLS):
        return write_plate(tmp_path / name, [*rows, *controls])

    return write


def test_aggregate_prints_a_row_of_means_for_each_sample_and_none_for_controls(epiage, plate):
    outcome = epiage("aggregate", plate(("S1", TYPICAL)))
    assert outcome.status == 0
    assert outcome.out.splitlines() == [
        "sample,pcrs,runs,CpG1,CpG2,CpG3,CpG4,CpG5,CpG6,CpG7,status,notes",
        "S1,1,1,45.100000,29.600000,69.900000,57.100000,29.400000,54.300000,68.100000,ok,",
    ]


def test_id_pattern_averages_within_each_pcr_and_then_across_pcrs(epiage, plate):
    path = plate(("S1_A1", near(0)), ("S1_A2", near(0.4)), ("S1_B1", near(1)))
    (row,) = epiage("aggregate", path, "--id-pattern", "{sample}_{pcr}{run}").rows
    assert (row["sample"], row["pcrs"], row["runs"]) == ("S1", "2", "3")
    assert float(row["CpG1"]) == pytest.approx(((45.1 + 45.5) / 2 + 46.1) / 2)


def test_a_withheld_sample_has_no_means_and_the_job_still_succeeds(epiage, plate):
    outcome = epiage("aggregate", plate(("S1", TYPICAL), controls=[("NTC", near(3))]))
    (row,) = outcome.rows
    assert (outcome.status, row["status"]) == (0, "withheld")
    assert [row[site] for site in CPGS] == [""] * 7
    assert "NTC" in row["notes"]


def test_a_name_in_two_files_is_refused_until_join_confirms_it(epiage, plate):
    files = [plate(("S1", near(0)), name="first.csv"), plate(("S1", near(1)), name="second.csv", controls=[])]
    refused = epiage("aggregate", *files)
    assert (refused.status, refused.out) == (2, "")
    assert refused.err.endswith("confirm it with --join.\n")
    (row,) = epiage("aggregate", *files, "--join").rows
    assert (row["runs"], float(row["CpG1"])) == ("2", pytest.approx(45.6))


def test_sites_picks_the_columns_and_their_order(epiage, tmp_path):
    table = write_table(tmp_path / "table.csv", [["sample", "KLF14", "FHL2", "TRIM59"], ["S1", 10.5, 20.5, 30.5]])
    (row,) = epiage("aggregate", table, "--sites", "TRIM59,KLF14").rows
    assert list(row.items())[3:-2] == [("TRIM59", "30.500000"), ("KLF14", "10.500000")]


def test_an_unknown_assay_is_refused(epiage, plate):
    outcome = epiage("aggregate", plate(("S1", TYPICAL)), "--assay", "Absent")
    assert outcome.status == 2
    assert "Absent" in outcome.err


def test_fractions_are_refused_until_unit_declares_them(epiage, tmp_path):
    table = write_table(tmp_path / "table.csv", [["sample", *CPGS], ["S1", *(value / 100 for value in TYPICAL)]])
    refused = epiage("aggregate", table)
    assert refused.status == 2
    assert refused.err.endswith("Declare the scale with --unit.\n")
    assert epiage("aggregate", table, "--unit", "fraction").rows[0]["CpG1"] == "45.100000"


def test_plate_sheet_names_the_wells(epiage, plate, tmp_path):
    sheet = write_table(tmp_path / "sheet.csv", [["well", "sample"], ["A1", "Knife"], ["A2", "Shirt"]])
    path = plate(("", near(0)), ("", near(9)), controls=[])
    rows = epiage("aggregate", path, "--plate-sheet", sheet).rows
    assert [(row["sample"], row["CpG1"]) for row in rows] == [("Knife", "45.100000"), ("Shirt", "54.100000")]


def test_workspace_applies_the_labs_limits_and_is_not_changed(epiage, plate, tmp_path):
    lab = tmp_path / "lab.epiage"
    with Workspace.create(lab) as workspace:
        save_limits(workspace, Limits(methylated_min=99))
    before = lab.read_bytes()
    assert epiage("aggregate", plate(("S1", TYPICAL)), "--workspace", lab).rows[0]["status"] == "withheld"
    assert lab.read_bytes() == before


def test_simulated_input_says_so_in_every_row(epiage, plate):
    rows = epiage("aggregate", plate(("S1", near(0)), ("S2", near(9)), name="SIMULATED plate.csv")).rows
    assert [row["notes"] for row in rows] == ["SIMULATED.", "SIMULATED."]
