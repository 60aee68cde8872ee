"""EpiAge beside the fastest alternatives, as whole processes in one run. Linux only; keep the machine quiet.

python build_scripts/benchmarks/speed.py [search] [plates] [arrays] [big-arrays] [training]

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

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
PEERS, PANEL = SHARED / "peers", SHARED / "data" / "blood_panel"
EPIAGE = (sys.executable, "-m", "epiage_desktop")
# A small process of its own measures each command: a child inherits its parent's peak memory.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
sys.exit(done.stderr.decode() if done.returncode else 0)
"""
GLMNET = """
library(glmnet); betas <- t(read.csv("train.csv", row.names = 1)); age <- read.csv("ages.csv")$age
target <- ifelse(age <= 20, log((age + 1) / 21), (age - 20) / 21)
took <- system.time(fit <- cv.glmnet(betas, target, alpha = 0.5))[["elapsed"]]
ours <- as.numeric(readLines("penalty.txt"))
weights <- coef(glmnet(betas, target, alpha = 0.5, lambda = ours, thresh = 1e-12))
write.csv(as.matrix(weights), "glmnet.csv"); cat(took, fit$lambda.min, file = "glmnet.txt")
"""


def timed(name, *command, against=None):
    out = subprocess.run([sys.executable, "-c", MEASURE, *map(str, command)], stdout=subprocess.PIPE, check=True)
    seconds, megabytes = map(float, out.stdout.split())
    ratio = f"{against / seconds:6.1f}x" if against else ""
    print(f"{name:58} {seconds:7.2f} s {megabytes:6.0f} MB {ratio}", flush=True)
    return seconds


def empty_cache():
    os.environ["EPIAGE_HOME"] = tempfile.mkdtemp(dir=Path.cwd())


def search():
    people, reference = pd.read_csv(PANEL / "studies.csv").drop(columns="study"), PANEL / "reference.csv"
    others = people[~people["sample"].isin(pd.read_csv(reference)["sample"])]
    command = (*EPIAGE, "search", "--reference", reference, "--sites", ",".join(people.columns[2:]), "--out", "out")
    peers = {}
    for count in (100, 1000):
        for seed, name in enumerate(("donors.csv", "new.csv")):
            others.sample(count, random_state=seed).to_csv(name, index=False)
        peer = peers[count] = timed(
            f"search_sklearn.py, {count} donors",
            sys.executable,
            PEERS / "search_sklearn.py",
            reference,
            "donors.csv",
            "r.csv",
        )
        empty_cache()
        timed("  ranking, empty cache", *command, "--donors", "donors.csv", "--ranking-only", against=peer)
        timed(
            "  ranking, new donors on a known reference",
            *command,
            "--donors",
            "new.csv",
            "--ranking-only",
            against=peer,
        )
        timed("  whole validation, known reference", *command, "--donors", "new.csv", against=peer)
    example.write_example(Path())
    lab = (
        "--donors",
        *example.DONOR_PLATES,
        "--ages",
        example.DONOR_SHEET,
        "--id-pattern",
        example.ID_PATTERN,
        "--out",
        "out",
    )
    for name, more in (
        ("reference, empty cache", ("--reference", example.REFERENCE)),
        ("no reference, empty cache", ()),
    ):
        empty_cache()
        timed(f"whole validation, 100 donors x 6 wells, {name}", *EPIAGE, "search", *lab, *more, against=peers[100])
    case = ("estimate", "--method", "out/method.json", example.CASE_PLATE, "--id-pattern", example.ID_PATTERN)
    timed("estimate, one plate", *EPIAGE, *case)
    timed("estimate, one plate, with reports", *EPIAGE, *case, "--out", "out")


def plates():
    from tests.plates import CONTROLS, TYPICAL, write_plate

    random = np.random.default_rng(0)
    for number in range(100):
        people = np.add(TYPICAL, random.normal(0, 5, (31, 1, 7))) + random.normal(0, 1, (31, 3, 7))
        rows = [
            (f"P{number}-{at // 3}_{'ABC'[at % 3]}1", values)
            for at, values in enumerate(people.reshape(-1, 7).round(2).tolist())
        ]
        write_plate(Path(f"plate{number}.csv"), rows + CONTROLS)
    for count in (1, 10, 100):
        files = (f"plate{number}.csv" for number in range(count))
        timed(
            f"aggregate, {count} plates of 96 wells", *EPIAGE, "aggregate", *files, "--id-pattern", example.ID_PATTERN
        )


def arrays(samples=192):
    subprocess.run([sys.executable, PEERS / "make_array.py", "betas.csv", str(samples)], check=True)
    files = ["betas.csv"]
    if samples < 1000:
        subprocess.run(["gzip", "-1", "--keep", "betas.csv"], check=True)
        files.append("betas.csv.gz")
    for file in files:
        peer = timed(
            f"clocks_pandas.py, {samples} samples, {file}", sys.executable, PEERS / "clocks_pandas.py", file, "ages.csv"
        )
        timed("  clocks", *EPIAGE, "clocks", file, against=peer)
        timed("  clocks, with hash and reports", *EPIAGE, "clocks", file, "--out", "out", against=peer)
    if samples < 1000:
        table = pd.read_csv("betas.csv", index_col=0, usecols=range(25), dtype=str)
        with Path("wide.csv").open("w", encoding="utf-8") as wide:
            wide.write(f"sample,{','.join(table.index)}\n")
            wide.writelines(f"S{at},{','.join(table.iloc[:, at % 24])}\n" for at in range(samples))
        timed("  clocks, samples in rows", *EPIAGE, "clocks", "wide.csv")


def training():
    """SIMULATED: 1,000 samples with 20 shared factors, and age in a tenth of 21,255 probes."""
    random = np.random.default_rng(0)
    ages, levels = random.uniform(1, 90, 1000), random.normal(0, 2.5, (21_255, 1))
    slopes = random.normal(0, 0.004, levels.shape) * (random.uniform(size=levels.shape) < 0.1)
    noise = random.normal(0, 0.04, (21_255, 20)) @ random.normal(size=(20, 1000)) + random.normal(
        0, 0.2, (21_255, 1000)
    )
    betas = 1 / (1 + np.exp(-levels - slopes * (ages + random.normal(0, 3, 1000)) - noise))
    table = pd.DataFrame(betas, [f"cg{at:08}" for at in range(21_255)], [f"S{at}" for at in range(1000)]).round(5)
    table.to_csv("train.csv")
    pd.DataFrame({"sample": table.columns, "age": ages}).to_csv("ages.csv", index=False)
    ours = timed(
        "train, 1,000 samples x 21,255 probes", *EPIAGE, "train", "train.csv", "--ages", "ages.csv", "--out", "out"
    )
    penalty = json.loads(Path("out/training.json").read_bytes())["penalty"]
    Path("penalty.txt").write_text(f"{penalty}\n", encoding="utf-8")
    whole = timed("Rscript with cv.glmnet, and one more fit", "Rscript", "-e", GLMNET)
    took, theirs = map(float, Path("glmnet.txt").read_text("utf-8").split())
    weights = (pd.read_csv(name, index_col=0).iloc[:, 0] for name in ("out/coefficients.csv", "glmnet.csv"))
    first, second = (21 * (each.iloc[0] + each.iloc[1:] @ table.loc[each.index[1:]]) for each in weights)
    print(f"  {whole / ours:.1f}x; cv.glmnet alone took {took:.1f} s. Penalty {penalty:.5f}, glmnet's {theirs:.5f}.")
    print(f"  At the same penalty, the two clocks' ages differ by at most {(first - second).abs().max():.3f} years.")


if __name__ == "__main__":
    sys.path.insert(0, str(ROOT))
    benchmarks = {
        "search": search,
        "plates": plates,
        "arrays": arrays,
        "big-arrays": lambda: arrays(1000),
        "training": training,
    }
    for chosen in sys.argv[1:] or ("search", "plates", "arrays"):
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            empty_cache()
            benchmarks[chosen]()
