"""The published search: every model's estimates for the donors, from fits that never saw them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from epiage_desktop.domain.common.progress import Progress, silent, stage
from epiage_desktop.science.common.metrics import Floats, Indices, scores
from epiage_desktop.science.common.threads import in_threads
from epiage_desktop.science.search.catalogue import Catalogue, fit_catalogue

Fitter = Callable[[tuple[str, ...], Floats, Floats, Progress], Catalogue]

FOLDS = 5


@dataclass(frozen=True, eq=False)
class Search:
    """With a reference, `catalogue` is fitted to it and there are no folds.

    With none, it is fitted to all donors, and `folds[fold_of[d]]` to the donors outside donor d's fold.
    """

    catalogue: Catalogue
    folds: tuple[Catalogue, ...] = ()
    fold_of: tuple[int, ...] = ()

    def predict(self, values: Floats, donors: Indices, rows: Sequence[int] | None = None) -> Floats:
        """Estimates, models x rows of `values`. `donors` says whose each row is."""
        if not self.folds:
            return self.catalogue.predict(values, rows)
        estimates = np.empty((len(self.catalogue if rows is None else rows), len(values)))
        fold_of = np.array(self.fold_of)[donors]
        for number, fold in enumerate(self.folds):
            estimates[:, fold_of == number] = fold.predict(values[fold_of == number], rows)
        return estimates

    def score(self, values: Floats, donors: Indices, ages: Floats, progress: Progress = silent) -> Floats:
        """r, MAD and RMSE (3 x models). `ages` has one per donor, and each donor weighs the same."""
        row_ages, weights = ages[donors], 1 / np.bincount(donors)[donors]
        blocks = in_threads(
            lambda rows: scores(self.predict(values, donors, rows), row_ages, weights),
            self.catalogue.spans(len(values)),
            progress,
            "Scoring the models",
        )
        return np.hstack(blocks)


def folds_of(donors: int, seed: int) -> Indices:
    return np.random.default_rng(seed).permutation(donors) % FOLDS


def search_own_donors(
    sites: tuple[str, ...],
    values: Floats,
    ages: Floats,
    seed: int,
    progress: Progress = silent,
    fit: Fitter = fit_catalogue,
) -> Search:
    """Cross-validation in place of a reference. `values` has one row per donor."""
    fold_of = folds_of(len(ages), seed)
    whole, *folds = (
        fit(
            sites,
            values[fold_of != out],
            ages[fold_of != out],
            stage(progress, at / (FOLDS + 1), (at + 1) / (FOLDS + 1)),
        )
        for at, out in enumerate((-1, *range(FOLDS)))
    )
    return Search(whole, tuple(folds), tuple(fold_of.tolist()))
