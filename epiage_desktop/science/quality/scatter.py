"""The lab's own scatter between the runs of a PCR, and between PCRs."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import fsum, sqrt
from statistics import NormalDist, median

from epiage_desktop.domain.quality.limits import Repeatability, Scatter
from epiage_desktop.domain.quality.sample import Replicate
from epiage_desktop.science.quality.replicates import by_pcr, mean

LEAST_DF = 8  # with fewer degrees of freedom, the default scatter is the better guess
WILD_SDS = 5  # a group that spans more standard deviations of a difference than this has no say in the scatter
LEAST_DIFFERENCE_SD = 1  # percentage points: whole-number readings often differ by 0
MOST_COMPARED = 8  # of a group's values, since the number of pairs grows with their square
MEDIAN_DEVIATION_IN_SDS = NormalDist().inv_cdf(0.75)

Measure = tuple[str, ...]
"""One site, or the mean of the sites that one well reads: a bad PCR moves all its sites at once."""


def measures_of(wells: Iterable[Replicate]) -> list[Measure]:
    site_sets = {frozenset(well.values) for well in wells}
    single_sites = [(site,) for site in set().union(*site_sets)]
    loci = []
    for sites in site_sets:
        is_part_of_another = any(sites < other for other in site_sets)
        if len(sites) > 1 and not is_part_of_another:
            loci.append(tuple(sorted(sites)))
    return [*sorted(single_sites), *sorted(loci)]


def runs_by_pcr(wells: Iterable[Replicate], measure: Measure) -> dict[str, list[float]]:
    """By PCR, the measure's value in each run."""
    values = {}
    for pcr, runs in by_pcr(wells, measure).items():
        values[pcr] = [mean([run.values[site] for site in measure]) for run in runs]
    return values


def repeatability(samples: Iterable[Sequence[Replicate]]) -> Repeatability:
    """Variance components of a nested design, by the method of moments (ISO 5725-3)."""
    replicated = [wells for wells in samples if len(wells) > 1]
    scatters = []
    for measure in measures_of(well for wells in replicated for well in wells):
        scatter = _scatter_of(replicated, measure)
        if scatter.run_df or scatter.pcr_df:
            scatters.append(scatter)
    return Repeatability(tuple(scatters), samples=len(replicated) if scatters else 0)


def _scatter_of(samples: Iterable[Sequence[Replicate]], measure: Measure) -> Scatter:
    runs_of_pcrs: list[list[float]] = []
    pcr_means_of_samples = []
    run_shares = []  # how much of the run variance is in each PCR mean that can be compared with another
    for wells in samples:
        pcrs = runs_by_pcr(wells, measure).values()
        runs_of_pcrs += pcrs
        pcr_means_of_samples.append([mean(runs) for runs in pcrs])
        if len(pcrs) > 1:
            run_shares += [1 / len(runs) for runs in pcrs]
    run_variance, run_df = _pooled_variance(runs_of_pcrs)
    pcr_variance, pcr_df = _pooled_variance(pcr_means_of_samples)
    if pcr_variance is not None and run_variance is not None:
        pcr_variance = max(pcr_variance - run_variance * mean(run_shares), 0)
    return Scatter(
        sites=measure,
        run_sd=None if run_variance is None else sqrt(run_variance),
        run_df=run_df,
        pcr_sd=None if pcr_variance is None else sqrt(pcr_variance),
        pcr_df=pcr_df,
    )


def _pooled_variance(groups: Iterable[list[float]]) -> tuple[float | None, int]:
    """The variance within groups and its degrees of freedom, unmoved by the very outliers that it is to find."""
    sorted_groups = [sorted(values) for values in groups if len(values) > 1]
    if not sorted_groups:
        return None, 0
    widest_span = WILD_SDS * _robust_difference_sd(sorted_groups)
    df = 0
    squares = []
    for values in sorted_groups:
        if values[-1] - values[0] <= widest_span:
            centre = mean(values)
            squares += [(value - centre) ** 2 for value in values]
            df += len(values) - 1
    if df < LEAST_DF:
        return None, 0
    return fsum(squares) / df, df


def _robust_difference_sd(sorted_groups: Iterable[list[float]]) -> float:
    """The standard deviation of the difference between two values of a group, from the median difference."""
    differences = []
    for values in sorted_groups:
        step = len(values) // MOST_COMPARED + 1
        differences += [high - low for low, high in combinations(values[::step], 2)]
    return max(median(differences) / MEDIAN_DEVIATION_IN_SDS, LEAST_DIFFERENCE_SD)
