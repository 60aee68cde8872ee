"""Tables of a method and of its honest error."""

from collections.abc import Sequence

from epiage_desktop.domain.casework.statement import validated_ages
from epiage_desktop.domain.common.wording import date_and_time, listed
from epiage_desktop.domain.lab.lab import Acceptance
from epiage_desktop.domain.method.acceptance import criteria
from epiage_desktop.domain.method.approval import MethodEntry
from epiage_desktop.domain.method.assessment import Assessment, Group
from epiage_desktop.domain.method.method import Method, Procedure, Statistic
from epiage_desktop.domain.method.validation import Validation
from epiage_desktop.reports.layout.csv_table import Cell
from epiage_desktop.reports.layout.document import Column, Facts, Table, columns

PROCEDURE_NAMES: dict[Procedure, str] = {
    "calibrated": "Calibrated",
    "published": "Published search",
    "hand-picked": "Hand-picked",
    "baseline": "Baseline, refitted",
    "equation": "As given",
    "calibrated equation": "Equation, calibrated",
}
FEWEST_FOR_CI = 5  # resampling fewer donors would give a falsely narrow interval
TERMS = "MAD is the mean absolute error, and bias the mean of estimated less true age. CI is a 95% confidence interval."


def span(figure: Statistic, decimals: int = 2) -> str:
    return f"{figure.low:z.{decimals}f} to {figure.high:z.{decimals}f}"


def method_facts(method: Method, entry: MethodEntry | None) -> Facts:
    approval, retirement = (entry.approval, entry.retirement) if entry else (None, None)
    state = "Draft: not approved for casework"
    if approval:
        signature = approval.signature
        state = f"Approved by {signature.name}, {date_and_time(signature.at)}; validation report {approval.report_id}"
    sites = [site for site in method.assay.sites if site.name in method.model.sites]
    markers = ", ".join(f"{site.name} ({site.coordinate})" if site.coordinate else site.name for site in sites)
    least = method.min_dna_ng
    return Facts(
        [
            ("Method", entry.label if entry else f"{method.name}, draft"),
            ("State", state),
            ("Reason for approval", approval.signature.comment if approval else ""),
            (
                "Retired",
                f"{date_and_time(retirement.at)}, by {retirement.name}: {retirement.comment}" if retirement else "",
            ),
            ("Model", method.description),
            ("Assay", f"{method.assay.name} {f'({method.assay.genome})' if method.assay.genome else ''}".strip()),
            ("Markers", "" if method.clock else markers),
            ("Validated on", f"{method.donors} donors aged {validated_ages(method)}; {method.tissue}"),
            (
                "Error on new people",
                f"MAD {method.mad:.2f} years (95% confidence interval {span(method.accuracy.mad)})",
            ),
            ("Coverage", f"{method.coverage:.0f}% of held-out donors were inside their 95% interval"),
            ("Replicate schemes", "" if method.clock else f"{listed(map(str, method.schemes))} (PCRs x runs)"),
            ("Least DNA input", "Not recorded" if least is None else f"{least:g} ng"),
        ]
    )


def criteria_table(method: Method, demands: Acceptance) -> Table:
    rows = [
        (each.name, each.demand, each.measured and round(each.measured, 2), "pass" if each.passed else "fail")
        for each in criteria(method, demands)
    ]
    return Table(
        "The laboratory's acceptance criteria",
        columns("Criterion", "Demand", "Found", "Verdict"),
        rows,
        sheet="Criteria",
    )


def _figures(group: Group) -> tuple[Cell, ...]:
    accuracy, inside = group.accuracy, group.coverage[-1].inside
    mad, bias = (
        span(each) if accuracy.donors >= FEWEST_FOR_CI else "too few" for each in (accuracy.mad, accuracy.bias)
    )
    errors = (accuracy.mad.value, mad, accuracy.rmse.value, accuracy.bias.value)
    return (*errors, inside.value, span(inside, 0), group.width, accuracy.median.value, bias)


FIGURES = (
    Column("MAD", 2),
    Column("CI"),
    *columns("RMSE", "Bias", decimals=2),
    Column("Inside 95%", 0),
    Column("CI"),
    Column("Width", 1),
    Column("Median error", 2, printed=False),
    Column("Bias, CI", printed=False),
)


def procedures_table(validation: Validation) -> Table:
    rows = [
        (
            PROCEDURE_NAMES[each.method.procedure],
            *_figures(each.overall),
            each.overall.accuracy.r,
            each.method.description,
        )
        for each in validation.assessments
    ]
    return Table(
        "The procedures side by side",
        [Column("Procedure"), *FIGURES, Column("r", 3), Column("Model", printed=False)],
        rows,
        f"Years, on donors who had no part in any choice. {TERMS} Inside is the percentage of donors within their "
        "interval, and width the mean of the closed intervals.",
        sheet="Procedures",
        strong=[validation.assessments.index(validation.assessment)],
    )


def groups_table(title: str, heading: str, groups: Sequence[Group]) -> Table:
    rows = [(group.label, group.accuracy.donors, *_figures(group)) for group in groups]
    return Table(title, [*columns(heading, "Donors"), *FIGURES], rows)


def coverage_table(assessment: Assessment) -> Table:
    groups = (assessment.overall, *assessment.by_age)
    rows: list[Sequence[Cell]] = [
        (
            group.label,
            group.accuracy.donors,
            *(cell for c in group.coverage for cell in (c.inside.value, span(c.inside, 0))),
        )
        for group in groups
    ]
    heads = [
        column for each in assessment.overall.coverage for column in (Column(f"Inside {each.level}%", 0), Column("CI"))
    ]
    return Table("Coverage by true age", [*columns("True age", "Donors"), *heads], rows, strong=[0])


def intervals_table(method: Method) -> Table:
    ages = (method.youngest, (method.youngest + method.oldest) / 2, method.oldest)
    rows: list[Sequence[Cell]] = [
        (str(each.scheme), each.level, each.base, each.per_year, *map(each.half_width, ages))
        for each in method.intervals
    ]
    heads = [*columns("Scheme", "Level, %"), Column("Base", 2), Column("Per year", 4)]
    heads += [Column(f"± at {age:.0f}", 1) for age in ages]
    note = "An interval is the estimate ± (base + per year × estimate). An end beyond the validated ages is open."
    return Table("Prediction intervals", heads, rows, note)


def outliers_table(assessment: Assessment) -> Table:
    rows = [(each.donor, each.age, each.estimate, str(each.reason)) for each in assessment.outliers]
    heads = [Column("Donor"), *columns("Age", "Estimate", decimals=1), Column("Why")]
    note = "Look at these donors' records. They are in every fit and every figure."
    return Table("Outlying donors", heads, rows, note if rows else "No donor is outlying.", printed_rows=40)


def left_out_table(validation: Validation) -> Table:
    sets = (("donors", validation.assessment.left_out), ("reference", validation.reference_left_out))
    rows = [(each.donor, name, str(each.reason)) for name, people in sets for each in people if not each.is_control]
    return Table("Left out", columns("Sample", "Set", "Reason"), rows, printed_rows=60)


def held_out_table(assessment: Assessment) -> Table:
    rows = [(each.donor, each.age, each.estimate, each.error, each.lower, each.upper) for each in assessment.held_out]
    heads = [Column("Donor"), *columns("Age", "Held-out estimate", "Error", "Lower", "Upper", decimals=2)]
    return Table("Donors", heads, rows, "An empty end of the 95% interval is open.", printed_rows=0)
