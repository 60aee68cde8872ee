"""The tables and figures of a validation, and the sentences that sum it up."""

from epiage_desktop.domain.casework.statement import expected_error
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.domain.common.wording import counted, listed
from epiage_desktop.domain.method.validation import Validation
from epiage_desktop.figures.accuracy import learning_curves
from epiage_desktop.figures.sites import bias_curves, site_choices, sites_against_age
from epiage_desktop.gui.widgets.gallery import Exhibit, FigureExhibit, TableExhibit
from epiage_desktop.reports.layout.document import Table, columns
from epiage_desktop.reports.methods import accuracy, search
from epiage_desktop.reports.quality.tables import repeatability_table


def summary(validation: Validation) -> str:
    method = validation.method
    sentences = [f"{sentence(method.description)}.", expected_error(method)]
    if method.simulated:
        sentences.insert(0, f"{SIMULATED}.")
    worth_a_look = []
    if notes := _notes(validation):
        worth_a_look.append(counted(len(notes), "note"))
    if left_out := accuracy.left_out_table(validation).rows:
        worth_a_look.append(f"{len(left_out)} left out")
    if worth_a_look:
        sentences.append(f"Under Tables and figures: {listed(worth_a_look)}.")
    return " ".join(sentences)


def validation_exhibits(validation: Validation) -> list[Exhibit]:
    notes = Table("", columns("Note"), [(note,) for note in _notes(validation)])
    return [TableExhibit("Notes", notes), *_of_accuracy(validation), *_of_search(validation), *_of_quality(validation)]


def _notes(validation: Validation) -> list[str]:
    return [sentence(note) for note in (*validation.assessment.cautions, *validation.notes)]


def _of_accuracy(validation: Validation) -> list[Exhibit]:
    assessment = validation.assessment
    exhibits: list[Exhibit] = [
        TableExhibit("Error by true age", accuracy.groups_table("", "True age", assessment.by_age)),
        TableExhibit("Error by estimated age", accuracy.groups_table("", "Estimate", assessment.by_estimate)),
        TableExhibit("Error by replicate scheme", accuracy.groups_table("", "Scheme", assessment.by_scheme)),
        TableExhibit("Coverage", accuracy.coverage_table(assessment)),
        TableExhibit("Prediction intervals", accuracy.intervals_table(validation.method)),
    ]
    if assessment.by_donors or assessment.by_pcrs:
        curves = (assessment.by_donors, assessment.by_pcrs, validation.simulated)
        exhibits.append(FigureExhibit("Learning curve", learning_curves, curves))
    exhibits += [
        TableExhibit("Each donor", accuracy.held_out_table(assessment)),
        TableExhibit("Outlying donors", accuracy.outliers_table(assessment)),
        TableExhibit("Left out", accuracy.left_out_table(validation)),
    ]
    return exhibits


def _of_search(validation: Validation) -> list[Exhibit]:
    sites_and_people = (validation.method.envelope.sites, validation.donors, validation.reference, validation.simulated)
    exhibits: list[Exhibit] = [
        FigureExhibit("Each CpG against age", sites_against_age, sites_and_people),
        TableExhibit("Correlations (Table 1)", search.correlations_table(validation)),
    ]
    if comparison := validation.comparison:
        exhibits += [
            TableExhibit("Best of each family (Table 2)", search.best_table(comparison)),
            TableExhibit("Replicate schemes (Table 3)", search.schemes_table(comparison)),
            TableExhibit("Equations", search.equations_table(comparison)),
        ]
    if choices := validation.choices:
        exhibits.append(FigureExhibit("CpGs chosen in resamples", site_choices, (choices, validation.simulated)))
    return exhibits


def _of_quality(validation: Validation) -> list[Exhibit]:
    quality = validation.quality
    if not quality:
        return []
    exhibits: list[Exhibit] = [TableExhibit("Repeatability", repeatability_table(quality.repeatability))]
    if quality.bias:
        exhibits.append(FigureExhibit("PCR bias", bias_curves, (quality.bias, validation.simulated)))
    return exhibits
