import openpyxl
import pytest

from tests.plates import TYPICAL, grid, write_plate


@pytest.fixture
def two_sheets(tmp_path):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, values in (("Monday", (45.1, 29.6)), ("Tuesday", (51.3, 33.8))):
        sheet = book.create_sheet(name)
        for row in grid([(f"{name}-stain", values)]):
            sheet.append(row)
    book.save(tmp_path / "runs.xlsx")
    return tmp_path / "runs.xlsx"


def test_read_lists_a_row_for_each_well_and_position(epiage, tmp_path):
    rows = [("S1", (45.1, (29.6, "Check"))), ("S2", (50.25, (None, "Failed")))]
    outcome = epiage("read", write_plate(tmp_path / "plate.csv", rows))
    assert outcome.status == 0
    assert outcome.out.splitlines() == [
        "well,sample,assay,position,percent,quality",
        "A1,S1,ELOVL2,1,45.1,passed",
        "A1,S1,ELOVL2,2,29.6,check",
        "A2,S2,ELOVL2,1,50.25,passed",
        "A2,S2,ELOVL2,2,,failed",
    ]


def test_a_name_that_looks_like_a_formula_is_printed_as_text(epiage, tmp_path):
    assert epiage("read", write_plate(tmp_path / "plate.csv", [("=1+1", TYPICAL)])).rows[0]["sample"] == "'=1+1"


def test_a_missing_file_is_refused_by_name_with_no_table(epiage, tmp_path):
    outcome = epiage("read", tmp_path / "absent.csv")
    assert (outcome.status, outcome.out) == (2, "")
    assert outcome.err.startswith("epiage: ") and "absent.csv" in outcome.err


def test_several_sheets_are_refused_with_the_option_that_settles_it(epiage, two_sheets):
    outcome = epiage("read", two_sheets)
    assert outcome.status == 2
    assert outcome.err.endswith("Name the sheet with --sheet.\n")


@pytest.mark.parametrize(
    ("sheet", "samples"), [("Tuesday", {"Tuesday-stain"}), ("*", {"Monday-stain", "Tuesday-stain"})]
)
def test_sheet_picks_one_sheet_or_all(epiage, two_sheets, sheet, samples):
    assert {row["sample"] for row in epiage("read", two_sheets, "--sheet", sheet).rows} == samples


def test_unit_turns_fractions_into_percent(epiage, tmp_path):
    plate = write_plate(tmp_path / "plate.csv", [("S1", (0.25, 0.5))])
    assert [float(row["percent"]) for row in epiage("read", plate, "--unit", "fraction").rows] == [25, 50]
