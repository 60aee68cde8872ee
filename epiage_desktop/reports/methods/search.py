"""The tables of Garali et al. 2020, on the lab's data."""

from collections.abc import Sequence

from epiage_desktop.domain.method.model import coefficients
from epiage_desktop.domain.method.ranking import Comparison, Contender, Ranking
from epiage_desktop.domain.method.score import Score
from epiage_desktop.domain.method.validation import Validation
from epiage_desktop.reports.layout.csv_table import Cell
from epiage_desktop.reports.layout.document import Column, Table, columns

OPTIMISTIC = (
    "Paper-style scores: the same donors chose these models and scored them, so the best look better than they are."
)
PRINTED_MODELS = 15


def _score_columns(of: str) -> list[Column]:
    return [Column(f"{of} r".strip(), 3), *columns(f"{of} MAD".strip(), f"{of} RMSE".strip(), decimals=2)]


def ranking_table(ranking: Ranking, most: int | None = None) -> Table:
    heads = [*columns("Rank", "Family", "Terms"), *_score_columns("")]
    for name, scores in (("Reference", ranking.reference), ("Held-out", ranking.held_out)):
        heads += [Column(each.title, each.decimals, printed=False) for each in _score_columns(name) if scores]
    rows = list(zip(range(1, (most or len(ranking.models)) + 1), *ranking.columns().values(), strict=False))
    note = OPTIMISTIC + f" ranking.csv holds all {len(ranking.models):,} models." * (len(rows) < len(ranking.models))
    return Table("Ranking on the donors", heads, rows, note, PRINTED_MODELS, "Ranking")


def correlations_table(validation: Validation) -> Table:
    sets = {"Reference": validation.reference, "Held-out": validation.held_out, "Donors": validation.donors}
    given = {f"{name} (n = {len(cohort.ages):,})": cohort.correlations for name, cohort in sets.items() if cohort}
    rows = list(zip(validation.method.envelope.sites, *given.values(), strict=True))
    title = "Correlation of each site with age (the paper's Table 1)"
    return Table(title, [Column("Site"), *columns(*given, decimals=3)], rows, sheet="Table 1")


def _name(contender: Contender) -> str:
    return f"{contender.name}, best on {contender.best_on}" if contender.best_on else contender.name


def _contenders(comparison: Comparison) -> Sequence[Contender]:
    return (comparison.baseline, *comparison.best, *comparison.averages)


def best_table(comparison: Comparison) -> Table:
    def scores(each: Contender) -> dict[str, Score]:
        found = {"Ref.": each.reference, "Held-out": each.held_out, "Donors": each.donors}
        return {name: score for name, score in found.items() if score}

    rows: list[Sequence[Cell]] = [
        (_name(each), *(n for s in scores(each).values() for n in (s.r, s.mad, s.rmse)), each.terms)
        for each in _contenders(comparison)
    ]
    heads = [head for name in scores(comparison.baseline) for head in _score_columns(name)]
    title = "The best model of each family (the paper's Table 2)"
    return Table(title, [Column("Model"), *heads, Column("Terms", printed=False)], rows, OPTIMISTIC, sheet="Table 2")


def terms_table(comparison: Comparison) -> Table:
    rows = [(_name(each), each.terms.replace("+", " + ")) for each in (comparison.baseline, *comparison.best)]
    return Table("Their terms", columns("Model", "Terms"), rows, sheet="Table 2, terms")


def schemes_table(comparison: Comparison) -> Table:
    chosen = [each for each in _contenders(comparison) if each.best_on in (None, "donors")]
    schemes = comparison.baseline.by_scheme
    heads = [Column("Model"), *(Column(f"MAD {each.scheme}", 2) for each in schemes)]
    heads += [Column(f"{name} {each.scheme}", 3, printed=False) for name in ("r", "RMSE") for each in schemes]
    rows = [
        (each.name, *(getattr(one.score, name) for name in ("mad", "r", "rmse") for one in each.by_scheme))
        for each in chosen
    ]
    note = f"A scheme is PCRs x sequencing runs of each. {OPTIMISTIC}"
    return Table("Replicate schemes (the paper's Table 3)", heads, rows, note, sheet="Table 3")


def equations_table(comparison: Comparison) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for each in comparison.equations:
        rows.append((each.name, "Intercept", each.model.intercept, None))
        rows += [("", term, weight, each.inflation[term]) for term, weight in coefficients(each.model).items()]
    heads = [*columns("Equation", "Term", "Coefficient"), Column("Variance inflation", 1)]
    note = "Methylation in percent. With a variance inflation above 10, a coefficient means little on its own."
    return Table("Equations", heads, rows, note)
