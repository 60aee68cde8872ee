"""The ways from donors to a model. Each can be run again on any part of the donors, every choice included."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from epiage_desktop.domain.common.messages import Message, message
from epiage_desktop.domain.method.combination import describe
from epiage_desktop.domain.method.model import Model
from epiage_desktop.science.common.metrics import Floats, Indices
from epiage_desktop.science.common.threads import in_threads
from epiage_desktop.science.donors.donors import Donors
from epiage_desktop.science.donors.people import People
from epiage_desktop.science.models.linear import calibrate_line
from epiage_desktop.science.models.predict import predict
from epiage_desktop.science.search.picks import published_picks
from epiage_desktop.science.search.search import SEARCH_FOLDS, Search


class Split(NamedTuple):
    training_donors: Indices
    test_rows: Indices  # of other donors


class Recipe(NamedTuple):
    description: str
    model: Model  # from all the donors
    held_out: Callable[[Sequence[Split]], list[Floats]]  # the estimates for each split's test rows
    learns: bool = True  # from a split's training donors
    remarks: tuple[Message, ...] = ()  # for the report's account of how it was tested


def unchanged(description: str, model: Model, donors: Donors) -> Recipe:
    """A model that the donors had no part in."""
    estimates = predict(model, donors.values, donors.sites)
    return Recipe(description, model, _looking_up(estimates), learns=False)


def refitted(description: str, fit: Callable[[People], Model], donors: Donors) -> Recipe:
    def held_out(split: Split) -> Floats:
        model = fit(donors.people.take(split.training_donors))
        return predict(model, donors.values[split.test_rows], donors.sites)

    return Recipe(description, fit(donors.people), lambda splits: in_threads(held_out, splits))


def line_calibrated(description: str, model: Model, donors: Donors) -> Recipe:
    """A model that the donors had no part in, followed by a line that is fitted to them."""
    return refitted(description, lambda people: calibrate_line(model, donors.sites, people.values, people.ages), donors)


def published(search: Search, donors: Donors, pick: int) -> Recipe:
    """`pick` is the choice of all the donors together. Each split's training donors make their own."""

    @cache
    def estimates_by(number: int) -> Floats:
        return _search_estimates(search, donors, number)

    def held_out(splits: Sequence[Split]) -> list[Floats]:
        draws = np.array([np.bincount(split.training_donors, minlength=len(donors)) for split in splits], float)
        picks = published_picks(search, donors, draws).tolist()
        return [estimates_by(number)[split.test_rows] for number, split in zip(picks, splits, strict=True)]

    return Recipe(describe(donors.sites, pick), search.catalogue.model(pick), held_out, remarks=_remarks_on(search))


def hand_picked(search: Search, donors: Donors, pick: int) -> Recipe:
    held_out = _looking_up(_search_estimates(search, donors, pick))
    model = search.catalogue.model(pick)
    return Recipe(describe(donors.sites, pick), model, held_out, learns=False, remarks=_remarks_on(search))


def _looking_up(estimates: Floats) -> Callable[[Sequence[Split]], list[Floats]]:
    """For a model whose estimates for the donors' rows are the same in every split."""
    return lambda splits: [estimates[split.test_rows] for split in splits]


def _search_estimates(search: Search, donors: Donors, number: int) -> Floats:
    return np.asarray(search.predict(donors.values, donors.donor_of_row, [number])[0])


def _remarks_on(search: Search) -> tuple[Message, ...]:
    if search.folds:
        return (message("how.search-on-donors", folds=SEARCH_FOLDS),)
    return ()
