"""The replicate hierarchy: a sample has PCRs, and a PCR has sequencing runs."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, islice, product
from math import fsum
from typing import TYPE_CHECKING

from epiage_desktop.domain.quality.sample import Replicate, Sample, Scheme

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MAX_SUBSETS = 200  # 3 PCRs x 2 runs allow 12 at the most; a donor with dozens of wells would allow millions


def mean(values: Sequence[float]) -> float:
    """The same to the last bit in any order."""
    return fsum(values) / len(values)


def by_pcr(replicates: Iterable[Replicate], sites: Sequence[str]) -> dict[str, list[Replicate]]:
    """The wells that have every one of `sites`, by PCR."""
    pcrs: dict[str, list[Replicate]] = {}
    needed_sites = set(sites)
    for well in replicates:
        if well.values.keys() >= needed_sites:
            pcrs.setdefault(well.pcr, []).append(well)
    return pcrs


def mean_of(replicates: Sequence[Replicate], sites: Iterable[str]) -> dict[str, float]:
    """Per site, the mean within each PCR and then across PCRs. A site with no value is absent."""
    if len(replicates) == 1:  # a short cut for the thousands of rows of a reference set
        values = replicates[0].values
        return {site: values[site] for site in sites if site in values}
    pcrs = by_pcr(replicates, sites=()).values()
    means = {}
    for site in sites:
        pcr_means = []
        for runs in pcrs:
            run_values = [run.values[site] for run in runs if site in run.values]
            if run_values:
                pcr_means.append(mean(run_values))
        if pcr_means:
            means[site] = mean(pcr_means)
    return means


def subsets(sample: Sample, scheme: Scheme, sites: Sequence[str]) -> NDArray[np.float64]:
    """The means of every subset of the sample's wells that has the scheme's shape: subsets x sites.

    It has no rows exactly when `sample.has(scheme, sites)` is false. Loci read in separate wells are
    separate PCRs, so each has its own subsets, and they are paired in turn.
    """
    import numpy as np

    wells = sorted(sample.replicates, key=lambda well: (well.pcr, well.run, well.plate, well.well))
    means_by_site: dict[str, list[float]] = {}
    for locus in _loci(wells, sites):
        locus_subsets = _subsets_of_wells(wells, scheme, locus)
        for site in locus:
            # Where failed values leave too few whole wells, each site makes do with the wells that it has.
            site_subsets = locus_subsets or _subsets_of_wells(wells, scheme, (site,))
            if not site_subsets:
                return np.empty((0, len(sites)))
            means_by_site[site] = [mean([well.values[site] for well in subset]) for subset in site_subsets]
    columns = [means_by_site[site] for site in sites]
    row_count = max(len(column) for column in columns)
    return np.array([[column[row % len(column)] for column in columns] for row in range(row_count)])


def _loci(wells: Sequence[Replicate], sites: Sequence[str]) -> list[list[str]]:
    """The sites in groups: two sites are in one group if some well reads both."""
    loci = [{site} for site in sites]
    for sites_of_well in {frozenset(well.values) for well in wells}:
        read_loci = [locus for locus in loci if locus & sites_of_well]
        if read_loci:
            loci = [locus for locus in loci if locus not in read_loci]
            loci.append(set().union(*read_loci))
    return [sorted(locus) for locus in loci]


def _subsets_of_wells(wells: Sequence[Replicate], scheme: Scheme, sites: Sequence[str]) -> list[list[Replicate]]:
    """All of them, or a seeded draw where there are too many."""
    pcrs = [runs for runs in by_pcr(wells, sites).values() if len(runs) >= scheme.runs]
    first_subsets = list(islice(_every_subset(pcrs, scheme), MAX_SUBSETS + 1))
    if len(first_subsets) <= MAX_SUBSETS:
        return first_subsets
    generator = random.Random(0)
    return [_drawn_subset(pcrs, scheme, generator) for _ in range(MAX_SUBSETS)]


def _every_subset(pcrs: Sequence[list[Replicate]], scheme: Scheme) -> Iterator[list[Replicate]]:
    for chosen_pcrs in combinations(pcrs, scheme.pcrs):
        # `product` reads its arguments to their end, so they are cut short first.
        choices_of_runs = [islice(combinations(runs, scheme.runs), MAX_SUBSETS + 1) for runs in chosen_pcrs]
        for chosen_runs in product(*choices_of_runs):
            yield list(chain.from_iterable(chosen_runs))


def _drawn_subset(pcrs: Sequence[list[Replicate]], scheme: Scheme, generator: random.Random) -> list[Replicate]:
    subset = []
    for runs in generator.sample(pcrs, scheme.pcrs):
        subset += generator.sample(runs, scheme.runs)
    return subset
