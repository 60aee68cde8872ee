"""Sample sets for tests: from the real blood panel, and from the simulated lab."""

import numpy as np
import pandas as pd
from msgspec.structs import replace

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
    people = zip(values, ages, strict=True)
    samples = [sample_of(f"{prefix}{number}", sites, profile, age) for number, (profile, age) in enumerate(people)]
    return SampleSet(tuple(sites), tuple(samples), (Source(f"{prefix}.csv", prefix * 64),))


def panel(shared, name):
    return pd.read_csv(shared / "data" / "blood_panel" / f"{name}.csv")


def set_of_table(table, sites, prefix="D"):
    return set_of(sites, table[list(sites)].to_numpy(), table.age, prefix)


def simulated(count, seed, pcrs=1, runs=1, ages=(19, 65), sites=CPGS, prefix="D", offset=simulation.LAB_OFFSET):
    random = np.random.default_rng(seed)
    years = random.uniform(*ages, count)
    true_profiles = simulation.people(years, random) + offset
    samples = []
    for number, (age, truth) in enumerate(zip(years, true_profiles, strict=True)):
        wells = _replicates(simulation.wells(truth, pcrs, runs, random), sites)
        samples.append(Sample(f"{prefix}{number}", mean_of(wells, sites), wells, float(age)))
    return SampleSet(sites, tuple(samples), (Source(f"SIMULATED {prefix}.csv", prefix * 64),), simulated=True)


def _replicates(profiles_by_pcr, sites):
    wells = []
    for pcr, profiles in enumerate(profiles_by_pcr):
        for run, profile in enumerate(profiles):
            values = {site: float(profile[CPGS.index(site)]) for site in sites}
            wells.append(Replicate(str(pcr), str(run), values))
    return tuple(wells)


def with_samples(sample_set, *samples):
    return replace(sample_set, samples=(*sample_set.samples, *samples))


def with_facts(sample_set, **facts):
    """The same facts, such as a tissue, on every sample."""
    return replace(sample_set, samples=tuple(replace(sample, **facts) for sample in sample_set.samples))


def with_first(sample_set, **facts):
    """Other facts on the first sample alone."""
    first, *others = sample_set.samples
    return replace(sample_set, samples=(replace(first, **facts), *others))
