"""EpiAge beside the fastest alternatives, as whole processes in one run. Linux only; keep the machine quiet.

python -m build_scripts.benchmarks.speed [search] [plates] [arrays] [big-arrays] [training]

The array benchmarks need 3 GB of scratch space, and big-arrays 10 GB. Training needs Rscript with glmnet.
"""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from epiage_desktop.example import files as example
from tests.plates import CONTROLS, TYPICAL, write_plate

SHARED = Path(__file__).resolve().parents[3] / "shared"
PEERS = SHARED / "peers"
PANEL = SHARED / "data" / "blood_panel"
EPIAGE = (sys.executable, "-m", "epiage_desktop")
ID_PATTERN = ("--id-pattern", example.ID_PATTERN)

PEOPLE_ON_A_PLATE = 31  # in three wells each, which with the controls fills 96
USUAL_ARRAY_SAMPLES = 192
MANY_ARRAY_SAMPLES = 1000
TRAINING_SAMPLES = 1000
TRAINING_PROBES = 21_255  # as many as Pipek and Csabai trained on
YEARS_PER_UNIT = 21  # of a clock's score, for an adult

# A small process of its own measures each command: a child inherits its parent's peak memory.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
sys.exit(done.stderr.decode() if done.returncode else 0)
"""
GLMNET = """
library(glmnet)
betas <- t(read.csv("train.csv", row.names = 1))
age <- read.csv("ages.csv")$age
target <- ifelse(age <= 20, log((age + 1) / 21), (age - 20) / 21)
seconds <- system.time(fit <- cv.glmnet(betas, target, alpha = 0.5))[["elapsed"]]
our_penalty <- as.numeric(readLines("penalty.txt"))
weights <- coef(glmnet(betas, target, alpha = 0.5, lambda = our_penalty, thresh = 1e-12))
write.csv(as.matrix(weights), "glmnet.csv")
cat(seconds, fit$lambda.min, file = "glmnet.txt")
"""


def time_command(title, command, peer_seconds=None):
    """Prints a line of the table, and gives the seconds."""
    measured = subprocess.run([sys.executable, "-c", MEASURE, *command], stdout=subprocess.PIPE, check=True)
    seconds, megabytes = (float(number) for number in measured.stdout.split())
    ratio = f"{peer_seconds / seconds:6.1f}x" if peer_seconds else ""
    print(f"{title:58} {seconds:7.2f} s {megabytes:6.0f} MB {ratio}", flush=True)
    return seconds


def empty_cache():
    os.environ["EPIAGE_HOME"] = tempfile.mkdtemp(dir=Path.cwd())


def time_search():
    peer_seconds = time_ranking(donor_count=100)
    time_ranking(donor_count=1000)
    time_example_lab(peer_seconds)


def time_ranking(donor_count):
    """Gives the seconds that the scikit-learn loop took."""
    reference = PANEL / "reference.csv"
    people = pd.read_csv(PANEL / "studies.csv").drop(columns="study")
    outside_reference = people[~people["sample"].isin(pd.read_csv(reference)["sample"])]
    outside_reference.sample(donor_count, random_state=0).to_csv("donors.csv", index=False)
    outside_reference.sample(donor_count, random_state=1).to_csv("new.csv", index=False)

    peer = [sys.executable, PEERS / "search_sklearn.py", reference, "donors.csv", "peer.csv"]
    peer_seconds = time_command(f"search_sklearn.py, {donor_count} donors", peer)
    sites = ",".join(people.columns.drop(["sample", "age"]))
    search = [*EPIAGE, "search", "--reference", reference, "--sites", sites, "--out", "out"]
    ranking = [*search, "--ranking-only"]
    empty_cache()
    time_command("  ranking, empty cache", [*ranking, "--donors", "donors.csv"], peer_seconds)
    time_command("  ranking, new donors on a known reference", [*ranking, "--donors", "new.csv"], peer_seconds)
    time_command("  whole validation, known reference", [*search, "--donors", "new.csv"], peer_seconds)
    return peer_seconds


def time_example_lab(peer_seconds):
    example.write_example(Path())
    donors = ["--donors", *example.DONOR_PLATES, "--ages", example.DONOR_SHEET]
    search = [*EPIAGE, "search", *donors, *ID_PATTERN, "--out", "out"]
    title = "whole validation, 100 donors x 6 wells"
    empty_cache()
    time_command(f"{title}, reference, empty cache", [*search, "--reference", example.REFERENCE], peer_seconds)
    empty_cache()
    time_command(f"{title}, no reference, empty cache", search, peer_seconds)

    estimate = [*EPIAGE, "estimate", "--method", "out/method.json", example.CASE_PLATE, *ID_PATTERN]
    time_command("estimate, one plate", estimate)
    time_command("estimate, one plate, with reports", [*estimate, "--out", "out"])


def write_simulated_plate(number, random):
    between_people = random.normal(0, 5, (PEOPLE_ON_A_PLATE, 1, len(TYPICAL)))
    between_wells = random.normal(0, 1, (PEOPLE_ON_A_PLATE, 3, len(TYPICAL)))
    people = np.add(TYPICAL, between_people) + between_wells
    rows = []
    for person, wells in enumerate(people.round(2).tolist()):
        for pcr, percentages in zip("ABC", wells, strict=True):
            rows.append((f"P{number}-{person}_{pcr}1", percentages))
    path = Path(f"plate{number}.csv")
    write_plate(path, rows + CONTROLS)
    return path


def time_plates():
    random = np.random.default_rng(0)
    plates = [write_simulated_plate(number, random) for number in range(100)]
    for count in (1, 10, 100):
        time_command(f"aggregate, {count} plates of 96 wells", [*EPIAGE, "aggregate", *plates[:count], *ID_PATTERN])


def write_simulated_arrays(sample_count):
    subprocess.run([sys.executable, PEERS / "make_array.py", "betas.csv", str(sample_count)], check=True)


def write_samples_in_rows(sample_count):
    """The first few samples are repeated, since transposing them all would take gigabytes."""
    distinct = 24
    table = pd.read_csv("betas.csv", index_col=0, usecols=range(distinct + 1), dtype=str)
    with Path("wide.csv").open("w", encoding="utf-8") as wide:
        wide.write(f"sample,{','.join(table.index)}\n")
        for number in range(sample_count):
            wide.write(f"S{number},{','.join(table.iloc[:, number % distinct])}\n")


def time_clocks(file, sample_count):
    peer = [sys.executable, PEERS / "clocks_pandas.py", file, "ages.csv"]
    peer_seconds = time_command(f"clocks_pandas.py, {sample_count} samples, {file}", peer)
    time_command("  clocks", [*EPIAGE, "clocks", file], peer_seconds)
    time_command("  clocks, with hash and reports", [*EPIAGE, "clocks", file, "--out", "out"], peer_seconds)


def time_arrays():
    write_simulated_arrays(USUAL_ARRAY_SAMPLES)
    subprocess.run(["gzip", "-1", "--keep", "betas.csv"], check=True)
    time_clocks("betas.csv", USUAL_ARRAY_SAMPLES)
    time_clocks("betas.csv.gz", USUAL_ARRAY_SAMPLES)
    write_samples_in_rows(USUAL_ARRAY_SAMPLES)
    time_command("  clocks, samples in rows", [*EPIAGE, "clocks", "wide.csv"])


def time_big_arrays():
    write_simulated_arrays(MANY_ARRAY_SAMPLES)
    time_clocks("betas.csv", MANY_ARRAY_SAMPLES)


def simulate_training_set():
    """SIMULATED betas, probes x samples, and their ages. There are 20 shared factors, and age in a tenth of probes."""
    random = np.random.default_rng(0)
    ages = random.uniform(1, 90, TRAINING_SAMPLES)
    levels = random.normal(0, 2.5, (TRAINING_PROBES, 1))
    slopes = random.normal(0, 0.004, levels.shape)
    slopes[random.uniform(size=levels.shape) >= 0.1] = 0
    shared_noise = random.normal(0, 0.04, (TRAINING_PROBES, 20)) @ random.normal(size=(20, TRAINING_SAMPLES))
    probe_noise = random.normal(0, 0.2, (TRAINING_PROBES, TRAINING_SAMPLES))
    biological_ages = ages + random.normal(0, 3, TRAINING_SAMPLES)
    logits = levels + slopes * biological_ages + shared_noise + probe_noise
    betas = pd.DataFrame(
        1 / (1 + np.exp(-logits)),
        index=[f"cg{number:08}" for number in range(TRAINING_PROBES)],
        columns=[f"S{number}" for number in range(TRAINING_SAMPLES)],
    )
    return betas.round(5), ages


def scores_in_years(coefficients_file, betas):
    coefficients = pd.read_csv(coefficients_file, index_col=0).iloc[:, 0]
    intercept = coefficients.iloc[0]
    weights = coefficients.iloc[1:]
    return YEARS_PER_UNIT * (intercept + weights @ betas.loc[weights.index])


def time_training():
    betas, ages = simulate_training_set()
    betas.to_csv("train.csv")
    pd.DataFrame({"sample": betas.columns, "age": ages}).to_csv("ages.csv", index=False)
    train = [*EPIAGE, "train", "train.csv", "--ages", "ages.csv", "--out", "out"]
    our_seconds = time_command(f"train, {TRAINING_SAMPLES:,} samples x {TRAINING_PROBES:,} probes", train)
    our_penalty = json.loads(Path("out/training.json").read_bytes())["penalty"]

    Path("penalty.txt").write_text(f"{our_penalty}\n", encoding="utf-8")
    r_seconds = time_command("Rscript with cv.glmnet, and one more fit", ["Rscript", "-e", GLMNET])
    glmnet_seconds, glmnet_penalty = (float(number) for number in Path("glmnet.txt").read_text("utf-8").split())
    differences = scores_in_years("out/coefficients.csv", betas) - scores_in_years("glmnet.csv", betas)
    print(f"  {r_seconds / our_seconds:.1f}x; cv.glmnet alone took {glmnet_seconds:.1f} s.")
    print(f"  Penalty {our_penalty:.5f}, glmnet's {glmnet_penalty:.5f}.")
    print(f"  At the same penalty, the two clocks' ages differ by at most {differences.abs().max():.3f} years.")


BENCHMARKS = {
    "search": time_search,
    "plates": time_plates,
    "arrays": time_arrays,
    "big-arrays": time_big_arrays,
    "training": time_training,
}


def main():
    for name in sys.argv[1:] or ("search", "plates", "arrays"):
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            empty_cache()
            BENCHMARKS[name]()


if __name__ == "__main__":
    main()
