"""SIMULATED arrays: betas made so that the bundled clocks read near made-up ages. They test nothing about a clock."""

from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.reports.layout.csv_table import csv_text
from epiage_desktop.workflows.arrays.clocks import bundled_clocks, probe_reference

ARRAYS = "SIMULATED arrays.csv"
ARRAY_AGES = "SIMULATED array ages.csv"

SAMPLES = 120


def example_arrays() -> dict[str, bytes]:
    """The last three samples show a few missing probes, too many, and a failed array."""
    import numpy as np

    from epiage_desktop.example import simulation
    from epiage_desktop.science.clocks.ages import transformed

    random = np.random.default_rng(2023)
    probes, clocks = list(probe_reference().means), bundled_clocks()
    ages = np.round(random.uniform(18, 80, SAMPLES), 1)
    batches = np.arange(SAMPLES) % 3
    apparent = 4 + 0.95 * ages + batches + random.normal(0, 1.5 + 0.04 * ages)
    scores = transformed(apparent[:, None] + random.normal(0, 0.7, (SAMPLES, len(clocks))), 20)
    weights = np.array([[clock.weights.get(probe, 0) for clock in clocks] for probe in probes])
    means = np.array(list(probe_reference().means.values()))
    betas = simulation.arrays(scores - [clock.intercept for clock in clocks], weights, means, random)
    betas[-3, random.choice(len(probes), 9, replace=False)] = np.nan
    betas[-2, random.choice(len(probes), 120, replace=False)] = np.nan
    betas[-1] = random.beta(4, 4, len(probes))

    names = [f"SIM-A{number:03}" for number in range(1, SAMPLES + 1)]
    rows = zip(probes, np.round(betas.T, 4).tolist(), strict=True)
    matrix = csv_text(["probe", *names], ([probe, *(b if b == b else None for b in row)] for probe, row in rows))
    people = zip(names, ages.tolist(), (f"Batch {'ABC'[batch]}" for batch in batches), strict=True)
    sheet = csv_text(["sample", "age", "batch"], people)
    return {
        ARRAYS: f"{SIMULATED} betas: not real measurements\n{matrix}".encode(),
        ARRAY_AGES: f"{SIMULATED} ages: not real people\n{sheet}".encode(),
    }
