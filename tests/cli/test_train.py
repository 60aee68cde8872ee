import io
import json

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import ElasticNet, LinearRegression

from epiage_desktop.science.clocks.fitting import fit_clock
from epiage_desktop.science.clocks.training_filters import measured_probes


@pytest.fixture(scope="module")
def cohort(shared):
    folder = shared / "data" / "arrays" / "cohorts"
    return pd.read_csv(folder / "blood_nine_studies.csv.gz", index_col=0), pd.read_csv(
        folder / "blood_nine_studies_ages.csv", index_col=0
    )


def train(epiage, folder, betas, people, *options):
    betas.to_csv(folder / "betas.csv")
    people.to_csv(folder / "ages.csv")
    result = epiage("train", folder / "betas.csv", "--ages", folder / "ages.csv", "--out", folder, *options)
    assert result.status == 0, result.err
    return json.loads((folder / "clock.json").read_bytes()), pd.read_csv(folder / "samples.csv", index_col=0)


def test_the_refit_is_least_squares_on_the_shared_probes_and_holds_out_studies(epiage, cohort, tmp_path):
    betas, people = cohort
    listed = betas.dropna().index[:40]
    (tmp_path / "manifest.csv").write_text("\n".join(["IlmnID", *listed, ""]), encoding="utf-8")
    betas = betas.copy()
    betas.loc[listed[0]] = 0.97  # so that no sample fails the filter on its largest beta
    betas.loc[listed[0], betas.columns[::2]] = 0.98
    clock, samples = train(
        epiage, tmp_path, betas, people, "--model", "retrained", "--shared-with", tmp_path / "manifest.csv"
    )
    kept = samples[samples.dropped.isna()]
    values, target = (
        betas.loc[listed, kept.index].T,
        np.where(kept.age <= 20, np.log((kept.age + 1) / 21), (kept.age - 20) / 21),
    )
    assert clock["weights"] == pytest.approx(
        dict(zip(listed, LinearRegression().fit(values, target).coef_, strict=True)), abs=1e-3
    )
    out = (kept.study == kept.study.iloc[-1]).to_numpy()
    scores = LinearRegression().fit(values[~out], target[~out]).predict(values[out])
    assert kept.held_out[out].tolist() == pytest.approx(
        np.where(scores < 0, 21 * np.exp(scores) - 1, 21 * scores + 20), abs=0.01
    )


def test_the_filters_drop_bad_samples_and_the_clock_scores_new_people(epiage, cohort, tmp_path):
    betas, people = cohort
    own = betas.iloc[:, ::3].copy()
    own.iloc[:, 0], own.iloc[:, 1] = own.iloc[::-1, 0].to_numpy(), own.iloc[:, 1] * 0.9
    clock, samples = train(epiage, tmp_path, own, people[["age"]], "--model", "filtered", "--platform", "EPICv2")
    assert [text.split(" is ")[0] for text in samples.dropped[:2]] == [
        "Its mean correlation within its cohort",
        "Its largest beta",
    ]
    assert not {"cg02654291", "cg27377450"} & clock["weights"].keys()
    betas.iloc[:, 1::3].to_csv(tmp_path / "new.csv")
    found = pd.read_csv(
        io.StringIO(epiage("clocks", tmp_path / "new.csv", "--clock", tmp_path / "clock.json").out), index_col=0
    )
    assert (found[found.clock == "trained"].age - people.age).abs().median() < 3.6


def test_the_path_reaches_the_plain_solvers_optimum_and_leaks_nothing():
    random = np.random.default_rng(0)
    betas, studies = random.uniform(size=(400, 80)).astype(np.float32), np.zeros(80, int)
    ages = 30 + 20 * betas[:3].sum(axis=0).astype(float) + random.normal(size=80)
    fit, target = fit_clock(betas, ages, studies, True, 0), (ages - 20) / 21
    z = (betas.T - betas.mean(axis=1)) / betas.std(axis=1)
    plain = ElasticNet(fit.penalty / target.std(), tol=1e-9, max_iter=50_000).fit(
        z.astype(float), target / target.std()
    )
    assert fit.weights == pytest.approx(plain.coef_ * target.std() / betas.std(axis=1), abs=2e-3)
    shuffled = random.permutation(ages)
    assert (
        np.abs(fit_clock(betas, shuffled, studies, True, 0).held_out - shuffled).mean()
        > 0.95 * np.abs(ages - np.median(ages)).mean()
    )


def test_probes_that_are_90_percent_missing_are_dropped():
    betas = np.full((2, 10), np.nan)
    betas[0, :1] = betas[1, :2] = 0.5
    assert measured_probes(betas, np.zeros(10, int)).tolist() == [False, True]
