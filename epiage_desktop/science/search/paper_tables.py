"""The tables of Garali et al. 2020, on the lab's data."""

import numpy as np

from epiage_desktop.domain.method.combination import FAMILIES, model_number
from epiage_desktop.domain.method.model import Polynomial, coefficients
from epiage_desktop.domain.method.ranking import Comparison, Contender, Equation, Part, SchemeScore
from epiage_desktop.domain.method.score import Score
from epiage_desktop.domain.quality.sample import PAPER_SCHEMES
from epiage_desktop.science.common.metrics import Floats, Indices, score
from epiage_desktop.science.donors.donors import Donors
from epiage_desktop.science.models.quadratic import variance_inflation, with_squares
from epiage_desktop.science.search.baseline import Baseline
from epiage_desktop.science.search.catalogue import Catalogue
from epiage_desktop.science.search.ranking import ScoredSearch

AVERAGED_FAMILIES = (("SVMr", "MQR"), ("SVMr", "MQR", "GBR"))  # the paper's two means of models


def compare_models(scored: ScoredSearch, baseline: Baseline) -> Comparison:
    catalogue = scored.search.catalogue
    baseline_number = model_number(catalogue.sites, f"MQR:{'+'.join(baseline.sites)}")
    best: list[Contender] = []
    for family in FAMILIES:
        best += _best_on_each_set(scored, (family,))
    averages: list[Contender] = []
    for families in AVERAGED_FAMILIES:
        averages += _best_on_each_set(scored, families)
    equations = [_equation(catalogue, baseline.name, baseline_number)]
    for part in scored.scores:
        equations.append(_equation(catalogue, f"MQR, best on {part}", scored.best_model(["MQR"], part)))
    pick = scored.published_pick
    return Comparison(
        baseline=_contender(scored, baseline.name, [baseline_number], best_on=None),
        best=tuple(best),
        averages=tuple(averages),
        equations=tuple(equations),
        paper_style=_contender(scored, catalogue.family(pick), [pick], best_on="donors"),
    )


def _best_on_each_set(scored: ScoredSearch, families: tuple[str, ...]) -> list[Contender]:
    """For each set of people, the mean of the families' best models on it."""
    contenders = []
    for part in scored.scores:
        numbers = [scored.best_model([family], part) for family in families]
        contenders.append(_contender(scored, " + ".join(families), numbers, best_on=part))
    return contenders


def _contender(scored: ScoredSearch, name: str, numbers: list[int], best_on: Part | None) -> Contender:
    """The mean of the models of those numbers."""
    donors = scored.donors
    catalogue = scored.search.catalogue
    estimates = scored.search.predict(donors.values, donors.donor_of_row, numbers).mean(axis=0)
    reference_scores = {
        part: score(catalogue.predict(people.values, numbers).mean(axis=0), people.ages)
        for part, people in scored.reference_parts.items()
    }
    by_scheme = tuple(
        SchemeScore(scheme, donors.count_with(scheme), _score_rows(donors, donors.rows[scheme], estimates))
        for scheme in PAPER_SCHEMES
        if scheme in donors.rows
    )
    return Contender(
        name=name,
        terms=catalogue.terms(numbers[0]) if len(numbers) == 1 else "",
        models=tuple(numbers),
        best_on=best_on,
        reference=reference_scores.get("reference"),
        held_out=reference_scores.get("held-out"),
        donors=_score_rows(donors, donors.quoted_rows, estimates),
        by_scheme=by_scheme,
        estimates=tuple(estimates[: len(donors)].tolist()),
    )


def _score_rows(donors: Donors, rows: Indices, estimates: Floats) -> Score:
    return score(estimates[rows], donors.ages[rows], donors.weights[rows])


def _equation(catalogue: Catalogue, name: str, number: int) -> Equation:
    """An MQR model, with each term's variance inflation among the people whom it was fitted to."""
    model = catalogue.model(number)
    assert isinstance(model, Polynomial)
    values = catalogue.people.values[:, [catalogue.sites.index(site) for site in model.sites]]
    terms_in_use = with_squares(values)[:, np.flatnonzero(model.linear + model.squared)]
    inflation = dict(zip(coefficients(model), variance_inflation(terms_in_use), strict=True))
    return Equation(name, model, inflation)
