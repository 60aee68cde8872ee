"""The validation report: what a lab hands its assessor."""

from epiage_desktop.domain.casework.statement import expected_error
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.common.wording import counted, date_and_time
from epiage_desktop.domain.method.approval import MethodEntry
from epiage_desktop.domain.method.assessment import Choices
from epiage_desktop.domain.method.method import Method
from epiage_desktop.domain.method.model import as_polynomial, equation
from epiage_desktop.domain.method.ranking import Comparison
from epiage_desktop.domain.method.validation import Cohort, Validation
from epiage_desktop.figures import accuracy as accuracy_plots
from epiage_desktop.figures import sites as site_plots
from epiage_desktop.reports.layout.document import (
    Block,
    Bullets,
    Document,
    Facts,
    Heading,
    LiveSheet,
    Paragraph,
    Plot,
    Section,
    Signatures,
    Subheading,
)
from epiage_desktop.reports.methods import accuracy, search
from epiage_desktop.reports.methods.live import SampleToRecompute, live_sheets
from epiage_desktop.reports.methods.platform_words import PLATFORM_WORDS
from epiage_desktop.reports.quality import tables as quality_tables

TITLE = "Validation report"
MOST_MODELS = 20_000  # in the workbook: all of a 7-site search
YEARS_PER_DECADE = 10


def method_document(method: Method, validation: Validation | None, heading: Heading, entry: MethodEntry) -> Document:
    """With no validation, as for an imported method, it holds what the method's file says."""
    if validation is None:
        return _imported_method_document(method, heading, entry)
    sections = [
        Section("Summary", [*_summary_blocks(method, heading, entry), *_caution_blocks(validation)]),
        Section("The error to expect", _error_blocks(validation)),
        Section("Intervals and coverage", _coverage_blocks(validation)),
        Section("The data", _data_blocks(validation)),
        Section("The published search", _search_blocks(validation)),
        Section("Replicates and controls", _quality_blocks(validation)),
        _model_section(method),
        _approval_section(entry),
    ]
    provenance = _method_provenance(method, entry)
    provenance += [(f"Donors: {source.name}", source.sha256) for source in validation.donor_sources]
    provenance += [(f"Reference: {source.name}", source.sha256) for source in validation.reference_sources]
    return Document(
        title=TITLE,
        subject=entry.label,
        heading=heading,
        sections=sections,
        provenance=provenance,
        live=_live_sheets(method, validation),
        contents=True,
    )


def _imported_method_document(method: Method, heading: Heading, entry: MethodEntry) -> Document:
    origin = Paragraph(f"The method was validated elsewhere, and imported from {entry.imported_from}.")
    sections = [
        Section("Summary", [*_summary_blocks(method, heading, entry), origin]),
        _model_section(method),
        _approval_section(entry),
    ]
    provenance = _method_provenance(method, entry)
    provenance += [("Validation data", sha256) for sha256 in method.data_hashes]
    return Document(title=TITLE, subject=entry.label, heading=heading, sections=sections, provenance=provenance)


def _method_provenance(method: Method, entry: MethodEntry) -> list[tuple[str, str]]:
    return [("Method", entry.id), ("Validated with", method.software)]


def _summary_blocks(method: Method, heading: Heading, entry: MethodEntry) -> list[Block]:
    return [
        Paragraph(expected_error(method), emphasis=True),
        accuracy.method_facts(method, entry),
        accuracy.criteria_table(method, heading.lab.acceptance),
    ]


def _caution_blocks(validation: Validation) -> list[Block]:
    notes = [sentence(note) for note in (*validation.assessment.cautions, *validation.notes)]
    if not notes:
        return []
    return [Subheading("Please note"), Bullets(notes)]


def _error_blocks(validation: Validation) -> list[Block]:
    assessment = validation.assessment
    methods = [procedure.method for procedure in validation.assessments]
    blocks: list[Block] = [
        Paragraph(sentence(assessment.how)),
        accuracy.procedures_table(validation),
        Facts([(accuracy.PROCEDURE_NAMES[method.procedure], method.description) for method in methods]),
        _held_out_plot(validation),
        accuracy.groups_table("By true age", "True age", assessment.by_age),
        accuracy.groups_table("By estimated age", "Estimate", assessment.by_estimate),
        accuracy.groups_table("By replicate scheme", "PCRs x runs", assessment.by_scheme),
        accuracy.outliers_table(assessment) if assessment.outliers else Paragraph(accuracy.NO_OUTLIERS),
        accuracy.held_out_table(assessment),
    ]
    if assessment.by_donors or assessment.by_pcrs:
        figure = accuracy_plots.learning_curves(assessment.by_donors, assessment.by_pcrs, validation.simulated)
        blocks.append(Plot(figure, "What more would buy. Projected points are extrapolated, not measured."))
    return blocks


def _held_out_plot(validation: Validation) -> Plot:
    donors = validation.assessment.held_out
    ages = [donor.age for donor in donors]
    estimates = [donor.estimate for donor in donors]
    figure = accuracy_plots.predicted_and_residual(ages, estimates, title="", simulated=validation.simulated)
    slope = validation.assessment.bias_per_year
    caption = (
        "Each donor's estimate by a fit that never saw them. "
        f"The error changes by {YEARS_PER_DECADE * slope.value:+.2f} years per decade of age (95% confidence interval "
        f"{YEARS_PER_DECADE * slope.low:+.2f} to {YEARS_PER_DECADE * slope.high:+.2f}); "
        "below 0, the young read old and the old read young."
    )
    return Plot(figure, caption)


def _coverage_blocks(validation: Validation) -> list[Block]:
    figure = accuracy_plots.coverage_by_age(validation.assessment.by_age, validation.simulated)
    return [
        Paragraph(
            "Intervals are conformal: they are set from the errors on held-out donors, widen with age, and hold for "
            "the replicates that a sample has. Coverage is the percentage of donors inside an interval that was set "
            "without them."
        ),
        accuracy.coverage_table(validation.assessment),
        Plot(figure, "Coverage, with 95% confidence intervals."),
    ]


def _data_blocks(validation: Validation) -> list[Block]:
    cohorts = {
        "Donors": validation.donors,
        "Reference set": validation.reference,
        "Held out of it": validation.held_out,
    }
    blocks: list[Block] = [
        Facts([(name, _people_and_ages(cohort)) for name, cohort in cohorts.items() if cohort]),
        accuracy.left_out_table(validation),
        search.correlations_table(validation),
    ]
    if not validation.method.platform.site_is_age:
        blocks.append(_sites_plot(validation))
    return blocks


def _people_and_ages(cohort: Cohort) -> str:
    people = counted(len(cohort.ages), "person", "people")
    return f"{people} aged {min(cohort.ages):.0f} to {max(cohort.ages):.0f}"


def _sites_plot(validation: Validation) -> Plot:
    sites = validation.method.envelope.sites
    figure = site_plots.sites_against_age(sites, validation.donors, validation.reference, validation.simulated)
    if len(sites) > site_plots.MOST_PANELS:
        return Plot(figure, f"The first {site_plots.MOST_PANELS} sites against age.")
    return Plot(figure, "Each site against age.")


def _search_blocks(validation: Validation) -> list[Block]:
    """Empty where the search was not run."""
    ranking = validation.ranking
    comparison = validation.comparison
    published = validation.assessment_of("published")
    if not (ranking and comparison and validation.choices and published):
        return []
    fitted_to = "the reference set" if validation.reference else "the other donors, by cross-validation"
    introduction = (
        f"As in Garali et al. 2020 (Sci Rep 10:15652), {len(ranking.models):,} models were fitted to {fitted_to}, "
        f"and scored on the donors. The paper's procedure picks {published.method.description}. Its paper-style "
        f"score, a MAD of {comparison.paper_style.donors.mad:.2f} years, is optimistic, since the same donors chose "
        "it. Tested on donors who had no part in the choice, the procedure has a MAD of "
        f"{published.method.mad:.2f} years."
    )
    return [
        Paragraph(introduction),
        search.best_table(comparison),
        search.terms_table(comparison),
        _best_models_plot(comparison, validation.donors, validation.simulated),
        search.schemes_table(comparison),
        _choices_plot(validation.choices, validation.simulated),
        search.equations_table(comparison),
        search.ranking_table(ranking, MOST_MODELS),
    ]


def _best_models_plot(comparison: Comparison, donors: Cohort, simulated: bool) -> Plot:
    last_average = comparison.averages[-1:]
    contenders = search.best_on_donors((comparison.baseline, *comparison.best, *last_average))
    estimates = {contender.name: contender.estimates for contender in contenders}
    figure = accuracy_plots.models_side_by_side(donors.ages, estimates, simulated)
    return Plot(figure, "The baseline, and each family's best model on the donors.")


def _choices_plot(choices: Choices, simulated: bool) -> Plot:
    caption = (
        f"In {choices.resamples} resamples of the donors, the search picked {choices.distinct_models} different "
        f"models, and the one above in {choices.same_model:.0f}%."
    )
    return Plot(site_plots.site_choices(choices, simulated), caption)


def _quality_blocks(validation: Validation) -> list[Block]:
    """Empty where there are no wells."""
    quality = validation.quality
    if quality is None:
        return []
    blocks: list[Block] = []
    if quality.repeatability.samples:
        blocks.append(quality_tables.repeatability_table(quality.repeatability))
    else:
        blocks.append(Paragraph("Too few donors have replicates to measure repeatability."))
    controls = quality_tables.controls_table(quality)
    blocks += [
        controls if controls.rows else Paragraph("The donors' files hold no controls."),
        Subheading("The laboratory's limits"),
        quality_tables.limits_facts(quality.limits),
        quality_tables.decisions_table(quality.decisions),
    ]
    if quality.bias:
        figure = site_plots.bias_curves(quality.bias, simulated=validation.simulated or quality.bias_simulated)
        blocks += [Plot(figure, "PCR bias, from methylation standards."), quality_tables.bias_table(quality.bias)]
    return blocks


def _model_section(method: Method) -> Section:
    polynomial = as_polynomial(method.model)
    if polynomial:
        text = PLATFORM_WORDS[method.platform].equation.format(equation=equation(polynomial))
    else:
        text = "The model is not one equation. Its file, method.json, holds all its numbers."
    return Section("The method", [Paragraph(text), accuracy.intervals_table(method)])


def _approval_section(entry: MethodEntry) -> Section:
    if entry.approval:
        signature = entry.approval.signature
        line = ("Manager", signature.name, date_and_time(signature.at))
    else:
        line = ("Manager", "", "")
    return Section("Approval", [Signatures([line])])


def _live_sheets(method: Method, validation: Validation) -> list[LiveSheet]:
    """With no reported ages: the report gives each donor's held-out estimate, which came from another fit."""
    values_by_donor = zip(*validation.donors.values, strict=True)
    donors = []
    for held_out, values in zip(validation.assessment.held_out, values_by_donor, strict=True):
        means = dict(zip(method.envelope.sites, values, strict=True))
        donors.append(SampleToRecompute(held_out.donor, means))
    return live_sheets(method, donors)
