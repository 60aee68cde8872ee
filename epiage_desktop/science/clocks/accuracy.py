"""Clocks against known ages, by the measures of Pipek and Csabai 2023, section 2.4."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from epiage_desktop.domain.arrays.array import ArrayRun, ClockAccuracy
from epiage_desktop.science.common.metrics import pearson


def accuracy(clock: str, group: str, estimates: Sequence[float], ages: Sequence[float]) -> ClockAccuracy:
    errors = np.subtract(estimates, ages)
    median, upper = np.percentile(np.abs(errors), [50, 90]).tolist()
    r = pearson(estimates, ages) if len(ages) > 2 else None
    return ClockAccuracy(clock, group, len(ages), r, median, upper, float(errors.mean()))


def accuracies(run: ArrayRun, by: str = "") -> list[ClockAccuracy]:
    """Each clock on all the samples of known age, then on each group of the column `by`."""
    found = []
    for clock in run.clocks:
        groups: dict[str, list[tuple[float, float]]] = defaultdict(list)
        for sample in run.samples:
            if (age := sample.ages[clock.name].age) is not None and sample.known_age is not None:
                for group in ("", sample.group(by)) if by else ("",):
                    groups[group].append((age, sample.known_age))
        found += [accuracy(clock.name, group, *zip(*groups[group], strict=True)) for group in sorted(groups)]
    return found
