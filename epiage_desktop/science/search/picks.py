"""The model that the published procedure picks when it is given other sets of the donors."""

from collections import Counter

import numpy as np

from epiage_desktop.domain.method.assessment import Choices
from epiage_desktop.domain.method.combination import ADVISED
from epiage_desktop.science.common.metrics import Floats, Indices
from epiage_desktop.science.common.threads import in_threads
from epiage_desktop.science.donors.donors import Donors
from epiage_desktop.science.search.search import Search

RESAMPLES = 200


def published_picks(search: Search, donors: Donors, draws: Floats) -> Indices:
    """The advised model with the lowest MAD in each set. `draws` (sets x donors) is how often each donor is in it."""
    rows = donors.quoted_rows
    values = donors.values[rows]
    ages = donors.ages[rows]
    donor_of_row = donors.donor_of_row[rows]
    # A donor's rows lie together and weigh the same, so their errors are summed before they are weighed.
    present_donors, first_rows = np.unique(donor_of_row, return_index=True)
    weights = draws[:, present_donors] * donors.weights[rows][first_rows]

    def best_in_block(numbers: range) -> tuple[Floats, Indices]:
        errors = np.abs(search.predict(values, donor_of_row, numbers) - ages)
        if len(rows) > len(present_donors):
            errors = np.add.reduceat(errors, first_rows, axis=1)
        total_errors = weights @ errors.T  # sets x models
        return total_errors.min(axis=1), numbers.start + total_errors.argmin(axis=1)

    winners = in_threads(best_in_block, search.catalogue.blocks(len(rows), ADVISED))
    least_errors = np.array([errors for errors, _ in winners])  # blocks x sets
    best_models = np.array([numbers for _, numbers in winners])
    return np.asarray(best_models[least_errors.argmin(axis=0), np.arange(len(draws))])


def resampled_choices(search: Search, donors: Donors, pick: int, seed: int) -> Choices:
    """How the pick moves when the donors are drawn again with replacement (Sauerbrei and Schumacher 1992)."""
    equal_chances = np.full(len(donors), 1 / len(donors))
    draws = np.random.default_rng(seed).multinomial(len(donors), equal_chances, RESAMPLES)
    picks = published_picks(search, donors, draws.astype(float))
    percent_by_site = 100 * search.catalogue.uses_site[picks].mean(axis=0)
    count_by_family = Counter(search.catalogue.family(number) for number in picks.tolist())
    return Choices(
        resamples=RESAMPLES,
        sites=dict(zip(donors.sites, percent_by_site.tolist(), strict=True)),
        families={family: 100 * count_by_family[family] / RESAMPLES for family in ADVISED},
        same_model=100 * float(np.mean(picks == pick)),
        distinct_models=len(set(picks.tolist())),
    )
