"""The calibrated procedure against the published one, on real studies that the reference lacks.

python build_scripts/benchmarks/accuracy.py [--splits N]
"""
# ruff: noqa: E402

import argparse
import os
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from msgspec.structs import replace
from sklearn.ensemble import RandomForestRegressor

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

from epiage_desktop.domain.method.validation import Settings
from epiage_desktop.science.clocks.scoring import run_samples
from epiage_desktop.science.models.predict import predict
from epiage_desktop.science.results.estimate import estimates
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.arrays import scoring as arrays
from epiage_desktop.workflows.methods.validation import validate
from tests.science.lab import ELOVL2, PANEL, assay_of, panel, set_of_table, simulated

SHARED = ROOT.parent / "shared"
STUDIES = ("GSE179325", "GSE40279", "GSE87571")  # the others have fewer than 200 people
WORKSPACE = Workspace.in_memory()


def validated(donors, reference, sites):
    reference = None if reference is None else set_of_table(reference, sites, "R")
    return validate(WORKSPACE, set_of_table(donors, sites), reference, assay_of(sites), Settings())


def outcomes(method, samples):
    """A row per person; an open end is infinite."""
    rows = [
        (s.age, e.age, -np.inf if e.lower is None else e.lower, np.inf if e.upper is None else e.upper)
        for s, e in zip(samples, estimates(method, samples), strict=True)
    ]
    table = pd.DataFrame(rows, columns=["true", "age", "lower", "upper"], dtype=float)
    return table.assign(
        error=(table.age - table.true).abs(),
        inside=table.true.between(table.lower, table.upper),
        width=(table.upper - table.lower).replace(np.inf, np.nan),
    )


def real_error(method, people):
    return (predict(method.model, people[list(method.model.sites)]) - people.age).abs().mean()


def leave_one_study_out(people, splits):
    rows, pooled = [], []
    for sites in (ELOVL2, PANEL):
        for study in STUDIES:
            own, reference = people[people.study == study], people[people.study != study].sample(1028, random_state=0)
            for count in (30, 50, 100, 200):
                for seed in range(splits if count == 100 else splits // 4):
                    donors = own.sample(count, random_state=seed)
                    rest, validation = own.drop(donors.index), validated(donors, reference, sites)
                    method = validation.method
                    found = outcomes(method, set_of_table(rest, sites).samples)
                    aged = found.dropna(subset="age")
                    rows.append(
                        {
                            "sites": len(sites),
                            "study": study,
                            "donors": count,
                            "mad": real_error(method, rest),
                            "published": real_error(validation.assessment_of("published").method, rest),
                            "quoted": method.mad,
                            "given": aged.error.mean(),
                            "inside": 100 * aged.inside.mean(),
                            "width": aged.width.mean() / aged.error.mean(),
                            "aged": 100 * len(aged) / len(found),
                        }
                    )
                    if count == 100:
                        pooled.append(aged.assign(sites=len(sites), third=pd.qcut(aged.age, 3, labels=False)))
    table = pd.DataFrame(rows).eval("share = mad / published")
    hundred = table[table.donors == 100].drop(columns="donors")
    show("MAD as a share of the published procedure's", table.pivot_table("share", "sites", "donors"))
    show("100 donors, by study", hundred.groupby(["sites", "study"]).mean())
    show("100 donors", hundred.groupby("sites").mean(numeric_only=True).eval("honesty = quoted / given"))
    show("Coverage by third of the estimated ages", 100 * pd.concat(pooled).pivot_table("inside", "sites", "third"))


def beyond_the_donors(people, splits):
    rows = []
    for sites in (ELOVL2, PANEL):
        for study in STUDIES:
            own, reference = people[people.study == study], people[people.study != study].sample(1028, random_state=0)
            for seed in range(splits // 4):
                method = validated(own[own.age.between(19, 65)].sample(100, random_state=seed), reference, sites).method
                old = outcomes(method, set_of_table(own[own.age > 70], sites).samples)
                rows.append((len(sites), study, 100 * (old.inside | old.age.isna()).mean()))
    table = pd.DataFrame(rows, columns=["sites", "study", "safe"]).pivot_table("safe", "sites", "study")
    show("Over 70, with donors of 19 to 65: inside their interval or withheld", table)


def replicate_schemes(splits):
    rows = []
    for seed in range(splits // 2):
        donors = simulated(100, seed, pcrs=3, runs=2)
        method = validate(
            WORKSPACE,
            donors,
            simulated(1028, 0, ages=(1, 90), prefix="R", offset=0),
            assay_of(donors.sites),
            Settings(),
        ).method
        for pcrs, runs in ((1, 1), (1, 2), (2, 1), (3, 1), (3, 2)):
            found = outcomes(method, simulated(400, 1000 + seed, pcrs, runs).samples).dropna(subset="age")
            rows.append((f"{pcrs}x{runs}", 100 * found.inside.mean(), found.error.mean()))
    show(
        "SIMULATED replicate schemes", pd.DataFrame(rows, columns=["scheme", "inside", "mad"]).groupby("scheme").mean()
    )


def against_a_forest(splits):
    rows = []
    for cohort in ("blood_hannum", "blood_nine_studies"):
        folder = SHARED / "data" / "arrays" / "cohorts"
        betas = pd.read_csv(folder / f"{cohort}.csv.gz", index_col=0).dropna().T * 100
        people = betas.join(pd.read_csv(folder / f"{cohort}_ages.csv", index_col=0).age, how="inner")
        for seed in range(splits // 4):
            donors = people.sample(200, random_state=seed)
            sites = tuple(donors[betas.columns].corrwith(donors.age).abs().nlargest(12).index)
            rest = people.drop(donors.index)
            forest = RandomForestRegressor(500, random_state=0, n_jobs=-1).fit(donors[list(sites)], donors.age)
            theirs = (forest.predict(rest[list(sites)]) - rest.age).abs().mean()
            rows.append((cohort, real_error(validated(donors, None, sites).method, rest), theirs))
    table = pd.DataFrame(rows, columns=["cohort", "mad", "forest"]).groupby("cohort").mean()
    show("No reference, 200 donors, 12 markers", table.eval("share = mad / forest"))


def a_clock_as_a_method():
    folder = SHARED / "data" / "arrays" / "cohorts"
    run = arrays.score_arrays(
        WORKSPACE, [folder / "blood_nine_studies.csv.gz"], ages=folder / "blood_nine_studies_ages.csv"
    )
    people, clock, rows = run_samples(run, run.clocks[0]), run.clocks[0], []
    for seed in range(50):
        order = np.random.default_rng(seed).permutation(len(people.samples))
        donors = replace(run, samples=tuple(run.samples[at] for at in order[:100]))
        rest = [people.samples[at] for at in order[100:]]
        found = outcomes(arrays.calibrate_clock(WORKSPACE, donors, clock.name).method, rest).dropna(subset="age")
        raw = np.median([abs(each.means[clock.name] - each.age) for each in rest if each.means])
        rows.append((raw, found.error.median(), 100 * found.inside.mean(), 100 * len(found) / len(rest)))
    show("blood_nine_studies, 50 splits", pd.DataFrame(rows, columns=["raw", "calibrated", "inside", "aged"]).mean())


def show(title, table):
    print(f"\n{title}\n{table.round(3).to_string()}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--splits", type=int, default=20, help="per study, at 100 donors")
    count = max(parser.parse_args().splits, 4)
    with tempfile.TemporaryDirectory() as os.environ["EPIAGE_HOME"]:
        studies = panel(SHARED, "studies")
        leave_one_study_out(studies, count)
        beyond_the_donors(studies, count)
        replicate_schemes(count)
        against_a_forest(count)
        a_clock_as_a_method()
