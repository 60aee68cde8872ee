"""Tables of a method and of its honest error."""

from collections.abc import Sequence

from epiage_desktop.domain.casework.statement import validated_ages
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.common.wording import date_and_time, listed
from epiage_desktop.domain.lab.lab import Acceptance
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.method.acceptance import criteria
from epiage_desktop.domain.method.approval import MethodEntry
from epiage_desktop.domain.method.assessment import Assessment, Group
from epiage_desktop.domain.method.method import Method, Procedure, Statistic
from epiage_desktop.domain.method.validation import Validation
from epiage_desktop.reports.layout.csv_table import Cell
from epiage_desktop.reports.layout.document import Column, Facts, Table, columns, status_column

PROCEDURE_NAMES: dict[Procedure, str] = {
    "calibrated": "Calibrated",
    "published": "Published search",
    "hand-picked": "Hand-picked",
    "baseline": "Baseline, refitted",
    "equation": "As given",
    "calibrated equation": "Equation, calibrated",
}
DRAFT_STATE = "Draft: not approved for casework"
NO_OUTLIERS = "No donor is outlying."
FEWEST_FOR_CI = 5  # resampling fewer donors would give a falsely narrow interval

# A PDF stops at these, to stay readable. The workbook has every row.
PRINTED_OUTLIERS = 40
PRINTED_LEFT_OUT = 60

ACCURACY_COLUMNS = (
    Column("MAD", decimals=2),
    Column("CI"),
    Column("RMSE", decimals=2),
    Column("Bias", decimals=2),
    Column("Inside 95%", decimals=0),
    Column("CI"),
    Column("Width", decimals=1),
    Column("Median error", decimals=2, printed=False),
    Column("Bias, CI", printed=False),
)


def _accuracy_cells(group: Group) -> tuple[Cell, ...]:
    """One for each of `ACCURACY_COLUMNS`."""
    accuracy = group.accuracy
    inside_95 = group.coverage[-1].inside
    has_enough_donors = accuracy.donors >= FEWEST_FOR_CI
    return (
        accuracy.mad.value,
        _confidence_interval(accuracy.mad) if has_enough_donors else "too few",
        accuracy.rmse.value,
        accuracy.bias.value,
        inside_95.value,
        _confidence_interval(inside_95, decimals=0),
        group.width,
        accuracy.median.value,
        _confidence_interval(accuracy.bias) if has_enough_donors else "too few",
    )


def _confidence_interval(statistic: Statistic, decimals: int = 2) -> str:
    return f"{statistic.low:z.{decimals}f} to {statistic.high:z.{decimals}f}"


def method_facts(method: Method, entry: MethodEntry | None) -> Facts:
    """`entry` is None for a method that the workspace does not hold."""
    facts = _standing_facts(method, entry)
    facts += [("Model", method.description), ("Assay", _assay_name(method.assay))]
    if not method.platform.site_is_age:
        facts.append(("Markers", _markers(method)))
    mad_interval = _confidence_interval(method.accuracy.mad)
    facts += [
        ("Validated on", f"{method.donors} donors aged {validated_ages(method)}; {method.tissue}"),
        ("Error on new people", f"MAD {method.mad:.2f} years (95% confidence interval {mad_interval})"),
        ("Coverage", f"{method.coverage:.0f}% of held-out donors were inside their 95% interval"),
    ]
    if method.platform.has_replicates:
        schemes = listed(str(scheme) for scheme in method.schemes)
        facts.append(("Replicate schemes", f"{schemes} (PCRs x runs)"))
    facts.append(("Least DNA input", "Not recorded" if method.min_dna_ng is None else f"{method.min_dna_ng:g} ng"))
    return Facts(facts)


def _standing_facts(method: Method, entry: MethodEntry | None) -> list[tuple[str, str]]:
    """Its name, and whether it is approved or retired."""
    if entry is None:
        return [("Method", f"{method.name}, draft"), ("State", DRAFT_STATE)]
    facts = [("Method", entry.label)]
    if entry.approval:
        signature = entry.approval.signature
        report_id = entry.approval.report_id
        state = f"Approved by {signature.name}, {date_and_time(signature.at)}; validation report {report_id}"
        facts += [("State", state), ("Reason for approval", signature.comment)]
    else:
        facts.append(("State", DRAFT_STATE))
    if entry.retirement:
        signature = entry.retirement
        facts.append(("Retired", f"{date_and_time(signature.at)}, by {signature.name}: {signature.comment}"))
    return facts


def _assay_name(assay: Assay) -> str:
    return _with_detail(assay.name, assay.genome).strip()


def _markers(method: Method) -> str:
    """The sites that the model uses."""
    used_sites = [site for site in method.assay.sites if site.name in method.model.sites]
    return ", ".join(_with_detail(site.name, site.coordinate) for site in used_sites)


def _with_detail(name: str, detail: str) -> str:
    return f"{name} ({detail})" if detail else name


def criteria_table(method: Method, demands: Acceptance) -> Table:
    rows = []
    for criterion in criteria(method, demands):
        measured = None if criterion.measured is None else round(criterion.measured, 2)
        rows.append((criterion.name, criterion.demand, measured, "pass" if criterion.passed else "fail"))
    headings = [*columns("Criterion", "Demand", "Found"), status_column("Verdict")]
    return Table("The laboratory's acceptance criteria", headings, rows, sheet="Criteria")


def procedures_table(validation: Validation) -> Table:
    """The chosen procedure is in bold."""
    headings = [Column("Procedure"), *ACCURACY_COLUMNS, Column("r", decimals=3), Column("Model", printed=False)]
    rows = [
        (
            PROCEDURE_NAMES[assessment.method.procedure],
            *_accuracy_cells(assessment.overall),
            assessment.overall.accuracy.r,
            assessment.method.description,
        )
        for assessment in validation.assessments
    ]
    note = (
        "Years, on donors who had no part in any choice. MAD is the mean absolute error, and bias the mean of "
        "estimated less true age. CI is a 95% confidence interval. Inside is the percentage of donors within their "
        "interval, and width the mean of the closed intervals."
    )
    chosen_row = validation.assessments.index(validation.assessment)
    return Table("The procedures side by side", headings, rows, note=note, sheet="Procedures", bold_rows=[chosen_row])


def groups_table(title: str, heading: str, groups: Sequence[Group]) -> Table:
    rows = [(group.label, group.accuracy.donors, *_accuracy_cells(group)) for group in groups]
    return Table(title, [*columns(heading, "Donors"), *ACCURACY_COLUMNS], rows)


def coverage_table(assessment: Assessment) -> Table:
    """All donors come first, in bold."""
    headings = columns("True age", "Donors")
    for coverage in assessment.overall.coverage:
        headings += [Column(f"Inside {coverage.level}%", decimals=0), Column("CI")]
    rows = []
    for group in (assessment.overall, *assessment.by_age):
        row: list[Cell] = [group.label, group.accuracy.donors]
        for coverage in group.coverage:
            row += [coverage.inside.value, _confidence_interval(coverage.inside, decimals=0)]
        rows.append(row)
    return Table("Coverage by true age", headings, rows, bold_rows=[0])


def intervals_table(method: Method) -> Table:
    example_ages = (method.youngest, (method.youngest + method.oldest) / 2, method.oldest)
    headings = [*columns("Scheme", "Level, %"), Column("Base", decimals=2), Column("Per year", decimals=4)]
    headings += [Column(f"± at {age:.0f}", decimals=1) for age in example_ages]
    rows: list[Sequence[Cell]] = []
    for interval in method.intervals:
        half_widths = [interval.half_width(age) for age in example_ages]
        rows.append((str(interval.scheme), interval.level, interval.base, interval.per_year, *half_widths))
    note = "An interval is the estimate ± (base + per year × estimate). An end beyond the validated ages is open."
    return Table("Prediction intervals", headings, rows, note=note)


def outliers_table(assessment: Assessment) -> Table:
    headings = [Column("Donor"), *columns("Age", "Estimate", decimals=1), Column("Why")]
    rows = [(outlier.donor, outlier.age, outlier.estimate, sentence(outlier.reason)) for outlier in assessment.outliers]
    note = "Look at these donors' records. They are in every fit and every figure." if rows else NO_OUTLIERS
    return Table("Outlying donors", headings, rows, note=note, printed_rows=PRINTED_OUTLIERS)


def left_out_table(validation: Validation) -> Table:
    left_out_by_set = {"donors": validation.assessment.left_out, "reference": validation.reference_left_out}
    rows: list[Sequence[Cell]] = []
    for set_name, people in left_out_by_set.items():
        rows += [(person.donor, set_name, sentence(person.reason)) for person in people if not person.is_control]
    return Table("Left out", columns("Sample", "Set", "Reason"), rows, printed_rows=PRINTED_LEFT_OUT)


def held_out_table(assessment: Assessment) -> Table:
    headings = [Column("Donor"), *columns("Age", "Held-out estimate", "Error", "Lower", "Upper", decimals=2)]
    rows = [
        (person.donor, person.age, person.estimate, person.error, person.lower, person.upper)
        for person in assessment.held_out
    ]
    return Table("Donors", headings, rows, note="An empty end of the 95% interval is open.", printed_rows=0)
