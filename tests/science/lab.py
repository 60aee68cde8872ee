"""Sample sets for tests: from the real blood panel, and from the simulated lab."""

import numpy as np
import pandas as pd

from epiage_desktop.domain.measurement.assay import Assay, Site
from epiage_desktop.domain.measurement.plate import Source
from epiage_desktop.domain.quality.sample import Replicate, Sample, SampleSet
from epiage_desktop.example import simulation
from epiage_desktop.science.quality.replicates import mean_of

ELOVL2 = ("cg21572722", "cg24724428", "cg16867657")
PANEL = (*ELOVL2, "cg06639320", "cg22454769", "cg07553761", "cg10501210")
CPGS = tuple(f"CpG{number}" for number in range(1, 8))


def assay_of(sites):
    return Assay("Test assay", tuple(map(Site, sites)))


def sample_of(name, sites, values, age=None, **fields):
    means = dict(zip(sites, map(float, values), strict=True))
    return Sample(name, means, (Replicate("1", "1", means),), None if age is None else float(age), **fields)


def set_of(sites, values, ages, prefix="D"):
    samples = (sample_of(f"{prefix}{at}", sites, *row) for at, row in enumerate(zip(values, ages, strict=True)))
    return SampleSet(tuple(sites), tuple(samples), (Source(f"{prefix}.csv", prefix * 64),))


def panel(shared, name):
    return pd.read_csv(shared / "data" / "blood_panel" / f"{name}.csv")


def set_of_table(table, sites, prefix="D"):
    return set_of(sites, table[list(sites)].to_numpy(), table.age, prefix)


def simulated(count, seed, pcrs=1, runs=1, ages=(19, 65), sites=CPGS, prefix="D", offset=simulation.LAB_OFFSET):
    random = np.random.default_rng(seed)
    years, samples = random.uniform(*ages, count), []
    for at, (age, truth) in enumerate(zip(years, simulation.people(years, random) + offset, strict=True)):
        wells = tuple(
            Replicate(str(pcr), str(run), {site: float(values[CPGS.index(site)]) for site in sites})
            for pcr, repeats in enumerate(simulation.wells(truth, pcrs, runs, random))
            for run, values in enumerate(repeats)
        )
        samples.append(Sample(f"{prefix}{at}", mean_of(wells, sites), wells, float(age)))
    return SampleSet(sites, tuple(samples), (Source(f"SIMULATED {prefix}.csv", prefix * 64),), simulated=True)
