import gzip
import io
import zipfile

import numpy as np
import pandas as pd
import pytest

from epiage_desktop.domain.common.errors import Cancelled
from epiage_desktop.readers.arrays.table import read_tables
from epiage_desktop.workflows.arrays.clocks import bundled_clocks
from epiage_desktop.workflows.arrays.scoring import score_arrays
from tests.reading import pages

COHORTS = ("brain_27k", "blood_hannum", "blood_nine_studies", "blood_syndromes", "blood_duplicates", "newborns")
DEFAULT = "filtered-h-272"


@pytest.fixture(scope="module")
def folder(shared):
    return shared / "data" / "arrays"


@pytest.fixture(scope="module")
def facts(folder):
    return pd.read_csv(folder / "clocks" / "probe_facts.csv", index_col=0)


@pytest.fixture(scope="module")
def whole(folder):
    return pd.read_csv(folder / "cohorts" / "brain_27k.csv.gz", index_col=0)


@pytest.fixture(scope="module")
def brains(whole, facts):
    return whole.loc[facts.index].iloc[:, :4]


@pytest.fixture(scope="module")
def expected(folder):
    return (
        pd.read_csv(folder / "expected_ages.csv.gz", dtype={"sample": str})
        .set_index(["cohort", "sample", "clock"])
        .sort_index()
    )


def scored(result):
    assert result.status == 0, result.err
    return pd.read_csv(io.StringIO(result.out), dtype={"sample": str}).set_index(["sample", "clock"]).sort_index()


@pytest.fixture
def score(epiage, tmp_path):
    def run(content, *options):
        data = content.to_csv() if isinstance(content, pd.DataFrame) else content
        (tmp_path / "betas.csv").write_bytes(data.encode() if isinstance(data, str) else data)
        return epiage("clocks", tmp_path / "betas.csv", *options)

    return run


@pytest.mark.parametrize("cohort", COHORTS)
def test_every_cohort_agrees_with_r(epiage, folder, expected, cohort):
    found = scored(epiage("clocks", folder / "cohorts" / f"{cohort}.csv.gz"))
    pd.testing.assert_frame_equal(found[["age", "filled"]], expected.loc[cohort], atol=1e-3, rtol=0)
    assert (found.age.isna() == (found.status == "withheld")).all()


def test_each_clocks_known_answer_follows_from_the_published_table(folder, facts):
    weights = pd.read_csv(folder / "clocks" / "pipek2023_model_coefficients.csv", sep=";", index_col=0)
    weights["cut"] = weights.iloc[:, 3] * facts.on_epic_v1.reindex(weights.index, fill_value=1)
    scores = (facts.mean_beta @ weights.loc[facts.index] + weights.iloc[0]).iloc[[1, 0, 2, 4, 3]]
    assert [clock.known_answer for clock in bundled_clocks()] == pytest.approx(list(21 * scores + 20), abs=1e-5)


def beside(table, **parts):
    return pd.DataFrame({f"{name}{suffix}": made(table[name]) for name in table for suffix, made in parts.items()})


def twins(table):
    gap = np.minimum(table, 1 - table) / 2
    return pd.concat([(table + gap).add_suffix("_TC11", axis=0), (table - gap).add_suffix("_TC12", axis=0)])


def zipped(table):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("readme.txt", "Betas")
        archive.writestr("betas.csv", table.to_csv())
    return out.getvalue()


def workbook(table):
    table.to_excel(out := io.BytesIO(), engine="openpyxl")
    return out.getvalue()


def studio(table):
    return beside(table, **{".AVG_Beta": lambda b: b, ".Detection Pval": lambda b: 0 * b}).rename_axis("TargetID")


FORMS = {
    "shuffled": lambda t: t.sample(frac=1, random_state=0).iloc[:, ::-1],
    "transposed": lambda t: t.T,
    "quoted": lambda t: t.to_csv(quoting=1),
    "decimal commas": lambda t: t.to_csv(sep=";", decimal=","),
    "UTF-16 tabs": lambda t: t.to_csv(sep="\t", lineterminator="\r\n").encode("utf-16"),
    "title": lambda t: f"Our betas\n\n{t.to_csv()}\n\n",
    "EPICv2 twins": twins,
    "p-values": lambda t: beside(t, **{"": lambda b: b, "_Detection_Pval": lambda b: "<1E-16"}),
    "signals": lambda t: beside(
        t, **{" Unmethylated Signal": lambda b: 1e6 * (1 - b) - 100, " Methylated Signal": lambda b: 1e6 * b}
    ),
    "probe in a later column": lambda t: t.reset_index(names="ID_REF"),
    "final report": lambda t: (
        "[Header]\nGSGX Version\t1.9\n[Sample Methylation Profile]\n"
        + studio(t).to_csv(sep="\t")
        + "[Control Probe Profile]\nIndex\tTargetID\n1\tSTAINING\n"
    ),
    "series matrix": lambda t: (
        '!Series_title\t"x"\n!series_matrix_table_begin\n'
        + t.rename_axis("ID_REF").to_csv(sep="\t", quoting=2)
        + "!series_matrix_table_end\n"
    ),
    "gzip": lambda t: gzip.compress(t.to_csv().encode()),
    "zip": zipped,
    "xlsx": lambda t: workbook(studio(t)),
    "one sample": lambda t: t.iloc[:, 2:3],
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_ages(score, brains, expected, form):
    found = scored(score(FORMS[form](brains)))
    assert len(found) == (5 if form == "one sample" else 20)
    assert found.age.tolist() == pytest.approx(expected.loc["brain_27k"].loc[found.index].age.tolist(), abs=1e-3)


@pytest.mark.parametrize(
    ("unit", "scale"), [("percent", lambda t: 100 * t), ("m-value", lambda t: np.log2(t / (1 - t)))]
)
def test_another_scale_is_used_only_once_it_is_declared(score, brains, unit, scale):
    betas = brains.clip(1e-4, 1 - 1e-4)
    refused = score(scale(betas))
    assert (refused.status, "--unit" in refused.err) == (2, True)
    assert scored(score(scale(betas), "--unit", unit)).age.tolist() == pytest.approx(scored(score(betas)).age.tolist())


@pytest.mark.parametrize(
    ("name", "columns", "beta"),
    [
        ("GSE111165_test.csv.gz", {}, None),
        ("GSE110554_signals_test.txt.gz", {"sep": "\t"}, "signals"),
        ("GSE53045_matrix_signal_GEO_test.txt.gz", {"sep": "\t"}, "signals"),
        ("GSE78874_datSignal_test.csv.gz", {}, "signals"),
    ],
)
def test_real_exports_give_their_first_beta(folder, name, columns, beta):
    row = pd.read_csv(folder / "formats" / name, nrows=1, **columns).iloc[0]
    probe = next(cell for cell in (row.name, *row) if str(cell).startswith("cg"))
    value = next(cell for cell in row if isinstance(cell, float) and 0 < cell < 1) if beta is None else None
    if beta:
        plain = next(row[key] for key in row.index if "unmeth" in key.lower())
        marked = next(row[key] for key in row.index if "meth" in key.lower() and "unmeth" not in key.lower())
        value = marked / (marked + plain + 100)
    assert read_tables(folder / "formats" / name, {probe}, detection_p=1)[0].betas[0, 0] == pytest.approx(value)


def test_a_series_matrix_brings_its_ages(folder):
    path = folder / "formats" / "GSE41169_series_matrix_head.txt"
    line = next(line for line in path.read_text("utf-8").splitlines() if '"age: ' in line)
    ages = [float(cell.strip('"').removeprefix("age: ")) for cell in line.split("\t")[1:]]
    assert [sample.age for sample in read_tables(path, {"cg00000029"})[0].samples] == ages


def test_missing_probes_are_filled_counted_and_never_silent(score, brains, facts):
    own = list(bundled_clocks()[0].weights)
    gaps = scored(score(brains[facts.dropped_in_epic_v2 == 0])).xs(DEFAULT, level=1)
    assert (set(gaps.filled), set(gaps.status)) == ({7}, {"ok"})
    one = scored(score(brains.drop(own[5]))).xs(DEFAULT, level=1)
    assert (set(one.filled), set(one.status), one.age.nunique()) == ({1}, {"review"}, 4)
    assert "1 of 272 probes (0.4%)" in one.notes.iloc[0]
    assert scored(score(brains.drop(own[:27]))).xs(DEFAULT, level=1).age.notna().all()
    assert scored(score(brains.drop(own[:28]))).xs(DEFAULT, level=1).age.isna().all()


def test_an_undetected_probe_counts_as_missing(score, brains):
    table = studio(brains)
    table.loc[next(iter(bundled_clocks()[0].weights)), table.columns[1]] = 0.02
    assert scored(score(table)).xs(DEFAULT, level=1).filled.loc[brains.columns].tolist() == [1, 0, 0, 0]


def test_what_is_no_human_profile_is_withheld_alone(score, brains):
    found = scored(score(brains.assign(noise=np.random.default_rng(0).uniform(size=len(brains)))))
    assert set(found[found.age.isna()].index.get_level_values(0)) == {"noise"}


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda t: gzip.compress(t.to_csv().encode())[:-400], "cut off or corrupt"),
        (lambda t: zipped(t)[:-400], "cut off or corrupt"),
        (lambda t: t.set_axis(["a", "b", "a", "c"], axis=1), "repeated"),
        (lambda t: t.set_axis([f"cg9{at:07}" for at in range(len(t))]), "cg90000000"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(score, brains, damage, cause):
    result = score(damage(brains))
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


@pytest.mark.parametrize(
    ("name", "adult", "per_year"),
    [("hannum2013", None, 1), ("lin2016", None, 1), ("pedbe2020", 20, 1), ("wu2019", 48, 12)],
)
def test_an_imported_clock(score, folder, brains, name, adult, per_year):
    path = folder / "clocks" / f"{name}.csv"
    weights = pd.read_csv(path, index_col=0).coefficient
    betas = brains.reindex(brains.index.union(weights.index[1:])).fillna(0.4)
    options = [
        "--clock",
        path,
        "--transform",
        "horvath" if adult else "none",
        "--age-unit",
        "months" if per_year > 1 else "years",
    ]
    options += ["--adult-age", adult] if adult else []
    ages = weights.iloc[0] + weights.iloc[1:] @ betas.loc[weights.index[1:]]
    if adult:
        ages = pd.Series(np.where(ages < 0, (adult + 1) * np.exp(ages) - 1, (adult + 1) * ages + adult), ages.index)
    assert scored(score(betas, *options)).xs(name, level=1).age.to_dict() == pytest.approx(
        dict(ages / per_year), abs=1e-5
    )
    assert scored(score(betas.drop(weights.index[3]), *options)).xs(name, level=1).age.isna().all()  # it has no means


def test_evaluation_and_calibration_on_known_ages(epiage, folder, expected, tmp_path):
    betas, ages = (folder / "cohorts" / f"blood_nine_studies{end}" for end in (".csv.gz", "_ages.csv"))
    true = pd.read_csv(ages, index_col=0).age
    raw = (expected.loc["blood_nine_studies"].xs(DEFAULT, level=1).age - true).abs()
    result = epiage("clocks", betas, "--ages", ages, "--by", "study", "--out", tmp_path)
    assert f"median error {raw.median():.2f} years, 90th percentile {raw.quantile(0.9):.2f}" in result.err
    assert all("NOT VALIDATED FOR CASEWORK" in page for page in pages((tmp_path / "arrays.pdf").read_bytes()))

    donors = true.sample(100, random_state=0)
    donors.to_csv(tmp_path / "donors.csv")
    assert (
        epiage("clocks", betas, "--ages", tmp_path / "donors.csv", "--calibrate", DEFAULT, "--out", tmp_path).status
        == 0
    )
    found = pd.read_csv(io.StringIO(epiage("estimate", "--method", tmp_path / "method.json", betas).out), index_col=0)
    rest = found.drop(donors.index).dropna(subset="age")
    assert (rest.age - true).abs().median() < raw.median()
    assert true[rest.index].between(rest.lower.fillna(0), rest.upper.fillna(200)).mean() > 0.9


def test_reading_reports_progress_and_can_be_cancelled(workspace, folder):
    def cancel(share, doing):
        raise Cancelled(doing)

    with pytest.raises(Cancelled, match="Reading brain_27k"):
        score_arrays(workspace, [folder / "cohorts" / "brain_27k.csv.gz"], hashed=True, progress=cancel)


@pytest.mark.parametrize("size", [1500, 1501, 4099])
@pytest.mark.parametrize("form", ["quoted", "final report", "series matrix", "one sample"])
def test_where_a_block_ends_changes_nothing(score, whole, facts, monkeypatch, size, form):
    content = FORMS[form](whole.iloc[::9, :3].combine_first(whole.loc[facts.index].iloc[:, :3]))
    before = score(content)
    monkeypatch.setattr("epiage_desktop.readers.arrays.streams.BLOCK", size)
    assert (score(content), set(scored(before).filled)) == (before, {0})
