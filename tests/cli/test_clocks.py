import gzip
import io
import zipfile

import numpy as np
import pandas as pd
import pytest

from epiage_desktop.workflows.arrays.clocks import bundled_clocks
from tests.reading import pages

COHORTS = ("brain_27k", "blood_hannum", "blood_nine_studies", "blood_syndromes", "blood_duplicates", "newborns")
DEFAULT = "filtered-h-272"
DEFAULT_PROBES = list(bundled_clocks()[0].weights)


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
    rows = scored(epiage("clocks", folder / "cohorts" / f"{cohort}.csv.gz"))
    pd.testing.assert_frame_equal(rows[["age", "filled"]], expected.loc[cohort], atol=1e-3, rtol=0)
    assert (rows.age.isna() == (rows.status == "withheld")).all()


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
    rows = scored(score(FORMS[form](brains)))
    assert len(rows) == (5 if form == "one sample" else 20)
    assert rows.age.tolist() == pytest.approx(expected.loc["brain_27k"].loc[rows.index].age.tolist(), abs=1e-3)


@pytest.mark.parametrize(
    ("unit", "scale"), [("percent", lambda t: 100 * t), ("m-value", lambda t: np.log2(t / (1 - t)))]
)
def test_another_scale_is_used_only_once_it_is_declared(score, brains, unit, scale):
    betas = brains.clip(1e-4, 1 - 1e-4)
    refused = score(scale(betas))
    assert refused.status == 2
    assert "--unit" in refused.err
    assert scored(score(scale(betas), "--unit", unit)).age.tolist() == pytest.approx(scored(score(betas)).age.tolist())


def by_default_clock(result):
    return scored(result).xs(DEFAULT, level="clock")


def test_the_known_gaps_of_epic_v2_are_filled_and_counted(score, brains, facts):
    rows = by_default_clock(score(brains[facts.dropped_in_epic_v2 == 0]))
    assert set(rows.filled) == {7}
    assert set(rows.status) == {"ok"}


def test_any_other_missing_probe_is_filled_counted_and_put_in_review(score, brains):
    rows = by_default_clock(score(brains.drop(DEFAULT_PROBES[5])))
    assert set(rows.filled) == {1}
    assert set(rows.status) == {"review"}
    assert rows.age.nunique() == 4
    assert "1 of 272 probes (0.4%)" in rows.notes.iloc[0]


def test_more_than_a_tenth_of_the_probes_missing_gives_no_age(score, brains):
    assert by_default_clock(score(brains.drop(DEFAULT_PROBES[:27]))).age.notna().all()
    assert by_default_clock(score(brains.drop(DEFAULT_PROBES[:28]))).age.isna().all()


def test_an_undetected_probe_counts_as_missing(score, brains):
    table = studio(brains)
    table.loc[DEFAULT_PROBES[0], table.columns[1]] = 0.02
    assert by_default_clock(score(table)).filled.loc[brains.columns].tolist() == [1, 0, 0, 0]


def test_what_is_no_human_profile_is_withheld_alone(score, brains):
    rows = scored(score(brains.assign(noise=np.random.default_rng(0).uniform(size=len(brains)))))
    assert set(rows[rows.age.isna()].index.get_level_values(0)) == {"noise"}


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda t: gzip.compress(t.to_csv().encode())[:-400], "cut off or corrupt"),
        (lambda t: zipped(t)[:-400], "cut off or corrupt"),
        (lambda t: t.set_axis(["a", "b", "a", "c"], axis=1), "repeated"),
        (lambda t: t.set_axis([f"cg9{number:07}" for number in range(len(t))]), "cg90000000"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(score, brains, damage, cause):
    result = score(damage(brains))
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


# Each table's options, adult age, and units in a year.
TABLES = {
    "hannum2013": (["--transform", "none", "--age-unit", "years"], None, 1),
    "lin2016": (["--transform", "none", "--age-unit", "years"], None, 1),
    "pedbe2020": (["--transform", "horvath", "--age-unit", "years", "--adult-age", 20], 20, 1),
    "wu2019": (["--transform", "horvath", "--age-unit", "months", "--adult-age", 48], 48, 12),
}


def with_probes_of(path, betas):
    """The table's weights by probe, its intercept, and the betas with a value for each of its probes."""
    coefficients = pd.read_csv(path, index_col=0).coefficient
    weights = coefficients.iloc[1:]
    return weights, coefficients.iloc[0], betas.reindex(betas.index.union(weights.index)).fillna(0.4)


@pytest.mark.parametrize("name", TABLES)
def test_a_table_of_coefficients_gives_the_ages_of_its_formula(score, folder, brains, name):
    options, adult_age, per_year = TABLES[name]
    path = folder / "clocks" / f"{name}.csv"
    weights, intercept, betas = with_probes_of(path, brains)
    ages = intercept + weights @ betas.loc[weights.index]
    if adult_age:
        ages[:] = np.where(ages < 0, (adult_age + 1) * np.exp(ages) - 1, (adult_age + 1) * ages + adult_age)
    rows = scored(score(betas, "--clock", path, *options)).xs(name, level="clock")
    assert rows.age.to_dict() == pytest.approx(dict(ages / per_year), abs=1e-5)


@pytest.mark.parametrize("name", TABLES)
def test_a_table_without_means_gives_no_age_where_a_probe_is_missing(score, folder, brains, name):
    options, _, _ = TABLES[name]
    path = folder / "clocks" / f"{name}.csv"
    weights, _, betas = with_probes_of(path, brains)
    rows = scored(score(betas.drop(weights.index[2]), "--clock", path, *options)).xs(name, level="clock")
    assert rows.age.isna().all()


@pytest.fixture(scope="module")
def blood(folder):
    return folder / "cohorts" / "blood_nine_studies.csv.gz"


@pytest.fixture(scope="module")
def blood_ages(folder):
    return folder / "cohorts" / "blood_nine_studies_ages.csv"


@pytest.fixture(scope="module")
def true_ages(blood_ages):
    return pd.read_csv(blood_ages, index_col=0).age


@pytest.fixture(scope="module")
def raw_errors(expected, true_ages):
    return (expected.loc["blood_nine_studies"].xs(DEFAULT, level="clock").age - true_ages).abs()


def test_known_ages_give_each_clocks_errors(epiage, blood, blood_ages, raw_errors):
    result = epiage("clocks", blood, "--ages", blood_ages, "--by", "study")
    assert f"median error {raw_errors.median():.2f} years, 90th percentile {raw_errors.quantile(0.9):.2f}" in result.err


def test_every_page_of_the_report_says_that_it_is_not_for_casework(epiage, blood, blood_ages, tmp_path):
    epiage("clocks", blood, "--ages", blood_ages, "--by", "study", "--out", tmp_path)
    assert all("NOT VALIDATED FOR CASEWORK" in page for page in pages((tmp_path / "arrays.pdf").read_bytes()))


def test_a_calibrated_clock_does_better_on_new_people_and_covers_their_ages(
    epiage, blood, true_ages, raw_errors, tmp_path
):
    donors = true_ages.sample(100, random_state=0)
    donors.to_csv(tmp_path / "donors.csv")
    calibration = epiage("clocks", blood, "--ages", tmp_path / "donors.csv", "--calibrate", DEFAULT, "--out", tmp_path)
    assert calibration.status == 0
    estimates = pd.read_csv(
        io.StringIO(epiage("estimate", "--method", tmp_path / "method.json", blood).out), index_col=0
    )
    new_people = estimates.drop(donors.index).dropna(subset="age")
    assert (new_people.age - true_ages).abs().median() < raw_errors.median()
    assert true_ages[new_people.index].between(new_people.lower.fillna(0), new_people.upper.fillna(200)).mean() > 0.9


@pytest.mark.parametrize("size", [1500, 1501, 4099])
@pytest.mark.parametrize("form", ["quoted", "final report", "series matrix", "one sample"])
def test_where_a_block_ends_changes_nothing(score, whole, facts, monkeypatch, size, form):
    content = FORMS[form](whole.iloc[::9, :3].combine_first(whole.loc[facts.index].iloc[:, :3]))
    before = score(content)
    monkeypatch.setattr("epiage_desktop.readers.arrays.streams.BLOCK", size)
    assert score(content) == before
    assert set(scored(before).filled) == {0}
