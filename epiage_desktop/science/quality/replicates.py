"""The replicate hierarchy: a sample has PCRs, and a PCR has sequencing runs."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from itertools import combinations, islice, product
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
    needed = set(sites)
    for well in replicates:
        if well.values.keys() >= needed:
            pcrs.setdefault(well.pcr, []).append(well)
    return pcrs


def mean_of(replicates: Sequence[Replicate], sites: Iterable[str]) -> dict[str, float]:
    """Per site, the mean within each PCR and then across PCRs. A site with no value is absent."""
    if len(replicates) == 1:
        return {site: replicates[0].values[site] for site in sites if site in replicates[0].values}
    pcrs, means = by_pcr(replicates, ()).values(), {}
    for site in sites:
        runs = ([well.values[site] for well in wells if site in well.values] for wells in pcrs)
        if pcr_means := [mean(values) for values in runs if values]:
            means[site] = mean(pcr_means)
    return means


def subsets(sample: Sample, scheme: Scheme, sites: Sequence[str]) -> NDArray[np.float64]:
    """The means of every subset of the sample's wells that has the scheme's shape: subsets x sites.

    It has no rows exactly when `sample.has(scheme, sites)` is false. Loci read in separate wells are
    separate PCRs, so each has its own subsets, and they are paired in turn.
    """
    import numpy as np

    wells = sorted(sample.replicates, key=lambda well: (well.pcr, well.run, well.plate, well.well))
    columns: dict[str, list[float]] = {}
    for locus in _read_together(wells, sites):
        whole = _choices(wells, scheme, locus)
        for site in locus:
            # Where failed values leave too few whole wells, each site makes do with the wells that it has.
            choices = whole or _choices(wells, scheme, (site,))
            if not choices:
                return np.empty((0, len(sites)))
            columns[site] = [mean([well.values[site] for well in choice]) for choice in choices]
    count = max(map(len, columns.values()))
    return np.array([[columns[site][row % len(columns[site])] for site in sites] for row in range(count)])


def _read_together(wells: Sequence[Replicate], sites: Sequence[str]) -> list[list[str]]:
    loci = [{site} for site in sites]
    for read in {frozenset(well.values) for well in wells}:
        if touched := [locus for locus in loci if locus & read]:
            loci = [locus for locus in loci if not locus & read] + [set().union(*touched)]
    return [sorted(locus) for locus in loci]


def _choices(wells: Sequence[Replicate], scheme: Scheme, sites: Sequence[str]) -> list[list[Replicate]]:
    pcrs = [runs for runs in by_pcr(wells, sites).values() if len(runs) >= scheme.runs]
    every = (
        [well for runs in choice for well in runs]
        for chosen in combinations(pcrs, scheme.pcrs)
        for choice in product(*(islice(combinations(runs, scheme.runs), MAX_SUBSETS + 1) for runs in chosen))
    )
    choices = list(islice(every, MAX_SUBSETS + 1))
    if len(choices) <= MAX_SUBSETS:
        return choices
    draw = random.Random(0).sample
    return [[well for runs in draw(pcrs, scheme.pcrs) for well in draw(runs, scheme.runs)] for _ in range(MAX_SUBSETS)]
