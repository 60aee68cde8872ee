"""The calibrated procedure against the published one, on real studies that the reference lacks.

python -m build_scripts.benchmarks.accuracy [--splits N]
"""

import argparse
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from msgspec.structs import replace
from sklearn.ensemble import RandomForestRegressor

from epiage_desktop.domain.method.validation import Settings
from epiage_desktop.science.clocks.scoring import run_samples
from epiage_desktop.science.models.predict import predict
from epiage_desktop.science.results.estimate import estimates
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.arrays.scoring import calibrate_clock, score_arrays
from epiage_desktop.workflows.methods.validation import validate
from tests.science.lab import ELOVL2, PANEL, assay_of, panel, set_of_table, simulated

SHARED = Path(__file__).resolve().parents[3] / "shared"
COHORTS = SHARED / "data" / "arrays" / "cohorts"
STUDIES = ("GSE179325", "GSE40279", "GSE87571")  # the others have fewer than 200 people
REFERENCE_SIZE = 1028  # that of the paper's training set
USUAL_DONORS = 100
DONOR_COUNTS = (30, 50, USUAL_DONORS, 200)
SCHEMES = ((1, 1), (1, 2), (2, 1), (3, 1), (3, 2))  # the paper's five: PCRs, and runs of each
CLOCK_SPLITS = 50
WORKSPACE = Workspace.in_memory()


class Lab(NamedTuple):
    """One study as the lab, with a reference drawn from the others."""

    study: str
    sites: tuple[str, ...]
    people: pd.DataFrame
    reference: pd.DataFrame


def labs(people) -> Iterator[Lab]:
    for sites in (ELOVL2, PANEL):
        for study in STUDIES:
            reference = people[people.study != study].sample(REFERENCE_SIZE, random_state=0)
            yield Lab(study, sites, people[people.study == study], reference)


def validate_tables(donors, reference, sites):
    reference_set = None if reference is None else set_of_table(reference, sites, "R")
    return validate(WORKSPACE, set_of_table(donors, sites), reference_set, assay_of(sites), Settings())


def outcomes_of(method, samples):
    """A row per person; an open end is infinite."""
    rows = []
    for sample, estimate in zip(samples, estimates(method, samples), strict=True):
        lower = -np.inf if estimate.lower is None else estimate.lower
        upper = np.inf if estimate.upper is None else estimate.upper
        rows.append({"true": sample.age, "age": estimate.age, "lower": lower, "upper": upper})
    table = pd.DataFrame(rows, dtype=float)
    return table.assign(
        error=(table.age - table.true).abs(),
        inside=table.true.between(table.lower, table.upper),
        width=(table.upper - table.lower).replace(np.inf, np.nan),
    )


def real_mad(method, people):
    """Over everyone, those who would be withheld included."""
    ages = predict(method.model, people[list(method.model.sites)])
    return (ages - people.age).abs().mean()


def try_one_draw(lab, donor_count, seed):
    """The figures for the lab's other people, and the outcomes of those who get an age."""
    donors = lab.people.sample(donor_count, random_state=seed)
    others = lab.people.drop(donors.index)
    validation = validate_tables(donors, lab.reference, lab.sites)
    outcomes = outcomes_of(validation.method, set_of_table(others, lab.sites).samples)
    aged = outcomes.dropna(subset="age")
    figures = {
        "sites": len(lab.sites),
        "study": lab.study,
        "donors": donor_count,
        "mad": real_mad(validation.method, others),
        "published": real_mad(validation.assessment_of("published").method, others),
        "quoted": validation.method.mad,
        "mad_of_aged": aged.error.mean(),
        "inside": 100 * aged.inside.mean(),
        "width": aged.width.mean() / aged.error.mean(),
        "aged": 100 * len(aged) / len(outcomes),
    }
    return figures, aged


def leave_one_study_out(people, splits):
    rows = []
    outcomes_by_third = []
    for lab in labs(people):
        for donor_count in DONOR_COUNTS:
            draws = splits if donor_count == USUAL_DONORS else splits // 4
            for seed in range(draws):
                figures, aged = try_one_draw(lab, donor_count, seed)
                rows.append(figures)
                if donor_count == USUAL_DONORS:
                    third = pd.qcut(aged.age, 3, labels=False)
                    outcomes_by_third.append(aged.assign(sites=len(lab.sites), third=third))
    table = pd.DataFrame(rows).eval("share = mad / published")
    usual = table[table.donors == USUAL_DONORS].drop(columns="donors")
    coverage = 100 * pd.concat(outcomes_by_third).pivot_table("inside", "sites", "third")
    show("MAD as a share of the published procedure's", table.pivot_table("share", "sites", "donors"))
    show("100 donors, by study", usual.groupby(["sites", "study"]).mean())
    show("100 donors", usual.groupby("sites").mean(numeric_only=True).eval("honesty = quoted / mad_of_aged"))
    show("Coverage by third of the estimated ages", coverage)


def beyond_the_donors(people, splits):
    rows = []
    for lab in labs(people):
        working_age = lab.people[lab.people.age.between(19, 65)]
        over_seventy = set_of_table(lab.people[lab.people.age > 70], lab.sites).samples
        for seed in range(splits // 4):
            donors = working_age.sample(USUAL_DONORS, random_state=seed)
            outcomes = outcomes_of(validate_tables(donors, lab.reference, lab.sites).method, over_seventy)
            is_safe = outcomes.inside | outcomes.age.isna()
            rows.append({"sites": len(lab.sites), "study": lab.study, "safe": 100 * is_safe.mean()})
    table = pd.DataFrame(rows).pivot_table("safe", "sites", "study")
    show("Over 70, with donors of 19 to 65: inside their interval or withheld", table)


def replicate_schemes(splits):
    reference = simulated(REFERENCE_SIZE, 0, ages=(1, 90), prefix="R", offset=0)
    rows = []
    for seed in range(splits // 2):
        donors = simulated(USUAL_DONORS, seed, pcrs=3, runs=2)
        method = validate(WORKSPACE, donors, reference, assay_of(donors.sites), Settings()).method
        for pcrs, runs in SCHEMES:
            new_people = simulated(400, 1000 + seed, pcrs, runs).samples
            aged = outcomes_of(method, new_people).dropna(subset="age")
            rows.append({"scheme": f"{pcrs}x{runs}", "inside": 100 * aged.inside.mean(), "mad": aged.error.mean()})
    show("SIMULATED replicate schemes", pd.DataFrame(rows).groupby("scheme").mean())


def forest_mad(donors, others, sites):
    forest = RandomForestRegressor(500, random_state=0, n_jobs=-1).fit(donors[list(sites)], donors.age)
    return (forest.predict(others[list(sites)]) - others.age).abs().mean()


def against_a_forest(splits):
    rows = []
    for cohort in ("blood_hannum", "blood_nine_studies"):
        percentages = 100 * pd.read_csv(COHORTS / f"{cohort}.csv.gz", index_col=0).dropna().T
        ages = pd.read_csv(COHORTS / f"{cohort}_ages.csv", index_col=0).age
        people = percentages.join(ages, how="inner")
        for seed in range(splits // 4):
            donors = people.sample(200, random_state=seed)
            others = people.drop(donors.index)
            correlations = donors[percentages.columns].corrwith(donors.age)
            sites = tuple(correlations.abs().nlargest(12).index)
            method = validate_tables(donors, None, sites).method
            rows.append(
                {"cohort": cohort, "mad": real_mad(method, others), "forest": forest_mad(donors, others, sites)}
            )
    table = pd.DataFrame(rows).groupby("cohort").mean()
    show("No reference, 200 donors, 12 markers", table.eval("share = mad / forest"))


def a_clock_as_a_method():
    run = score_arrays(WORKSPACE, [COHORTS / "blood_nine_studies.csv.gz"], ages=COHORTS / "blood_nine_studies_ages.csv")
    clock = run.clocks[0]
    people = run_samples(run, clock).samples
    rows = []
    for seed in range(CLOCK_SPLITS):
        order = np.random.default_rng(seed).permutation(len(people))
        donors = replace(run, samples=tuple(run.samples[index] for index in order[:USUAL_DONORS]))
        others = [people[index] for index in order[USUAL_DONORS:]]
        method = calibrate_clock(WORKSPACE, donors, clock.name).method
        aged = outcomes_of(method, others).dropna(subset="age")
        raw_errors = [abs(person.means[clock.name] - person.age) for person in others if person.means]
        figures = {
            "raw": np.median(raw_errors),
            "calibrated": aged.error.median(),
            "inside": 100 * aged.inside.mean(),
            "aged": 100 * len(aged) / len(others),
        }
        rows.append(figures)
    show(f"blood_nine_studies, {CLOCK_SPLITS} splits", pd.DataFrame(rows).mean())


def show(title, table):
    print(f"\n{title}\n{table.round(3).to_string()}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--splits", type=int, default=20, help="per study, at 100 donors")
    splits = max(parser.parse_args().splits, 4)  # the lesser figures take a quarter as many
    with tempfile.TemporaryDirectory() as home:
        os.environ["EPIAGE_HOME"] = home
        people = panel(SHARED, "studies")
        leave_one_study_out(people, splits)
        beyond_the_donors(people, splits)
        replicate_schemes(splits)
        against_a_forest(splits)
        a_clock_as_a_method()


if __name__ == "__main__":
    main()
