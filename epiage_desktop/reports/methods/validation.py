"""The validation report: what a lab hands its assessor."""

from epiage_desktop.domain.casework.statement import expected_error
from epiage_desktop.domain.common.wording import counted, date_and_time
from epiage_desktop.domain.method.approval import MethodEntry
from epiage_desktop.domain.method.method import Method
from epiage_desktop.domain.method.model import as_polynomial, equation
from epiage_desktop.domain.method.validation import Validation
from epiage_desktop.figures import accuracy as plots
from epiage_desktop.figures import sites as site_plots
from epiage_desktop.reports.layout.document import (
    Block,
    Bullets,
    Document,
    Facts,
    Heading,
    Paragraph,
    Plot,
    Section,
    Signatures,
    Subheading,
)
from epiage_desktop.reports.methods import accuracy, search
from epiage_desktop.reports.methods.live import live_sheets
from epiage_desktop.reports.quality import tables as quality

MOST_MODELS = 20_000  # in the workbook: all of a 7-site search


def method_document(method: Method, validation: Validation | None, heading: Heading, entry: MethodEntry) -> Document:
    """With no validation, as for an imported method, it holds what the method's file says."""
    summary: list[Block] = [
        Paragraph(expected_error(method), emphasis=True),
        accuracy.method_facts(method, entry),
        accuracy.criteria_table(method, heading.lab.acceptance),
    ]
    approval = entry.approval
    signed = (approval.signature.name, date_and_time(approval.signature.at)) if approval else ("", "")
    signatures = Section("Approval", [Signatures([("Manager", *signed)])])
    provenance = [("Method", entry.id), ("Validated with", method.software)]
    if validation is None:
        summary.append(Paragraph(f"The method was validated elsewhere, and imported from {entry.imported_from}."))
        sections = [Section("Summary", summary), Section("The method", _model(method)), signatures]
        provenance += [("Validation data", sha256) for sha256 in method.data_hashes]
        return Document("Validation report", heading, sections, provenance, entry.label)
    assessment, sites = validation.assessment, method.envelope.sites
    if notes := (*assessment.cautions, *validation.notes):
        summary += [Subheading("Please note"), Bullets(list(map(str, notes)))]
    sections = [
        Section("Summary", summary),
        Section("The error to expect", _error(validation)),
        Section("Intervals and coverage", _coverage(validation)),
        Section("The data", _data(validation)),
        Section("The published search", _search(validation)),
        Section("Replicates and controls", _quality(validation)),
        Section("The method", _model(method)),
        signatures,
    ]
    provenance += [(f"Donors: {source.name}", source.sha256) for source in validation.donor_sources]
    provenance += [(f"Reference: {source.name}", source.sha256) for source in validation.reference_sources]
    means = (dict(zip(sites, values, strict=True)) for values in zip(*validation.donors.values, strict=True))
    donors = [(each.donor, values, None) for each, values in zip(assessment.held_out, means, strict=True)]
    return Document("Validation report", heading, sections, provenance, entry.label, live_sheets(method, donors), True)


def _error(validation: Validation) -> list[Block]:
    assessment, simulated = validation.assessment, validation.simulated
    held_out, slope = assessment.held_out, assessment.bias_per_year
    ages, estimates = [each.age for each in held_out], [each.estimate for each in held_out]
    blocks: list[Block] = [
        Paragraph(str(assessment.how)),
        accuracy.procedures_table(validation),
        Facts([(accuracy.PROCEDURE_NAMES[e.method.procedure], e.method.description) for e in validation.assessments]),
        Plot(
            plots.predicted_and_residual(ages, estimates, "", simulated),
            f"Each donor's estimate by a fit that never saw them. The error changes by {10 * slope.value:+.2f} years "
            f"per decade of age (95% confidence interval {10 * slope.low:+.2f} to {10 * slope.high:+.2f}); below 0, "
            "the young read old and the old read young.",
        ),
        accuracy.groups_table("By true age", "True age", assessment.by_age),
        accuracy.groups_table("By estimated age", "Estimate", assessment.by_estimate),
        accuracy.groups_table("By replicate scheme", "PCRs x runs", assessment.by_scheme),
        accuracy.outliers_table(assessment) if assessment.outliers else Paragraph("No donor is outlying."),
        accuracy.held_out_table(assessment),
    ]
    if assessment.by_donors or assessment.by_pcrs:
        curves = plots.learning_curves(assessment.by_donors, assessment.by_pcrs, simulated)
        blocks.append(Plot(curves, "What more would buy. Projected points are extrapolated, not measured."))
    return blocks


def _coverage(validation: Validation) -> list[Block]:
    assessment = validation.assessment
    return [
        Paragraph(
            "Intervals are conformal: they are set from the errors on held-out donors, widen with age, and hold for "
            "the replicates that a sample has. Coverage is the percentage of donors inside an interval that was set "
            "without them."
        ),
        accuracy.coverage_table(assessment),
        Plot(
            plots.coverage_by_age(assessment.by_age, validation.simulated), "Coverage, with 95% confidence intervals."
        ),
    ]


def _data(validation: Validation) -> list[Block]:
    sites = validation.method.envelope.sites
    sets = {"Donors": validation.donors, "Reference set": validation.reference, "Held out of it": validation.held_out}
    people = [
        (name, f"{counted(len(cohort.ages), 'person', 'people')} aged {min(cohort.ages):.0f} to {max(cohort.ages):.0f}")
        for name, cohort in sets.items()
        if cohort
    ]
    blocks: list[Block] = [Facts(people), accuracy.left_out_table(validation), search.correlations_table(validation)]
    if not validation.method.clock:
        which = f"The first {site_plots.MOST_PANELS} sites" if len(sites) > site_plots.MOST_PANELS else "Each site"
        figure = site_plots.sites_against_age(sites, validation.donors, validation.reference, validation.simulated)
        blocks.append(Plot(figure, f"{which} against age."))
    return blocks


def _search(validation: Validation) -> list[Block]:
    ranking, comparison, choices = validation.ranking, validation.comparison, validation.choices
    published = validation.assessment_of("published")
    if not (ranking and comparison and choices and published):
        return []
    pick = comparison.paper_style
    fitted = "the reference set" if validation.reference else "the other donors, by cross-validation"
    ages = validation.donors.ages
    estimates = {
        each.name: each.estimates
        for each in (comparison.baseline, *comparison.best, *comparison.averages[-1:])
        if each.best_on in (None, "donors")
    }
    return [
        Paragraph(
            f"As in Garali et al. 2020 (Sci Rep 10:15652), {len(ranking.models):,} models were fitted to {fitted}, "
            f"and scored on the donors. The paper's procedure picks {published.method.description}. Its paper-style "
            f"score, a MAD of {pick.donors.mad:.2f} years, is optimistic, since the same donors chose it. Tested on "
            f"donors who had no part in the choice, the procedure has a MAD of {published.method.mad:.2f} years."
        ),
        search.best_table(comparison),
        search.terms_table(comparison),
        Plot(
            plots.models_side_by_side(ages, dict(estimates), validation.simulated),
            "The baseline, and each family's best model on the donors.",
        ),
        search.schemes_table(comparison),
        Plot(
            site_plots.site_choices(choices, validation.simulated),
            f"In {choices.resamples} resamples of the donors, the search picked {choices.distinct_models} different "
            f"models, and the one above in {choices.same_model:.0f}%.",
        ),
        search.equations_table(comparison),
        search.ranking_table(ranking, MOST_MODELS),
    ]


def _quality(validation: Validation) -> list[Block]:
    if not (record := validation.quality):
        return []
    blocks: list[Block] = [
        quality.repeatability_table(record.repeatability)
        if record.repeatability.samples
        else Paragraph("Too few donors have replicates to measure repeatability."),
        quality.controls_table(record)
        if any(check.controls for check in record.plates)
        else Paragraph("The donors' files hold no controls."),
        Subheading("The laboratory's limits"),
        quality.limits_facts(record.limits),
        quality.decisions_table(record.decisions),
    ]
    if record.bias:
        curves = site_plots.bias_curves(record.bias, validation.simulated or record.bias_simulated)
        blocks += [Plot(curves, "PCR bias, from methylation standards."), quality.bias_table(record.bias)]
    return blocks


def _model(method: Method) -> list[Block]:
    if polynomial := as_polynomial(method.model):
        unit = "the raw clock age in years" if method.clock else "methylation in percent"
        model = f"With {unit}: {equation(polynomial)}"
    else:
        model = "The model is not one equation. Its file, method.json, holds all its numbers."
    return [Paragraph(model), accuracy.intervals_table(method)]
