import io
import json

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression

from epiage_desktop.cli.main import main


@pytest.fixture(scope="module")
def betas(shared):
    return pd.read_csv(shared / "data" / "arrays" / "cohorts" / "blood_nine_studies.csv.gz", index_col=0)


@pytest.fixture(scope="module")
def people(shared):
    return pd.read_csv(shared / "data" / "arrays" / "cohorts" / "blood_nine_studies_ages.csv", index_col=0)


def train(folder, betas, people, *options):
    betas.to_csv(folder / "betas.csv")
    people.to_csv(folder / "ages.csv")
    arguments = ["train", folder / "betas.csv", "--ages", folder / "ages.csv", "--out", folder, *options]
    assert main([str(argument) for argument in arguments]) == 0


def weights_in(folder):
    return json.loads((folder / "clock.json").read_bytes())["weights"]


def samples_in(folder):
    return pd.read_csv(folder / "samples.csv", index_col=0)


def horvath_scores(ages):
    return np.where(ages <= 20, np.log((ages + 1) / 21), (ages - 20) / 21)


@pytest.fixture(scope="module")
def refit(tmp_path_factory, betas, people):
    """A refit on the 40 probes of a manifest: its weights, the samples that it kept, and their betas."""
    folder = tmp_path_factory.mktemp("refit")
    probes = betas.dropna().index[:40]
    (folder / "manifest.csv").write_text("\n".join(["IlmnID", *probes, ""]), encoding="utf-8")
    betas = betas.copy()
    betas.loc[probes[0]] = 0.97  # so that no sample fails the filter on its largest beta
    betas.loc[probes[0], betas.columns[::2]] = 0.98
    train(folder, betas, people, "--model", "retrained", "--shared-with", folder / "manifest.csv")
    samples = samples_in(folder)
    kept = samples[samples.dropped.isna()]
    return weights_in(folder), kept, betas.loc[probes, kept.index].T


def test_the_refit_is_least_squares_on_the_shared_probes(refit):
    weights, kept, kept_betas = refit
    expected = LinearRegression().fit(kept_betas, horvath_scores(kept.age)).coef_
    assert weights == pytest.approx(dict(zip(kept_betas.columns, expected, strict=True)), abs=1e-3)


def test_a_sample_is_estimated_by_a_fit_that_lacks_its_whole_study(refit):
    _, kept, kept_betas = refit
    in_study = (kept.study == kept.study.iloc[-1]).to_numpy()
    fit = LinearRegression().fit(kept_betas[~in_study], horvath_scores(kept.age[~in_study]))
    scores = fit.predict(kept_betas[in_study])
    expected = np.where(scores < 0, 21 * np.exp(scores) - 1, 21 * scores + 20)
    assert kept.held_out[in_study].tolist() == pytest.approx(expected, abs=0.01)


@pytest.fixture(scope="module")
def filtered(tmp_path_factory, betas, people):
    """The folder of a filtered clock for EPICv2, trained on every third sample. The first two are spoilt."""
    folder = tmp_path_factory.mktemp("filtered")
    training_betas = betas.iloc[:, ::3].copy()
    training_betas.iloc[:, 0] = training_betas.iloc[::-1, 0].to_numpy()
    training_betas.iloc[:, 1] *= 0.9
    train(folder, training_betas, people[["age"]], "--model", "filtered", "--platform", "EPICv2")
    return folder


def test_the_filters_drop_spoilt_samples_and_say_why(filtered):
    reasons = [text.split(" is ")[0] for text in samples_in(filtered).dropped[:2]]
    assert reasons == ["Its mean correlation within its cohort", "Its largest beta"]


def test_a_clock_for_a_platform_uses_no_probe_that_it_lacks(filtered):
    assert not {"cg02654291", "cg27377450"} & weights_in(filtered).keys()


def test_a_trained_clock_scores_new_people(epiage, filtered, betas, people, tmp_path):
    betas.iloc[:, 1::3].to_csv(tmp_path / "new.csv")
    result = epiage("clocks", tmp_path / "new.csv", "--clock", filtered / "clock.json")
    rows = pd.read_csv(io.StringIO(result.out), index_col=0)
    assert (rows[rows.clock == "trained"].age - people.age).abs().median() < 3.6
