"""The ranking, and the tables of Garali et al. 2020 on the lab's data."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from epiage_desktop.domain.common.progress import Progress, silent, stage
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.method.combination import ADVISED, FAMILIES
from epiage_desktop.domain.method.model import Polynomial, coefficients
from epiage_desktop.domain.method.ranking import Comparison, Contender, Equation, Part, Ranking, SchemeScore, Scores
from epiage_desktop.domain.method.score import Score
from epiage_desktop.domain.quality.sample import PAPER_SCHEMES
from epiage_desktop.science.common.metrics import Floats, Indices, score
from epiage_desktop.science.donors.donors import Donors, People
from epiage_desktop.science.models.quadratic import variance_inflation, with_squares
from epiage_desktop.science.search.search import Search

AVERAGES = (("SVMr", "MQR"), ("SVMr", "MQR", "GBR"))
Z_P1 = {"CpG5": "chr6:11044642", "CpG7": "chr6:11044634"}


def baseline_form(assay: Assay, sites: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    """The baseline's name and sites: the paper's Z-P1 where the assay has its two CpGs."""
    located = tuple(site.name for site in assay.sites if site.coordinate in Z_P1.values() and site.name in sites)
    if len(located) == len(Z_P1):
        return "Z-P1 form, refitted", located
    if set(sites) == {f"CpG{number}" for number in range(1, 8)} and not any(site.coordinate for site in assay.sites):
        return "Z-P1 form, refitted", tuple(site for site in sites if site in Z_P1)
    return "Linear in every site, refitted", sites


@dataclass(frozen=True, eq=False)
class Tables:
    search: Search
    donors: Donors
    people: dict[Part, People]  # the other sets that were scored
    scores: dict[Part, Floats]  # r, MAD and RMSE x models

    def ranking(self) -> Ranking:
        order = np.argsort(self.scores["donors"][1], kind="stable")

        def ranked(part: Part) -> Scores:
            r, mad, rmse = self.scores[part][:, order].tolist()
            return Scores(tuple(value if value == value else None for value in r), tuple(mad), tuple(rmse))

        others = (ranked(part) if part in self.scores else None for part in ("reference", "held-out"))
        return Ranking(self.donors.sites, tuple(order.tolist()), ranked("donors"), *others)

    def best(self, families: Sequence[str], part: Part) -> int:
        rows = np.concatenate([self.search.catalogue.rows(family) for family in families])
        return int(rows[self.scores[part][1, rows].argmin()])

    @property
    def pick(self) -> int:
        """The published procedure's model."""
        return self.best(ADVISED, "donors")

    def comparison(self, baseline_name: str, baseline_sites: tuple[str, ...]) -> Comparison:
        catalogue = self.search.catalogue
        terms = "+".join(baseline_sites)
        number = next(row for row in catalogue.rows("MQR") if catalogue.terms(row) == terms)
        baseline = self._contender(baseline_name, [number], None)
        best = [self._contender(name, [self.best([name], on)], on) for name in FAMILIES for on in self.scores]
        averages = [
            self._contender(" + ".join(families), [self.best([family], part) for family in families], part)
            for families in AVERAGES
            for part in self.scores
        ]
        equations = [self._equation(baseline_name, number)]
        equations += [
            self._equation(f"MQR, best on {each.best_on}", each.models[0]) for each in best[: len(self.scores)]
        ]
        paper_style = self._contender(catalogue.family(self.pick), [self.pick], "donors")
        return Comparison(baseline, tuple(best), tuple(averages), tuple(equations), paper_style)

    def _contender(self, name: str, models: list[int], best_on: Part | None) -> Contender:
        donors, catalogue = self.donors, self.search.catalogue
        estimates = self.search.predict(donors.values, donors.owner, models).mean(axis=0)

        def on_donors(rows: Indices) -> Score:
            return score(estimates[rows], donors.ages[rows], donors.weights[rows])

        def on(part: Part) -> Score | None:
            people = self.people.get(part)
            return score(catalogue.predict(people.values, models).mean(axis=0), people.ages) if people else None

        by_scheme = tuple(
            SchemeScore(scheme, donors.count(donors.rows[scheme]), on_donors(donors.rows[scheme]))
            for scheme in PAPER_SCHEMES
            if scheme in donors.rows
        )
        terms = catalogue.terms(models[0]) if len(models) == 1 else ""
        return Contender(
            name,
            terms,
            tuple(models),
            best_on,
            on("reference"),
            on("held-out"),
            on_donors(donors.quoted),
            by_scheme,
            tuple(estimates[: len(donors)].tolist()),
        )

    def _equation(self, name: str, number: int) -> Equation:
        catalogue = self.search.catalogue
        model = catalogue.model(number)
        assert isinstance(model, Polynomial)
        values = catalogue.values[:, [catalogue.sites.index(site) for site in model.sites]]
        terms = with_squares(values)[:, np.flatnonzero(model.linear + model.squared)]
        return Equation(name, model, dict(zip(coefficients(model), variance_inflation(terms), strict=True)))


def score_all(search: Search, donors: Donors, people: dict[Part, People], progress: Progress = silent) -> Tables:
    scores: dict[Part, Floats] = {}
    for at, (part, (values, ages)) in enumerate(people.items()):
        step = stage(progress, at / (len(people) + 1), (at + 1) / (len(people) + 1))
        scores[part] = search.score(values, np.arange(len(ages)), ages, step)
    rows, step = donors.quoted, stage(progress, len(people) / (len(people) + 1), 1)
    scores["donors"] = search.score(donors.values[rows], donors.owner[rows], donors.people.ages, step)
    return Tables(search, donors, people, scores)
