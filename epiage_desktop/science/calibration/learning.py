"""Learning curves: how the error falls with more donors, or with more PCRs."""

from collections.abc import Sequence

import numpy as np

from epiage_desktop.domain.method.assessment import Group, LearningPoint
from epiage_desktop.science.calibration.procedures import Split
from epiage_desktop.science.common.metrics import Floats, Indices
from epiage_desktop.science.donors.donors import Donors

CURVE_SIZES = (15, 30, 60, 120, 250, 500)  # numbers of training donors
LARGEST_SHARE = 0.7  # of the donors; a larger set would crowd the last point, which is the cross-validation's own
PROJECTED_MULTIPLES = (2, 4)  # of the number of donors
LEAST_SHARE_LEFT = 0.5  # of the last measured MAD^2: a projection promises no greater gain


def smaller_splits(donors: Donors, splits: Sequence[Split], seed: int) -> dict[int, list[Split]]:
    """For each size on the curve, the splits with only that many of their training donors, drawn at random."""
    random = np.random.default_rng(seed)

    def shrink(split: Split, size: int) -> Split:
        return Split(
            training_donors=np.sort(random.choice(split.training_donors, size, replace=False)),
            test_rows=np.intersect1d(split.test_rows, donors.quoted_rows),
        )

    splits_by_size = {}
    for size in CURVE_SIZES:
        if size < LARGEST_SHARE * len(donors):
            splits_by_size[size] = [shrink(split, size) for split in splits]
    return splits_by_size


def measured_point(size: int, donors: Donors, rows: Indices, estimates: Floats) -> LearningPoint:
    """From an estimate for each of `rows`, by fits to `size` donors."""
    errors = np.abs(estimates - donors.ages[rows])
    return LearningPoint(size, mad=float(np.average(errors, weights=donors.weights[rows])))


def curve_by_donors(measured: Sequence[LearningPoint], donor_count: int) -> tuple[LearningPoint, ...]:
    if len(measured) < 2:
        return tuple(measured)
    return _with_projection(measured, [multiple * donor_count for multiple in PROJECTED_MULTIPLES])


def curve_by_pcrs(by_scheme: Sequence[Group]) -> tuple[LearningPoint, ...]:
    """From the schemes with one run of each PCR, and projected to one PCR more. Empty if there is only one."""
    measured = []
    for group in by_scheme:
        if group.scheme and group.scheme.runs == 1:
            measured.append(LearningPoint(group.scheme.pcrs, group.accuracy.mad.value))
    if len(measured) < 2:
        return ()
    return _with_projection(measured, [measured[-1].count + 1])


def _with_projection(measured: Sequence[LearningPoint], counts: Sequence[int]) -> tuple[LearningPoint, ...]:
    """Continues from the last point along MAD^2 = a + b / count: a fixed variance, and that of a mean."""
    measured_counts = np.array([point.count for point in measured])
    squared_mads = [point.mad**2 for point in measured]
    slope, _ = np.polyfit(1 / measured_counts, squared_mads, 1, w=np.sqrt(measured_counts))
    last = measured[-1]
    curve = list(measured)
    for count in counts:
        gain = max(slope, 0) * (1 / last.count - 1 / count)
        squared_mad = max(last.mad**2 - gain, LEAST_SHARE_LEFT * last.mad**2)
        curve.append(LearningPoint(count, float(squared_mad**0.5), projected=True))
    return tuple(curve)
