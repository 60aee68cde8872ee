"""SIMULATED arrays: betas made so that the bundled clocks read near made-up ages. They test nothing about a clock."""

import math

import numpy as np

from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.example import simulation
from epiage_desktop.reports.layout.csv_table import csv_text
from epiage_desktop.science.clocks.ages import transformed
from epiage_desktop.science.common.metrics import Floats, Indices
from epiage_desktop.workflows.arrays.clocks import bundled_clocks, probe_reference

ARRAYS = "SIMULATED arrays.csv"
ARRAY_AGES = "SIMULATED array ages.csv"

SEED = 2023
SAMPLES = 120
BATCHES = ("Batch A", "Batch B", "Batch C")
ADULT_AGE = 20  # of every bundled clock's transform
CLOCK_SD = 0.7  # years, between the clocks on one sample
FEW_MISSING = 9  # probes, which are filled
TOO_MANY_MISSING = 120  # probes, which withhold the age


def example_arrays() -> dict[str, bytes]:
    """The betas and the age sheet, by file name."""
    random = np.random.default_rng(SEED)
    names = [f"SIM-A{number:03}" for number in range(1, SAMPLES + 1)]
    ages = np.round(random.uniform(18, 80, SAMPLES), 1)
    batches = np.arange(SAMPLES) % len(BATCHES)
    betas = _betas(_apparent_ages(ages, batches, random), random)
    _spoil_last_three(betas, random)
    return {ARRAYS: _betas_file(names, betas), ARRAY_AGES: _ages_file(names, ages, batches)}


def _apparent_ages(ages: Floats, batches: Indices, random: np.random.Generator) -> Floats:
    """A little high, for calibration to correct, and a year higher in each later batch."""
    return np.asarray(4 + 0.95 * ages + batches + random.normal(0, 1.5 + 0.04 * ages))


def _betas(apparent_ages: Floats, random: np.random.Generator) -> Floats:
    """Samples x the reference's probes."""
    clocks = bundled_clocks()
    means = probe_reference().means
    clock_ages = apparent_ages[:, None] + random.normal(0, CLOCK_SD, (len(apparent_ages), len(clocks)))
    weighted_sums = transformed(clock_ages, ADULT_AGE) - [clock.intercept for clock in clocks]
    weights = []
    for probe in means:
        weights.append([clock.weights.get(probe, 0) for clock in clocks])
    return simulation.arrays(weighted_sums, np.array(weights), np.array(list(means.values())), random)


def _spoil_last_three(betas: Floats, random: np.random.Generator) -> None:
    """They come to show a few missing probes, too many, and a failed array."""
    probe_count = betas.shape[1]
    betas[-3, random.choice(probe_count, FEW_MISSING, replace=False)] = np.nan
    betas[-2, random.choice(probe_count, TOO_MANY_MISSING, replace=False)] = np.nan
    betas[-1] = random.beta(4, 4, probe_count)


def _betas_file(names: list[str], betas: Floats) -> bytes:
    rows = []
    for probe, values in zip(probe_reference().means, np.round(betas.T, 4).tolist(), strict=True):
        cells = [None if math.isnan(beta) else beta for beta in values]
        rows.append([probe, *cells])
    table = csv_text(["probe", *names], rows)
    return f"{SIMULATED} betas: not real measurements\n{table}".encode()


def _ages_file(names: list[str], ages: Floats, batches: Indices) -> bytes:
    batch_names = [BATCHES[batch] for batch in batches]
    table = csv_text(["sample", "age", "batch"], zip(names, ages.tolist(), batch_names, strict=True))
    return f"{SIMULATED} ages: not real people\n{table}".encode()
