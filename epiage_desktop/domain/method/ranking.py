"""What the published search found. Every score on the donors here also chose among models, so it flatters."""

from typing import Literal

from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.method.combination import model_names
from epiage_desktop.domain.method.model import Polynomial
from epiage_desktop.domain.method.score import Score
from epiage_desktop.domain.quality.sample import Scheme

Part = Literal["reference", "held-out", "donors"]
"""The sets of people that a model is scored on. The held-out ones are reference people whom no model was fitted to."""


class Scores(Record, frozen=True):
    """One set of people's scores for every model, in the ranking's order."""

    r: tuple[float | None, ...]
    mad: tuple[float, ...]
    rmse: tuple[float, ...]


class Ranking(Record, frozen=True):
    """Every model, from the lowest MAD on the donors to the highest."""

    sites: tuple[str, ...]
    models: tuple[int, ...]  # numbers, as in `domain.method.combination`
    donors: Scores
    reference: Scores | None = None  # on the people that the models were fitted to
    held_out: Scores | None = None

    def columns(self) -> dict[str, tuple[str | float | None, ...]]:
        """family, terms, r, mad and rmse, then reference_r and so on for the sets that there are."""
        names = model_names(self.sites)
        columns: dict[str, tuple[str | float | None, ...]] = {
            "family": tuple(names.families[model] for model in self.models),
            "terms": tuple(names.terms[model] for model in self.models),
        }
        scores_by_prefix = {"": self.donors, "reference_": self.reference, "held_out_": self.held_out}
        for prefix, scores in scores_by_prefix.items():
            if scores:
                columns |= {f"{prefix}r": scores.r, f"{prefix}mad": scores.mad, f"{prefix}rmse": scores.rmse}
        return columns


class SchemeScore(Record, frozen=True):
    scheme: Scheme
    donors: int  # those whose wells allow it
    score: Score


class Contender(Record, frozen=True):
    """A row of the paper's Tables 2 and 3: one model, or the mean of several."""

    name: str  # such as "SVMr", "SVMr + MQR" or "Z-P1 form, refitted"
    terms: str  # empty for a mean
    models: tuple[int, ...]
    best_on: Part | None  # the people on whom it, or each of its parts, is its family's best; None for the baseline
    reference: Score | None
    held_out: Score | None
    donors: Score  # by the scheme that was ranked by
    by_scheme: tuple[SchemeScore, ...]  # those of the paper's five that any donor has
    estimates: tuple[float, ...]  # for each donor, from the mean of all their wells


class Equation(Record, frozen=True):
    name: str
    model: Polynomial
    inflation: dict[str, float | None]  # by term; above 10, its coefficient means little on its own


class Comparison(Record, frozen=True):
    """The paper's tables, on the lab's data."""

    baseline: Contender
    best: tuple[Contender, ...]  # by family, then by set of people. Table 3 is those best on the donors
    averages: tuple[Contender, ...]
    equations: tuple[Equation, ...]  # of the baseline and each MQR above
    paper_style: Contender  # the published procedure's pick, with the score that the paper would quote
