"""Clocks against known ages, by the measures of Pipek and Csabai 2023, section 2.4."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from epiage_desktop.domain.arrays.array import ArrayRun, ClockAccuracy
from epiage_desktop.science.common.metrics import pearson

ALL_SAMPLES = ""  # as the name of a group
FEWEST_FOR_R = 3  # two points always lie on a line


def accuracy(clock: str, group: str, estimates: Sequence[float], ages: Sequence[float]) -> ClockAccuracy:
    """`estimates` and `ages` hold one value in years for each sample."""
    errors = np.subtract(estimates, ages)
    median_error, error_90 = np.percentile(np.abs(errors), [50, 90]).tolist()
    return ClockAccuracy(
        clock=clock,
        group=group,
        samples=len(ages),
        r=pearson(estimates, ages) if len(ages) >= FEWEST_FOR_R else None,
        median_error=median_error,
        error_90=error_90,
        bias=float(errors.mean()),
    )


def accuracies(run: ArrayRun, by: str = "") -> list[ClockAccuracy]:
    """Each clock on all the samples of known age, then on each group of the column `by`."""
    results = []
    for clock in run.clocks:
        results += _accuracies_of_clock(run, clock.name, by)
    return results


def _accuracies_of_clock(run: ArrayRun, clock: str, by: str) -> list[ClockAccuracy]:
    estimates: dict[str, list[float]] = defaultdict(list)
    known_ages: dict[str, list[float]] = defaultdict(list)
    for sample in run.samples:
        estimate = sample.ages[clock].age
        if estimate is None or sample.known_age is None:
            continue
        groups = [ALL_SAMPLES, sample.group(by)] if by else [ALL_SAMPLES]
        for group in groups:
            estimates[group].append(estimate)
            known_ages[group].append(sample.known_age)
    return [accuracy(clock, group, estimates[group], known_ages[group]) for group in sorted(estimates)]
