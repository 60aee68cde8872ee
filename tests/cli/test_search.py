import io
import json

import pandas as pd
import pytest

from tests.plates import write_table
from tests.reading import pages, sheets
from tests.science.lab import ELOVL2, PANEL, panel

TOLERANCES = {"MQR": 1e-5, "SVMr": 0.06, "SVMl": 0.06, "SVMp": 0.06, "GBR": 0.5, "mMDA": 0.5}


def search(shared, out, sites, *more):
    folder = shared / "data" / "blood_panel"
    files = ("--reference", folder / "reference.csv", "--donors", folder / "donors.csv")
    return ("search", *files, "--sites", ",".join(sites), "--out", out, *more)


def test_the_published_search_agrees_with_r_and_its_method_holds(shared, epiage, tmp_path):
    folder = shared / "data" / "blood_panel"
    assert epiage(*search(shared, tmp_path, PANEL, "--procedure", "published")).status == 0
    ranking = pd.read_csv(tmp_path / "ranking.csv")
    both = ranking.merge(pd.read_csv(folder / "expected_ranking.csv.gz"), on=["family", "terms"], validate="1:1")
    assert len(both) == len(ranking) == 17_018
    assert ranking.mad.is_monotonic_increasing
    assert ((both.mad_x - both.mad_y).abs() <= both.family.map(TOLERANCES)).all()
    assert (both.r_x - both.r_y)[both.family == "MQR"].abs().max() < 1e-5
    assert (both.rmse_x - both.rmse_y)[both.family == "MQR"].abs().max() < 1e-5
    assert json.loads((tmp_path / "validation.json").read_bytes())["mad"] > ranking.mad[0]
    assert all("DRAFT" in page for page in pages((tmp_path / "validation.pdf").read_bytes()))

    result = epiage("estimate", "--method", tmp_path / "method.json", folder / "cases.csv", "--out", tmp_path)
    found = pd.read_csv(io.StringIO(result.out)).merge(panel(shared, "case_ages"), on="sample")
    assert (found.age_x - found.age_y).abs().mean() < 5.8
    assert found.age_x.notna().mean() > 0.95
    assert found.notes.str.startswith("DRAFT").all()
    assert len(sheets((tmp_path / "estimates.xlsx").read_bytes())["Estimates"]) > 556


def test_the_cache_changes_no_result_and_a_held_out_part_is_scored(shared, epiage, tmp_path):
    for run in ("cold", "warm"):
        epiage(*search(shared, tmp_path / run, ELOVL2, "--ranking-only", "--hold-out", 300))
    assert [path.name for path in (tmp_path / "cold").iterdir()] == ["ranking.csv"]
    cold, warm = (pd.read_csv(tmp_path / run / "ranking.csv") for run in ("cold", "warm"))
    pd.testing.assert_frame_equal(cold, warm)
    assert (len(cold), cold.held_out_mad.notna().all()) == (63 + 5 * 7, True)


PEOPLE = [[f"D{at}", 20 + at, 10.5 + at + at % 3] for at in range(25)]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([*PEOPLE, ["X", None, 30.5]], "donors.csv, row 27: there is no age for “X”"),
        ([*PEOPLE, ["D3", 60, 14.1]], "donors.csv, row 27: D3 has two ages"),
        ([*PEOPLE, ["X", "forty", 30.5]], "donors.csv, cell B27"),
        (PEOPLE[:19], "at least 20 donors"),
    ],
)
def test_bad_donors_are_refused_and_nothing_is_written(epiage, tmp_path, rows, message):
    donors = write_table(tmp_path / "donors.csv", [["sample", "age", "A"], *rows])
    result = epiage("search", "--donors", donors, "--sites", "A", "--out", tmp_path / "out")
    assert (result.status, (tmp_path / "out").exists()) == (2, False)
    assert message in result.err


def test_ages_join_by_name_and_an_edited_method_is_refused(epiage, tmp_path):
    donors = write_table(tmp_path / "donors.csv", [["sample", "A"], *(row[::2] for row in PEOPLE)])
    ages = write_table(tmp_path / "ages.csv", [["sample", "age"], ["Nobody", 50], *(row[:2] for row in PEOPLE[::-1])])
    result = epiage("search", "--donors", donors, "--ages", ages, "--sites", "A", "--out", tmp_path)
    assert "“Nobody”" in result.err
    assert json.loads((tmp_path / "validation.json").read_bytes())["mad"] < 1.5
    method = tmp_path / "method.json"
    assert b"D12" not in method.read_bytes()
    method.write_bytes(method.read_bytes().replace(b'"oldest": 44', b'"oldest": 94'))
    assert "checksum" in epiage("estimate", "--method", method, donors).err
