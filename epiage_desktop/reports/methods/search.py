"""The tables of Garali et al. 2020, on the lab's data."""

from collections.abc import Iterable, Sequence

from epiage_desktop.domain.method.model import coefficients
from epiage_desktop.domain.method.ranking import Comparison, Contender, Ranking
from epiage_desktop.domain.method.score import Score
from epiage_desktop.domain.method.validation import Validation
from epiage_desktop.reports.layout.csv_table import Cell
from epiage_desktop.reports.layout.document import Column, Table, columns

OPTIMISTIC = (
    "Paper-style scores: the same donors chose these models and scored them, so the best look better than they are."
)
PRINTED_MODELS = 15  # the workbook has the rest


def ranking_table(ranking: Ranking, most: int | None = None) -> Table:
    """The best `most` models, or all."""
    headings = [*columns("Rank", "Family", "Terms"), *_score_columns()]
    if ranking.reference:
        headings += _score_columns("Reference", printed=False)
    if ranking.held_out:
        headings += _score_columns("Held-out", printed=False)
    model_count = len(ranking.models)
    ranks = range(1, (most or model_count) + 1)
    rows = list(zip(ranks, *ranking.columns().values(), strict=False))
    note = OPTIMISTIC
    if len(rows) < model_count:
        note += f" ranking.csv holds all {model_count:,} models."
    return Table("Ranking on the donors", headings, rows, note=note, printed_rows=PRINTED_MODELS, sheet="Ranking")


def _score_columns(set_name: str = "", printed: bool = True) -> list[Column]:
    return [
        Column(f"{set_name} r".strip(), decimals=3, printed=printed),
        Column(f"{set_name} MAD".strip(), decimals=2, printed=printed),
        Column(f"{set_name} RMSE".strip(), decimals=2, printed=printed),
    ]


def correlations_table(validation: Validation) -> Table:
    cohorts = {"Reference": validation.reference, "Held-out": validation.held_out, "Donors": validation.donors}
    headings = [Column("Site")]
    correlations = []
    for name, cohort in cohorts.items():
        if cohort:
            headings.append(Column(f"{name} (n = {len(cohort.ages):,})", decimals=3))
            correlations.append(cohort.correlations)
    rows = list(zip(validation.method.envelope.sites, *correlations, strict=True))
    return Table("Correlation of each site with age (the paper's Table 1)", headings, rows, sheet="Table 1")


def best_table(comparison: Comparison) -> Table:
    headings = [Column("Model")]
    for set_name in _scores_by_set(comparison.baseline):
        headings += _score_columns(set_name)
    headings.append(Column("Terms", printed=False))
    rows = []
    for contender in _all_contenders(comparison):
        row: list[Cell] = [_full_name(contender)]
        for score in _scores_by_set(contender).values():
            row += [score.r, score.mad, score.rmse]
        rows.append((*row, contender.terms))
    title = "The best model of each family (the paper's Table 2)"
    return Table(title, headings, rows, note=OPTIMISTIC, sheet="Table 2")


def _all_contenders(comparison: Comparison) -> Sequence[Contender]:
    return (comparison.baseline, *comparison.best, *comparison.averages)


def _scores_by_set(contender: Contender) -> dict[str, Score]:
    scores = {"Ref.": contender.reference, "Held-out": contender.held_out, "Donors": contender.donors}
    return {set_name: score for set_name, score in scores.items() if score}


def _full_name(contender: Contender) -> str:
    return f"{contender.name}, best on {contender.best_on}" if contender.best_on else contender.name


def terms_table(comparison: Comparison) -> Table:
    single_models = (comparison.baseline, *comparison.best)
    rows = [(_full_name(contender), contender.terms.replace("+", " + ")) for contender in single_models]
    return Table("Their terms", columns("Model", "Terms"), rows, sheet="Table 2, terms")


def best_on_donors(contenders: Iterable[Contender]) -> list[Contender]:
    """With the baseline, which is the best on no set."""
    return [contender for contender in contenders if contender.best_on in (None, "donors")]


def schemes_table(comparison: Comparison) -> Table:
    schemes = [scored.scheme for scored in comparison.baseline.by_scheme]
    headings = [Column("Model")]
    headings += [Column(f"MAD {scheme}", decimals=2) for scheme in schemes]
    headings += [Column(f"r {scheme}", decimals=3, printed=False) for scheme in schemes]
    headings += [Column(f"RMSE {scheme}", decimals=3, printed=False) for scheme in schemes]
    rows = []
    for contender in best_on_donors(_all_contenders(comparison)):
        scores = [scored.score for scored in contender.by_scheme]
        row: list[Cell] = [contender.name]
        row += [score.mad for score in scores]
        row += [score.r for score in scores]
        row += [score.rmse for score in scores]
        rows.append(row)
    note = f"A scheme is PCRs x sequencing runs of each. {OPTIMISTIC}"
    return Table("Replicate schemes (the paper's Table 3)", headings, rows, note=note, sheet="Table 3")


def equations_table(comparison: Comparison) -> Table:
    headings = [*columns("Equation", "Term", "Coefficient"), Column("Variance inflation", decimals=1)]
    rows: list[Sequence[Cell]] = []
    for equation in comparison.equations:
        rows.append((equation.name, "Intercept", equation.model.intercept, None))
        for term, coefficient in coefficients(equation.model).items():
            rows.append(("", term, coefficient, equation.inflation[term]))
    note = "Methylation in percent. With a variance inflation above 10, a coefficient means little on its own."
    return Table("Equations", headings, rows, note=note)
