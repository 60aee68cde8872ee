"""Every model's score on each set of people, and the ranking that follows."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isnan

import numpy as np

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Text
from epiage_desktop.domain.common.progress import Progress, stage
from epiage_desktop.domain.method.assessment import left_out_notes
from epiage_desktop.domain.method.combination import ADVISED, MAX_SITES
from epiage_desktop.domain.method.ranking import Part, Ranking, Scores
from epiage_desktop.domain.method.validation import Settings
from epiage_desktop.domain.quality.sample import SampleSet
from epiage_desktop.science.common.metrics import MAD_ROW, Floats, Indices
from epiage_desktop.science.donors.donors import Donors, donors_of
from epiage_desktop.science.donors.people import People
from epiage_desktop.science.donors.reference import split_reference
from epiage_desktop.science.donors.screening import screen
from epiage_desktop.science.search.catalogue import SlowFitter
from epiage_desktop.science.search.search import Search, fit_search

FITTING_SHARE = 0.9  # of the time that a ranking alone takes


@dataclass(frozen=True, eq=False)
class ScoredSearch:
    search: Search
    donors: Donors
    reference_parts: dict[Part, People]  # those that were scored
    scores: dict[Part, Floats]  # r, MAD and RMSE x models; the donors come last

    def best_model(self, families: Sequence[str], part: Part) -> int:
        """The number of the model with the lowest MAD on those people."""
        numbers = np.concatenate([self.search.catalogue.numbers_of(family) for family in families])
        return int(numbers[self.scores[part][MAD_ROW, numbers].argmin()])

    @property
    def published_pick(self) -> int:
        """The model that the paper tells a lab to choose."""
        return self.best_model(ADVISED, "donors")

    def ranking(self) -> Ranking:
        order = np.argsort(self.scores["donors"][MAD_ROW], kind="stable")
        ranked = {part: _scores_in_order(scores, order) for part, scores in self.scores.items()}
        return Ranking(
            self.donors.sites,
            models=tuple(order.tolist()),
            donors=ranked["donors"],
            reference=ranked.get("reference"),
            held_out=ranked.get("held-out"),
        )


def _scores_in_order(scores: Floats, order: Indices) -> Scores:
    correlations, mad, rmse = scores[:, order].tolist()
    return Scores(r=tuple(None if isnan(r) else r for r in correlations), mad=tuple(mad), rmse=tuple(rmse))


def score_search(
    search: Search, donors: Donors, reference_parts: dict[Part, People], progress: Progress
) -> ScoredSearch:
    scores: dict[Part, Floats] = {}
    set_count = len(reference_parts) + 1

    def next_step() -> Progress:
        return stage(progress, len(scores) / set_count, (len(scores) + 1) / set_count)

    for part, people in reference_parts.items():
        scores[part] = search.score(people.values, np.arange(len(people.ages)), people.ages, next_step())
    rows = donors.quoted_rows
    scores["donors"] = search.score(donors.values[rows], donors.donor_of_row[rows], donors.people.ages, next_step())
    return ScoredSearch(search, donors, reference_parts, scores)


def rank_models(
    donor_set: SampleSet, reference_set: SampleSet | None, settings: Settings, fit: SlowFitter, progress: Progress
) -> tuple[Ranking, list[Text]]:
    """The ranking alone, with notes on the people. Of the reference set, only a held-out part is scored."""
    sites = donor_set.sites
    if len(sites) > MAX_SITES:
        raise Refusal(f"The exhaustive ranking takes up to {MAX_SITES} sites, and there are {len(sites)}.")
    screened = screen(donor_set, reference_set)
    donors = donors_of(screened.donors.kept, sites, settings.scheme)
    parts = split_reference(screened.reference.kept, sites, settings.hold_out, settings.seed)
    reference = parts.pop("reference", None)
    search = fit_search(sites, donors.people, reference, settings.seed, fit, stage(progress, 0, FITTING_SHARE))
    scored = score_search(search, donors, parts, stage(progress, FITTING_SHARE, 1))
    return scored.ranking(), [*donor_set.notes, *screened.notes, *left_out_notes(screened.donors.left_out)]
