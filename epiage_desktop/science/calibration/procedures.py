"""The ways from donors to a model. Each can be run again on any part of the donors, every choice included."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from epiage_desktop.domain.method.assessment import Choices
from epiage_desktop.domain.method.combination import ADVISED
from epiage_desktop.domain.method.model import Model, Polynomial
from epiage_desktop.science.common.metrics import Floats, Indices
from epiage_desktop.science.common.threads import in_threads
from epiage_desktop.science.donors.donors import Donors, People
from epiage_desktop.science.models.predict import predict
from epiage_desktop.science.search.search import Search

RESAMPLES = 200


class Split(NamedTuple):
    train: Indices  # donors
    test: Indices  # rows of other donors


class Recipe(NamedTuple):
    description: str
    model: Model  # from all the donors
    held_out: Callable[[Sequence[Split]], list[Floats]]  # the estimates for each split's test rows
    learns: bool = True  # from the donors of a split


def fixed(description: str, model: Model, estimates: Floats) -> Recipe:
    """A model that was not chosen on these donors, with its estimates for all their rows."""
    return Recipe(description, model, lambda splits: [estimates[split.test] for split in splits], learns=False)


def given(description: str, model: Model, donors: Donors) -> Recipe:
    return fixed(description, model, predict(model, donors.values, donors.sites))


def refitted(description: str, fit: Callable[[People], Model], donors: Donors) -> Recipe:
    def held_out(split: Split) -> Floats:
        return predict(fit(donors.people.take(split.train)), donors.values[split.test], donors.sites)

    return Recipe(description, fit(donors.people), lambda splits: in_threads(held_out, splits))


def least_squares(sites: tuple[str, ...], used: tuple[str, ...], people: People) -> Polynomial:
    values = people.values[:, [sites.index(site) for site in used]]
    slopes = np.linalg.lstsq(values - values.mean(axis=0), people.ages - people.ages.mean())[0]
    intercept = float(people.ages.mean() - values.mean(axis=0) @ slopes)
    return Polynomial(used, intercept, tuple(slopes.tolist()), (0.0,) * len(used))


def picks(search: Search, donors: Donors, counts: Floats) -> Indices:
    """The published procedure's pick for each resample. `counts` is resamples x donors: how often each is drawn."""
    rows = donors.quoted
    values, owner, ages = donors.values[rows], donors.owner[rows], donors.ages[rows]
    starts = np.flatnonzero(np.diff(owner, prepend=-1))
    shares = counts[:, owner[starts]] * donors.weights[rows][starts]

    def best(span: range) -> tuple[Floats, Indices]:
        errors = np.abs(search.predict(values, owner, span) - ages)
        totals = shares @ (errors if len(starts) == len(rows) else np.add.reduceat(errors, starts, axis=1)).T
        return totals.min(axis=1), span.start + totals.argmin(axis=1)

    totals, models = map(np.array, zip(*in_threads(best, search.catalogue.spans(len(rows), ADVISED)), strict=True))
    return np.asarray(models[totals.argmin(axis=0), np.arange(len(counts))])


def published(search: Search, donors: Donors, pick: int) -> Recipe:
    """`pick` is the choice of all the donors together."""

    @cache
    def estimates(model: int) -> Floats:
        return np.asarray(search.predict(donors.values, donors.owner, [model])[0])

    def held_out(splits: Sequence[Split]) -> list[Floats]:
        counts = np.array([np.bincount(split.train, minlength=len(donors)) for split in splits], float)
        chosen = picks(search, donors, counts).tolist()
        return [estimates(model)[split.test] for model, split in zip(chosen, splits, strict=True)]

    return Recipe(search.catalogue.describe(pick), search.catalogue.model(pick), held_out)


def hand_picked(search: Search, donors: Donors, pick: int) -> Recipe:
    estimates = search.predict(donors.values, donors.owner, [pick])[0]
    return fixed(search.catalogue.describe(pick), search.catalogue.model(pick), estimates)


def choices(search: Search, donors: Donors, pick: int, seed: int) -> Choices:
    """How the pick moves when the donors are drawn again with replacement."""
    counts = np.random.default_rng(seed).multinomial(len(donors), np.full(len(donors), 1 / len(donors)), RESAMPLES)
    chosen = picks(search, donors, counts.astype(float))
    families = Counter(map(search.catalogue.family, chosen.tolist()))
    return Choices(
        RESAMPLES,
        dict(zip(donors.sites, (100 * search.catalogue.site_use[chosen].mean(axis=0)).tolist(), strict=True)),
        {family: 100 * families[family] / RESAMPLES for family in ADVISED},
        same_model=100 * float(np.mean(chosen == pick)),
        distinct_models=len(set(chosen.tolist())),
    )
