"""The published search: every model's estimates for the donors, from fits that never saw them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from epiage_desktop.domain.common.progress import Progress, stage
from epiage_desktop.science.common.metrics import Floats, Indices, scores
from epiage_desktop.science.common.threads import in_threads
from epiage_desktop.science.donors.donors import equal_weight_per_donor
from epiage_desktop.science.donors.people import People
from epiage_desktop.science.models.predict import predict
from epiage_desktop.science.search.catalogue import Catalogue, SlowFitter, fit_model

SEARCH_FOLDS = 5  # where there is no reference set; each fold fits the whole catalogue again


@dataclass(frozen=True, eq=False)
class Search:
    """With a reference, `catalogue` is fitted to it and there are no folds.

    With none, it is fitted to all donors, and `folds[fold_of_donor[d]]` to the donors outside donor d's fold.
    """

    catalogue: Catalogue
    folds: tuple[Catalogue, ...] = ()
    fold_of_donor: tuple[int, ...] = ()

    def predict(self, values: Floats, donor_of_row: Indices, numbers: Sequence[int]) -> Floats:
        """Estimates (models x rows) for `values` (rows x sites), by the models of those numbers."""
        if not self.folds:
            return self.catalogue.predict(values, numbers)
        estimates = np.empty((len(numbers), len(values)))
        fold_of_row = np.array(self.fold_of_donor)[donor_of_row]
        for fold, catalogue in enumerate(self.folds):
            in_fold = fold_of_row == fold
            estimates[:, in_fold] = catalogue.predict(values[in_fold], numbers)
        return estimates

    def score(self, values: Floats, donor_of_row: Indices, donor_ages: Floats, progress: Progress) -> Floats:
        """r, MAD and RMSE (3 x models) on `values` (rows x sites). Each donor weighs the same."""
        ages = donor_ages[donor_of_row]
        weights = equal_weight_per_donor(donor_of_row)

        def score_block(numbers: range) -> Floats:
            return scores(self.predict(values, donor_of_row, numbers), ages, weights)

        return np.hstack(in_threads(score_block, self.catalogue.blocks(len(values)), progress, "Scoring the models"))


def fit_search(
    sites: tuple[str, ...], donors: People, reference: People | None, seed: int, fit: SlowFitter, progress: Progress
) -> Search:
    """Fits every model to the reference. With none, cross-validation on the donors (Stone 1974) takes its place."""
    if reference:
        return Search(Catalogue(sites, reference, fit(sites, reference, progress)))
    fold_of_donor = _random_folds(donors, seed)
    training_sets = [donors, *(_outside_fold(donors, fold_of_donor, fold) for fold in range(SEARCH_FOLDS))]
    catalogues = []
    for done, people in enumerate(training_sets):
        step = stage(progress, done / len(training_sets), (done + 1) / len(training_sets))
        catalogues.append(Catalogue(sites, people, fit(sites, people, step)))
    return Search(catalogues[0], folds=tuple(catalogues[1:]), fold_of_donor=tuple(fold_of_donor.tolist()))


def estimates_by_model(
    sites: tuple[str, ...], donors: People, reference: People | None, seed: int, number: int
) -> Floats:
    """What the search's model of that number gives for each donor, without fitting the others."""
    if reference:
        return predict(fit_model(sites, reference, number), donors.values, sites)
    fold_of_donor = _random_folds(donors, seed)
    estimates = np.empty(len(donors.ages))
    for fold in range(SEARCH_FOLDS):
        model = fit_model(sites, _outside_fold(donors, fold_of_donor, fold), number)
        in_fold = fold_of_donor == fold
        estimates[in_fold] = predict(model, donors.values[in_fold], sites)
    return estimates


def _random_folds(donors: People, seed: int) -> Indices:
    return np.random.default_rng(seed).permutation(len(donors.ages)) % SEARCH_FOLDS


def _outside_fold(donors: People, fold_of_donor: Indices, fold: int) -> People:
    return donors.take(np.flatnonzero(fold_of_donor != fold))
