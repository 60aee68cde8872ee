"""Replicates that differ by more than the lab's scatter explains."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from math import comb, sqrt
from statistics import NormalDist
from typing import NamedTuple

from epiage_desktop.domain.common.messages import Message, message
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.domain.quality.limits import Repeatability, Scatter
from epiage_desktop.domain.quality.sample import Replicate
from epiage_desktop.science.quality.replicates import mean
from epiage_desktop.science.quality.scatter import Measure, measures_of, runs_by_pcr

# Starting values of our own, in percentage points, for a lab with too few replicates to show its own.
DEFAULT_RUN_SD = 1.5
DEFAULT_PCR_SD = 2.5
NO_SCATTER = Scatter(sites=(), run_sd=None, run_df=0, pcr_sd=None, pcr_df=0)

LEAST_GAP = 5.0  # percentage points: a smaller difference is never flagged, however steady the lab
MOST_PCRS_COMPARED = 30  # since the number of pairs grows with their square


class _Difference(NamedTuple):
    measure: Measure
    pcrs: tuple[str, ...]  # one label for the runs of that PCR, or two for the means of those PCRs
    gap: float
    variance: float  # of such a gap in a sound sample
    df: int  # of the variance; 0 where it is the default


def discordance(wells: Sequence[Replicate], lab: Repeatability, false_alarms: float) -> list[Finding]:
    """The worst difference, if it is beyond a limit that flags `false_alarms` percent of sound samples at most."""
    if len(wells) < 2:
        return []
    scatters = {scatter.sites: scatter for scatter in lab.scatters}
    measures = measures_of(wells)
    comparisons = len(measures) * comb(len(wells), 2)
    chance = false_alarms / 100 / comparisons  # Bonferroni
    too_wide = []
    for measure in measures:
        for difference in _differences(wells, measure, scatters.get(measure, NO_SCATTER)):
            if _is_too_wide(difference, chance):
                too_wide.append(difference)
    if not too_wide:
        return []
    worst = max(too_wide, key=lambda difference: _gravity(difference, chance))
    return [Finding("review", "discordant", _describe(worst, _limit(worst, chance)), worst.measure)]


@cache
def two_sided_quantile(chance: float, df: int) -> float:
    """Student's, or the normal distribution's where `df` is 0."""
    if df == 0:
        return NormalDist().inv_cdf(1 - chance / 2)
    from scipy.special import stdtrit

    return -float(stdtrit(df, chance / 2))


def _limit(difference: _Difference, chance: float) -> float:
    return max(two_sided_quantile(chance, difference.df) * sqrt(difference.variance), LEAST_GAP)


def _is_too_wide(difference: _Difference, chance: float) -> bool:
    if difference.gap <= LEAST_GAP:
        return False
    # Student's limit is always the wider, and loading SciPy for it takes 0.3 s.
    normal_limit = _limit(difference._replace(df=0), chance)
    return difference.gap > normal_limit and difference.gap > _limit(difference, chance)


def _gravity(difference: _Difference, chance: float) -> tuple[object, ...]:
    """How far the gap is beyond its limit. The rest breaks ties, so that the order of the wells does not matter."""
    limit = _limit(difference, chance)
    is_within_one_pcr = len(difference.pcrs) == 1
    return difference.gap / limit, difference.gap, limit, is_within_one_pcr, difference.pcrs, difference.measure


def _differences(wells: Sequence[Replicate], measure: Measure, scatter: Scatter) -> Iterator[_Difference]:
    pcrs = runs_by_pcr(wells, measure)
    run_variance = (DEFAULT_RUN_SD if scatter.run_sd is None else scatter.run_sd) ** 2
    pcr_variance = (DEFAULT_PCR_SD if scatter.pcr_sd is None else scatter.pcr_sd) ** 2

    for label, runs in pcrs.items():
        if len(runs) < 2:
            continue
        # Unlabelled wells may be separate PCRs, unless the scatter itself is of such wells.
        if label or (scatter.run_df and not scatter.pcr_df):
            well_variance = run_variance
            df = scatter.run_df
        else:
            well_variance = run_variance + pcr_variance
            df = scatter.pcr_df
        yield _Difference(measure, (label,), gap=max(runs) - min(runs), variance=2 * well_variance, df=df)

    # Where the lab repeated no runs, its scatter between PCRs includes a run's.
    added_by_a_run = 0 if scatter.pcr_df and not scatter.run_df else run_variance
    for first, second in combinations(sorted(pcrs)[:MOST_PCRS_COMPARED], 2):
        gap = abs(mean(pcrs[first]) - mean(pcrs[second]))
        variance = 2 * pcr_variance + added_by_a_run * (1 / len(pcrs[first]) + 1 / len(pcrs[second]))
        yield _Difference(measure, (first, second), gap=gap, variance=variance, df=scatter.pcr_df)


def _describe(difference: _Difference, limit: float) -> Message:
    wells = _wells_compared(difference.pcrs)
    gap = round(difference.gap, 1)
    limit = round(limit, 1)
    is_labs_limit = difference.df > 0
    if len(difference.measure) > 1:
        if is_labs_limit:
            return message("discordant.on-average", wells=wells, gap=gap, limit=limit)
        return message("discordant.on-average-by-default", wells=wells, gap=gap, limit=limit)
    [site] = difference.measure
    if is_labs_limit:
        return message("discordant.at-site", wells=wells, gap=gap, site=site, limit=limit)
    return message("discordant.at-site-by-default", wells=wells, gap=gap, site=site, limit=limit)


def _wells_compared(pcrs: tuple[str, ...]) -> Message:
    if len(pcrs) == 2:
        return message("replicates.two-pcrs", first=pcrs[0], second=pcrs[1])
    if pcrs[0]:
        return message("replicates.runs-of-pcr", pcr=pcrs[0])
    return message("replicates.unlabelled")
