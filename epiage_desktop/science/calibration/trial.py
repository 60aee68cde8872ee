"""Nested cross-validation by donor: held-out estimates, and intervals that were set without the donor."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from epiage_desktop.domain.method.assessment import LearningPoint
from epiage_desktop.domain.method.method import LEVELS, Interval
from epiage_desktop.domain.quality.sample import Scheme
from epiage_desktop.science.calibration.intervals import fit_intervals, limits
from epiage_desktop.science.calibration.procedures import Recipe, Split
from epiage_desktop.science.common.metrics import Floats, Indices
from epiage_desktop.science.donors.donors import Donors, deal

FOLDS = 10
CURVE = (15, 30, 60, 120, 250, 500)  # numbers of donors on the learning curve


@dataclass(frozen=True, eq=False)
class Trial:
    estimates: Floats  # for each of the donors' rows
    lower: Floats  # levels x rows; an open end is infinite
    upper: Floats
    intervals: tuple[Interval, ...]  # from all the donors, for the method
    by_donors: tuple[LearningPoint, ...]


def run_trial(recipe: Recipe, donors: Donors, seed: int) -> Trial:
    fold_of = deal(donors.people.ages, FOLDS, seed)
    row_fold = fold_of[donors.owner]

    def without(*folds: int) -> Split:
        return Split(np.flatnonzero(~np.isin(fold_of, folds)), np.flatnonzero(np.isin(row_fold, folds)))

    # A fit without folds f and g is the inner fit for g when f is the outer fold, and the other way round.
    pairs = [(fold, fold) for fold in range(FOLDS)] + list(combinations(range(FOLDS), 2))
    splits = [without(*pair) for pair in pairs]
    sizes = [size for size in CURVE if size < 0.7 * len(donors) and recipe.learns]
    random = np.random.default_rng(seed)
    smaller = [
        Split(np.sort(random.choice(train, size, replace=False)), np.intersect1d(test, donors.quoted))
        for size in sizes
        for train, test in splits[:FOLDS]
    ]
    results = [np.maximum(found, 0) for found in recipe.held_out(splits + smaller)]

    nested = np.empty((FOLDS, len(row_fold)))  # [f, row]: by a fit that saw neither fold f nor the row's donor
    for (first, second), split, found in zip(pairs, splits, results, strict=False):
        nested[first + second - row_fold[split.test], split.test] = found
    estimates = nested[row_fold, np.arange(len(row_fold))]

    def intervals(scheme: Scheme | None, rows: Indices, found: Floats) -> tuple[Interval, ...]:
        return fit_intervals(scheme or Scheme(1, 1), found[rows], donors.ages[rows], donors.weights[rows])

    lower, upper = np.full((2, len(LEVELS), len(row_fold)), np.nan)
    for fold in range(FOLDS):
        seen = donors.people.ages[fold_of != fold]
        for scheme in (None, *donors.validated):
            rows = donors.rows[scheme]
            inner, outer = rows[row_fold[rows] != fold], rows[row_fold[rows] == fold]
            for at, interval in enumerate(intervals(scheme, inner, nested[fold])):
                lower[at, outer], upper[at, outer] = limits(estimates[outer], interval, seen.min(), seen.max())

    def mad(rows: Indices, found: Floats) -> float:
        return float(np.average(np.abs(found - donors.ages[rows]), weights=donors.weights[rows]))

    curve = []
    for at, size in enumerate(sizes):
        part = slice(at * FOLDS, (at + 1) * FOLDS)
        rows = np.concatenate([split.test for split in smaller[part]])
        curve.append(LearningPoint(size, mad(rows, np.concatenate(results[len(splits) :][part]))))
    if recipe.learns:
        curve.append(LearningPoint(round(len(donors) * (1 - 1 / FOLDS)), mad(donors.quoted, estimates[donors.quoted])))
    final = (each for scheme in donors.validated for each in intervals(scheme, donors.rows[scheme], estimates))
    return Trial(estimates, lower, upper, tuple(final), tuple(curve))
