"""The lab's own scatter between runs and between PCRs, and the replicates that differ by more than it explains."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from math import exp, fsum, sqrt
from statistics import NormalDist, median

from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.domain.quality.limits import Repeatability, Scatter
from epiage_desktop.domain.quality.sample import Replicate
from epiage_desktop.science.quality.replicates import by_pcr, mean

# Starting values of our own, in percentage points, for a lab with too few replicates to show its own.
DEFAULT_RUN_SD, DEFAULT_PCR_SD = 1.5, 2.5
LEAST_DF = 8
LEAST_GAP = 5.0  # a smaller difference is never flagged, however steady the lab
WILD = 5  # standard deviations of a difference, beyond which a group has no say in the scatter

Groups = dict[str, list[float]]  # by PCR, a value per run


def _groups(wells: Iterable[Replicate], sites: tuple[str, ...]) -> Groups:
    """Of one site, or of the mean of several: a bad PCR moves all its sites at once."""
    pcrs = by_pcr(wells, sites)
    return {pcr: [mean([well.values[site] for site in sites]) for well in runs] for pcr, runs in pcrs.items()}


def _measures(wells: Iterable[Replicate]) -> list[tuple[str, ...]]:
    read = {tuple(sorted(well.values)) for well in wells}
    loci = [sites for sites in read if len(sites) > 1 and not any(set(sites) < set(other) for other in read)]
    return [*sorted({(site,) for sites in read for site in sites}), *sorted(loci)]


def _pooled(groups: Iterable[list[float]]) -> tuple[float | None, int]:
    """The pooled variance and its degrees of freedom, unmoved by the very outliers that it is to find."""
    repeated = [sorted(values) for values in groups if len(values) > 1]
    if not repeated:
        return None, 0
    typical = median(
        high - low for values in repeated for low, high in combinations(values[:: len(values) // 8 + 1], 2)
    )
    widest = WILD * max(typical / NormalDist().inv_cdf(0.75), 1)
    kept = [(values, mean(values)) for values in repeated if values[-1] - values[0] <= widest]
    df = sum(len(values) - 1 for values, _ in kept)
    squares = fsum((value - centre) ** 2 for values, centre in kept for value in values)
    return (squares / df, df) if df >= LEAST_DF else (None, 0)


def repeatability(samples: Iterable[Sequence[Replicate]]) -> Repeatability:
    """Variance components of a nested design, by the method of moments (ISO 5725-3)."""
    repeated = [wells for wells in samples if len(wells) > 1]
    scatters = []
    for sites in _measures(well for wells in repeated for well in wells):
        groups = [_groups(wells, sites).values() for wells in repeated]
        run, run_df = _pooled(runs for pcrs in groups for runs in pcrs)
        between, pcr_df = _pooled([mean(runs) for runs in pcrs] for pcrs in groups)
        if between is not None and run is not None:
            between = max(between - run * mean([1 / len(runs) for pcrs in groups if len(pcrs) > 1 for runs in pcrs]), 0)
        run_sd, pcr_sd = (None if variance is None else sqrt(variance) for variance in (run, between))
        if run_df or pcr_df:
            scatters.append(Scatter(sites, run_sd, run_df, pcr_sd, pcr_df))
    return Repeatability(tuple(scatters), len(repeated) if scatters else 0)


@cache
def t_quantile(chance: float, df: int) -> float:
    """Student's two-sided limit, by Prescott's (1974) closed form, which spares loading SciPy. df 0 is the normal's."""
    z = NormalDist().inv_cdf(1 - chance / 2)
    return sqrt(df * (exp(z * z * (df - 1.5) / (df - 1) ** 2) - 1)) if df else z


def _gaps(groups: Groups, scatter: Scatter | None) -> Iterator[tuple[float, float, int, str]]:
    """Each difference, with its variance, its degrees of freedom, and what differs."""
    run_sd, run_df, pcr_sd, pcr_df = (
        (scatter.run_sd, scatter.run_df, scatter.pcr_sd, scatter.pcr_df) if scatter else (None, 0, None, 0)
    )
    run = (DEFAULT_RUN_SD if run_sd is None else run_sd) ** 2
    pcr = (DEFAULT_PCR_SD if pcr_sd is None else pcr_sd) ** 2
    for label, runs in groups.items():
        if len(runs) > 1 and label:
            yield max(runs) - min(runs), 2 * run, run_df, f"the runs of PCR {label}"
        elif len(runs) > 1:  # unlabelled wells may be separate PCRs, unless the scatter itself is of such wells
            yield (
                max(runs) - min(runs),
                2 * (run if run_df and not pcr_df else run + pcr),
                pcr_df or run_df,
                "its wells",
            )
    run_part = 0 if pcr_df and not run_df else run
    for (first, a), (second, b) in combinations(sorted(groups.items())[:30], 2):
        variance = 2 * pcr + run_part * (1 / len(a) + 1 / len(b))
        yield abs(mean(a) - mean(b)), variance, pcr_df, f"PCRs {first} and {second}"


def discordance(wells: Sequence[Replicate], lab: Repeatability, false_alarms: float) -> list[Finding]:
    """The worst difference, if it is beyond a limit that flags `false_alarms` percent of sound samples at most."""
    if len(wells) < 2:
        return []
    scatters = {scatter.sites: scatter for scatter in lab.scatters}
    measures = _measures(wells)
    chance = false_alarms / 100 / (len(measures) * len(wells) * (len(wells) - 1) / 2)  # Bonferroni
    beyond = [
        (gap / limit, gap, limit, what, sites, df)
        for sites in measures
        for gap, variance, df, what in _gaps(_groups(wells, sites), scatters.get(sites))
        if gap > LEAST_GAP and gap > (limit := max(t_quantile(chance, df) * sqrt(variance), LEAST_GAP))
    ]
    if not beyond:
        return []
    _, gap, limit, what, sites, df = max(beyond)
    at = f"at {sites[0]}" if len(sites) == 1 else "on average"
    text = (
        f"Discordant replicates: {what} differ by {gap:.1f} points {at}"
        f"; the limit from {'the lab’s own' if df else 'the default'} scatter is {limit:.1f}."
    )
    return [Finding("review", "discordant", text, sites)]
