import pytest

from tests.plates import write_plate, write_table
from tests.reading import pages, sheets
from tests.reports.released import ARRAY_METHOD, ARRAYS, EQUATION_METHOD

STAIN = (40, 48, 22, 64)
AGE = -17.500081 + 0.8144225 * 22 + 0.6612226 * 64  # 42.7, by the equation in the method's file
CONTROLS = [("100% control", (96.4,) * 4), ("NTC", ((None, "Failed"),) * 4)]


@pytest.fixture
def estimate(epiage, tmp_path):
    def run(*options, rows=(("S1", STAIN),)):
        plate = write_plate(tmp_path / "plate.csv", [*rows, *CONTROLS])
        return epiage("estimate", "--method", EQUATION_METHOD, plate, *options)

    return run


def test_estimate_prints_the_equations_age_with_its_status_and_scheme(estimate):
    outcome = estimate()
    (row,) = outcome.rows
    assert outcome.status == 0
    assert list(row) == ["sample", "age", "lower", "upper", "status", "notes", "scheme"]
    assert (row["sample"], row["status"], row["scheme"]) == ("S1", "ok", "1x1")
    assert float(row["age"]) == pytest.approx(AGE, abs=1e-4)


@pytest.mark.parametrize(
    ("options", "half_width"),
    [((), 13.024615 + 0.2041327 * AGE), (("--level", "80"), 6.708926 + 0.1051479 * AGE)],
)
def test_level_picks_the_interval_and_is_95_by_default(estimate, options, half_width):
    (row,) = estimate(*options).rows
    assert (float(row["lower"]), float(row["upper"])) == pytest.approx((AGE - half_width, AGE + half_width), abs=1e-4)


def test_an_open_end_is_empty_and_is_put_in_words(estimate):
    (row,) = estimate(rows=[("S1", (45, 58, 35, 74))]).rows
    assert row["upper"] == ""
    assert row["notes"].endswith("95% interval: 34.7 or older; not validated above 70.")


def test_results_of_an_unapproved_method_say_draft_in_each_row_and_once_more(estimate):
    outcome = estimate()
    assert "DRAFT." in outcome.rows[0]["notes"] and "SIMULATED." in outcome.rows[0]["notes"]
    assert outcome.err.endswith(": these results are not for casework.\n")


def test_id_pattern_joins_replicates_which_earn_their_own_interval(estimate):
    rows = [("S1_A1", (40, 48, 21.5, 63.5)), ("S1_B1", (41, 49, 22.5, 64.5))]
    (row,) = estimate("--id-pattern", "{sample}_{pcr}{run}", rows=rows).rows
    assert (row["scheme"], float(row["age"])) == ("2x1", pytest.approx(AGE, abs=1e-4))


def test_another_tissue_withholds_the_age_and_the_job_still_succeeds(estimate):
    outcome = estimate("--tissue", "semen")
    (row,) = outcome.rows
    assert (outcome.status, row["status"]) == (0, "withheld")
    assert (row["age"], row["lower"], row["upper"], row["scheme"]) == ("", "", "", "")
    assert "semen" in row["notes"]


def test_dna_ng_is_held_against_the_least_input_validated(estimate):
    assert estimate("--dna-ng", "10").rows[0]["status"] == "ok"
    assert estimate("--dna-ng", "9.9").rows[0]["status"] == "withheld"


@pytest.mark.parametrize("amount", ["-0.1", "nan", "1e6"])
def test_an_impossible_amount_of_dna_is_refused(estimate, amount):
    assert estimate(f"--dna-ng={amount}") == (2, "", "epiage: --dna-ng must be an amount in nanograms.\n")


def test_join_makes_one_sample_of_a_name_in_two_files(epiage, tmp_path):
    first = write_plate(tmp_path / "first.csv", [("S1", (40, 48, 21.5, 63.5))])
    second = write_plate(tmp_path / "second.csv", [("S1", (41, 49, 22.5, 64.5))])
    assert epiage("estimate", "--method", EQUATION_METHOD, first, second).status == 2
    (row,) = epiage("estimate", "--method", EQUATION_METHOD, first, second, "--join").rows
    assert float(row["age"]) == pytest.approx(AGE, abs=1e-4)


def test_plate_sheet_names_the_wells(epiage, tmp_path):
    plate = write_plate(tmp_path / "plate.csv", [("", STAIN)])
    sheet = write_table(tmp_path / "sheet.csv", [["well", "sample"], ["A1", "Knife"]])
    assert epiage("estimate", "--method", EQUATION_METHOD, plate, "--plate-sheet", sheet).rows[0]["sample"] == "Knife"


def test_unit_declares_fractions(epiage, tmp_path):
    table = write_table(tmp_path / "table.csv", [["sample", "CpG1", "CpG5", "CpG7"], ["S1", 0.48, 0.22, 0.64]])
    (row,) = epiage("estimate", "--method", EQUATION_METHOD, table, "--unit", "fraction").rows
    assert float(row["age"]) == pytest.approx(AGE, abs=1e-4)


def test_out_writes_a_report_that_has_the_age_and_says_not_issued_on_every_page(estimate, tmp_path):
    assert estimate("--out", tmp_path / "out").status == 0
    printed = pages((tmp_path / "out" / "estimates.pdf").read_bytes())
    assert "estimated at 42.7 years" in printed[0]
    assert all("NOT ISSUED" in page for page in printed)
    first_row = sheets((tmp_path / "out" / "estimates.xlsx").read_bytes())["Estimates"][1]
    assert first_row[:3] == ("S1", "ok", pytest.approx(AGE, abs=1e-4))


def test_a_refused_file_writes_nothing(epiage, tmp_path):
    table = write_table(tmp_path / "table.csv", [["sample", "FHL2"], ["S1", 40.5]])
    outcome = epiage("estimate", "--method", EQUATION_METHOD, table, "--out", tmp_path / "out")
    assert (outcome.status, outcome.out) == (2, "")
    assert not (tmp_path / "out").exists()


def test_an_array_method_calibrates_the_clocks_raw_age(epiage):
    raw_ages = [float(row["age"]) for row in epiage("clocks", ARRAYS).rows if row["clock"] == "filtered-h-272"]
    ages = [float(row["age"]) for row in epiage("estimate", "--method", ARRAY_METHOD, ARRAYS).rows]
    assert ages
    assert ages == pytest.approx([-6.234179 + 1.0700592 * raw_age for raw_age in raw_ages], abs=1e-4)
