import io
import json

import pandas as pd
import pytest

from epiage_desktop.cli.main import main
from tests.plates import write_table
from tests.reading import pages, sheets
from tests.science.lab import ELOVL2, PANEL, panel

TOLERANCES = {"MQR": 1e-5, "SVMr": 0.06, "SVMl": 0.06, "SVMp": 0.06, "GBR": 0.5, "mMDA": 0.5}


def search(shared, out, sites, *more):
    folder = shared / "data" / "blood_panel"
    files = ("--reference", folder / "reference.csv", "--donors", folder / "donors.csv")
    return ("search", *files, "--sites", ",".join(sites), "--out", out, *more)


@pytest.fixture(scope="module")
def published(shared, tmp_path_factory):
    """The output folder of the published search on the seven CpGs of the blood panel."""
    out = tmp_path_factory.mktemp("published")
    assert main([str(word) for word in search(shared, out, PANEL, "--procedure", "published")]) == 0
    return out


@pytest.fixture(scope="module")
def beside_r(shared, published):
    """A row for each model, with our scores and R's."""
    in_r = pd.read_csv(shared / "data" / "blood_panel" / "expected_ranking.csv.gz")
    ours = pd.read_csv(published / "ranking.csv")
    return ours.merge(in_r, on=["family", "terms"], suffixes=("", "_in_r"), validate="1:1")


def test_the_ranking_has_the_papers_models_with_the_best_first(published, beside_r):
    ranking = pd.read_csv(published / "ranking.csv")
    assert len(beside_r) == len(ranking) == 17_018
    assert ranking.mad.is_monotonic_increasing


def test_every_models_mad_agrees_with_r(beside_r):
    assert ((beside_r.mad - beside_r.mad_in_r).abs() <= beside_r.family.map(TOLERANCES)).all()


def test_the_other_scores_of_mqr_agree_with_r(beside_r):
    mqr = beside_r[beside_r.family == "MQR"]
    assert (mqr.r - mqr.r_in_r).abs().max() < 1e-5
    assert (mqr.rmse - mqr.rmse_in_r).abs().max() < 1e-5


def test_the_quoted_error_is_above_the_score_that_chose_the_model(published):
    quoted = json.loads((published / "validation.json").read_bytes())["mad"]
    assert quoted > pd.read_csv(published / "ranking.csv").mad[0]


def test_every_page_of_the_report_says_draft(published):
    assert {"DRAFT" in page for page in pages((published / "validation.pdf").read_bytes())} == {True}


def test_the_published_method_holds_on_new_people(shared, published, epiage, tmp_path):
    cases = shared / "data" / "blood_panel" / "cases.csv"
    result = epiage("estimate", "--method", published / "method.json", cases, "--out", tmp_path)
    people = pd.read_csv(io.StringIO(result.out)).merge(panel(shared, "case_ages"), on="sample", suffixes=("", "_true"))
    assert (people.age - people.age_true).abs().mean() < 5.8
    assert people.age.notna().mean() > 0.95
    assert people.notes.str.startswith("DRAFT").all()
    assert len(sheets((tmp_path / "estimates.xlsx").read_bytes())["Estimates"]) > 556


def test_a_ranking_alone_is_one_file_that_scores_the_held_out_part(shared, epiage, tmp_path):
    epiage(*search(shared, tmp_path, ELOVL2, "--ranking-only", "--hold-out", 300))
    assert [path.name for path in tmp_path.iterdir()] == ["ranking.csv"]
    ranking = pd.read_csv(tmp_path / "ranking.csv")
    assert (len(ranking), ranking.held_out_mad.notna().all()) == (63 + 5 * 7, True)


def test_the_cache_changes_no_byte_of_the_ranking(shared, epiage, tmp_path, monkeypatch):
    monkeypatch.setenv("EPIAGE_HOME", str(tmp_path))
    for run in ("cold", "warm"):
        epiage(*search(shared, tmp_path / run, ELOVL2, "--ranking-only", "--hold-out", 300))
    assert (tmp_path / "cold" / "ranking.csv").read_bytes() == (tmp_path / "warm" / "ranking.csv").read_bytes()


PEOPLE = [[f"D{number}", 20 + number, 10.5 + number + number % 3] for number in range(25)]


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


@pytest.fixture
def with_age_sheet(epiage, tmp_path):
    """A search into `tmp_path`, whose ages are in a sheet of their own: in reverse order, and with one name more."""
    values = [[name, value] for name, _, value in PEOPLE]
    ages = [[name, age] for name, age, _ in reversed(PEOPLE)]
    donors = write_table(tmp_path / "donors.csv", [["sample", "A"], *values])
    sheet = write_table(tmp_path / "ages.csv", [["sample", "age"], ["Nobody", 50], *ages])
    return epiage("search", "--donors", donors, "--ages", sheet, "--sites", "A", "--out", tmp_path)


def test_ages_join_by_name_and_a_spare_name_is_noted(with_age_sheet, tmp_path):
    assert json.loads((tmp_path / "validation.json").read_bytes())["mad"] < 1.5
    assert "“Nobody”" in with_age_sheet.err


def test_a_method_file_holds_no_donors_name(with_age_sheet, tmp_path):
    assert b"D12" not in (tmp_path / "method.json").read_bytes()


def test_an_edited_method_is_refused(with_age_sheet, epiage, tmp_path):
    method = tmp_path / "method.json"
    method.write_bytes(method.read_bytes().replace(b'"oldest": 44', b'"oldest": 94'))
    assert "checksum" in epiage("estimate", "--method", method, tmp_path / "donors.csv").err
