"""Nested cross-validation by donor (Varma and Simon 2006): held-out estimates, and intervals set without the donor."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from epiage_desktop.domain.method.assessment import LearningPoint
from epiage_desktop.domain.method.method import LEVELS, Interval
from epiage_desktop.domain.quality.sample import ONE_WELL, Scheme
from epiage_desktop.science.calibration.intervals import fit_intervals, limits
from epiage_desktop.science.calibration.learning import measured_point, smaller_splits
from epiage_desktop.science.calibration.procedures import Recipe, Split
from epiage_desktop.science.common.metrics import Floats, Indices
from epiage_desktop.science.donors.donors import Donors, deal

FOLDS = 10
# The folds that each fit goes without: every fold alone, and then every two. A fit without folds f and g is the
# inner fit for g when f is the outer fold, and the other way round.
OMITTED_FOLDS = [(fold, fold) for fold in range(FOLDS)] + list(combinations(range(FOLDS), 2))


@dataclass(frozen=True, eq=False, kw_only=True)
class Trial:
    estimates: Floats  # for each of the donors' rows
    lower: Floats  # levels x rows; an open end is infinite
    upper: Floats
    intervals: tuple[Interval, ...]  # from all the donors, for the method
    by_donors: tuple[LearningPoint, ...]  # empty for a recipe that learns nothing from donors


def run_trial(recipe: Recipe, donors: Donors, seed: int) -> Trial:
    fold_of_donor = deal(donors.people.ages, FOLDS, seed)
    fold_of_row = fold_of_donor[donors.donor_of_row]
    splits = [_split_without(folds, fold_of_donor, fold_of_row) for folds in OMITTED_FOLDS]
    curve_splits = smaller_splits(donors, splits[:FOLDS], seed) if recipe.learns else {}
    split_estimates, *curve_estimates = _held_out_estimates(recipe, [splits, *curve_splits.values()])

    nested = _nested_estimates(splits, split_estimates, fold_of_row)
    estimates = nested[fold_of_row, np.arange(len(fold_of_row))]
    lower, upper = _held_out_limits(donors, fold_of_donor, nested)
    intervals: list[Interval] = []
    for scheme in donors.validated_schemes:
        intervals += _intervals_from(donors, scheme, donors.rows[scheme], estimates)

    curve = []
    for (size, splits_of_size), estimates_of_size in zip(curve_splits.items(), curve_estimates, strict=True):
        rows = np.concatenate([split.test_rows for split in splits_of_size])
        curve.append(measured_point(size, donors, rows, np.concatenate(estimates_of_size)))
    if recipe.learns:
        full_size = round(len(donors) * (1 - 1 / FOLDS))
        curve.append(measured_point(full_size, donors, donors.quoted_rows, estimates[donors.quoted_rows]))
    return Trial(estimates=estimates, lower=lower, upper=upper, intervals=tuple(intervals), by_donors=tuple(curve))


def _split_without(folds: tuple[int, int], fold_of_donor: Indices, fold_of_row: Indices) -> Split:
    return Split(
        training_donors=np.flatnonzero(~np.isin(fold_of_donor, folds)),
        test_rows=np.flatnonzero(np.isin(fold_of_row, folds)),
    )


def _held_out_estimates(recipe: Recipe, groups: Sequence[Sequence[Split]]) -> list[list[Floats]]:
    """For each split of each group, with no age below 0. The recipe gets all at once, so that a search runs once."""
    all_splits: list[Split] = []
    for splits in groups:
        all_splits += splits
    results = (np.maximum(estimates, 0) for estimates in recipe.held_out(all_splits))
    by_group = []
    for splits in groups:
        by_group.append([next(results) for _ in splits])
    return by_group


def _nested_estimates(splits: Sequence[Split], split_estimates: Sequence[Floats], fold_of_row: Indices) -> Floats:
    """Folds x rows. The estimate at [f, row] is by the fit that saw neither fold f nor the row's own fold."""
    nested = np.empty((FOLDS, len(fold_of_row)))
    for (first, second), split, estimates in zip(OMITTED_FOLDS, splits, split_estimates, strict=True):
        other_fold = np.where(fold_of_row[split.test_rows] == first, second, first)
        nested[other_fold, split.test_rows] = estimates
    return nested


def _held_out_limits(donors: Donors, fold_of_donor: Indices, nested: Floats) -> tuple[Floats, Floats]:
    """Lower and upper ends (levels x rows). A fold's intervals, and the ages that bound them, are the other folds'."""
    fold_of_row = fold_of_donor[donors.donor_of_row]
    lower = np.full((len(LEVELS), len(fold_of_row)), np.nan)
    upper = lower.copy()
    for fold, estimates in enumerate(nested):
        other_ages = donors.people.ages[fold_of_donor != fold]
        youngest, oldest = other_ages.min(), other_ages.max()
        for scheme in (None, *donors.validated_schemes):
            rows = donors.rows[scheme]
            inner_rows = rows[fold_of_row[rows] != fold]
            outer_rows = rows[fold_of_row[rows] == fold]
            # The mean of all wells has no scheme. Any will do as a label, since these intervals are not kept.
            intervals = _intervals_from(donors, scheme or ONE_WELL, inner_rows, estimates)
            for level, interval in enumerate(intervals):
                ends = limits(estimates[outer_rows], interval, youngest, oldest)
                lower[level, outer_rows], upper[level, outer_rows] = ends
    return lower, upper


def _intervals_from(donors: Donors, scheme: Scheme, rows: Indices, estimates: Floats) -> tuple[Interval, ...]:
    return fit_intervals(scheme, estimates[rows], donors.ages[rows], donors.weights[rows])
