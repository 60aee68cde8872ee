"""Validating on the lab's donors: the procedures side by side, and the whole search."""

from functools import partial

from msgspec.structs import replace

from epiage_desktop.domain.casework.statement import expected_error
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.common.wording import counted, listed
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.method.approval import MethodEntry
from epiage_desktop.domain.method.combination import describe
from epiage_desktop.domain.method.validation import Cohort, Settings, Validation
from epiage_desktop.figures import accuracy as plots
from epiage_desktop.figures import sites as site_plots
from epiage_desktop.gui.dialogs.preview import preview
from epiage_desktop.gui.dialogs.validation import ask_settings
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.basic import Choice, button, column, row, split, tabs
from epiage_desktop.gui.widgets.figure import FigureView
from epiage_desktop.gui.widgets.gallery import Gallery, View
from epiage_desktop.gui.widgets.page import Page
from epiage_desktop.gui.widgets.table import TableView
from epiage_desktop.reports.layout.document import Table, columns
from epiage_desktop.reports.methods import accuracy, search
from epiage_desktop.reports.quality import tables as quality
from epiage_desktop.workflows.importing.runs import runs
from epiage_desktop.workflows.lab.standing import NO_REFERENCE
from epiage_desktop.workflows.methods.exports import method_report, validation_files
from epiage_desktop.workflows.methods.methods import export_notice, methods, save_draft, validation_of
from epiage_desktop.workflows.methods.validation import model_estimates, validate_stored

EMPTY = "Validate searches the CpG combinations on your donors, and measures the error to expect on new people."


class ValidatePage(Page):
    TITLE = "Validate"
    INTRO = "Every error here is from donors who had no part in any choice, unless it is labelled paper-style."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.validation: Validation | None = None
        self.entries: dict[str, MethodEntry] = {}
        self.which = Choice("Validation")
        self.procedures, self.ranking = TableView("Procedures"), TableView("Models", filtered=True)
        self.plot = FigureView(session, "Held-out estimates")
        self.model_plot = FigureView(session, "The model on the donors", "Select a model.")
        self.details = Gallery(session, "Tables and figures")
        self.take = button("Use this &procedure", self._take, explain="Saves it as another draft method.")
        self.pick = button("Use this &model", self._pick, explain="Validates the selected model as a draft method.")
        self.tabs = tabs(
            (
                "Procedures",
                split(
                    column(self.procedures, row(self.take, None), grow=self.procedures),
                    self.plot,
                    shares=(2, 3),
                    vertical=True,
                ),
            ),
            (
                "Ranking",
                split(self.ranking, column(self.model_plot, row(self.pick, None), grow=self.model_plot), vertical=True),
            ),
            ("Tables and figures", self.details),
        )
        self.outputs = [
            button("&Report…", self._report),
            button("&Export files…", self._export),
            button("Go to approval", self._approve),
        ]
        self.build([button("&Validate…", self._ask, primary=True), *self.outputs, None, self.which], self.tabs)
        self.which.currentIndexChanged.connect(self._load)
        self.procedures.selected.connect(self._show_procedure)
        self.ranking.selected.connect(self._show_model)

    def refresh(self) -> None:
        self.entries = {entry.id: entry for entry in methods(self.workspace)[::-1] if not entry.imported_from}
        self.which.offer((entry.label, id) for id, entry in self.entries.items())
        self._load()

    def reveal(self, what: str) -> None:
        self.refresh()
        self.which.choose(what)

    def _load(self) -> None:
        self.validation = None
        self.banner.say("")
        for tool in (*self.outputs, self.which, self.tabs):
            tool.setEnabled(False)
        if self.entries:
            self.fetch(validation_of, self.which.value, done=self._show)
        else:
            self.show_empty(EMPTY + f"\n\n{NO_REFERENCE}" * (not runs(self.workspace, "reference")))

    def _show(self, validation: Validation) -> None:
        self.validation, method = validation, validation.method
        self.show_empty("")
        for tool in (*self.outputs, self.which, self.tabs):
            tool.setEnabled(True)
        notes = (*validation.assessment.cautions, *validation.notes)
        out = len(accuracy.left_out_table(validation).rows)
        more = listed([counted(len(notes), "note")] * bool(notes) + [f"{out} left out"] * bool(out))
        text = f"{'SIMULATED. ' * method.simulated}{method.description}. {expected_error(method)}"
        self.banner.say(
            text + f" Under Tables and figures: {more}." * bool(more),
            "caution" if validation.assessment.cautions else "good",
        )
        self.procedures.show_table(accuracy.procedures_table(validation))
        self.procedures.select(validation.assessments.index(validation.assessment))
        self.tabs.setTabEnabled(1, bool(validation.ranking))
        if validation.ranking:
            self.ranking.show_table(search.ranking_table(validation.ranking))
            self.ranking.select(0)
        self.details.offer(
            {"Notes": Table("", columns("Note"), [(sentence(note),) for note in notes]), **_views(validation)}
        )

    def _show_procedure(self, at: int) -> None:
        if self.validation and at >= 0:
            assessment = self.validation.assessments[at]
            ages, estimates = zip(*((each.age, each.estimate) for each in assessment.held_out), strict=True)
            self.plot.draw(
                plots.predicted_and_residual, ages, estimates, assessment.method.description, self.validation.simulated
            )
            self.take.setEnabled(assessment is not self.validation.assessment)

    def _show_model(self, at: int) -> None:
        self.model_plot.clear()
        self.pick.setEnabled(at >= 0)
        if (validation := self.validation) and validation.ranking and at >= 0:
            sites, number = validation.ranking.sites, validation.ranking.models[at]
            people = (validation.donors, validation.reference, validation.settings.seed)
            self.model_plot.draw(_model_figure, sites, *people, number, validation.simulated)

    def _ask(self) -> None:
        ask_settings(self, self.session, self._run)

    def _run(self, assay: Assay, settings: Settings, use_reference: bool) -> None:
        self.session.jobs.run(
            self, "Validating", validate_stored, self.workspace, assay, settings, use_reference, done=self._save
        )

    def _save(self, validation: Validation) -> None:
        self.session.jobs.write(self, save_draft, self.workspace, validation, done=lambda entry: self.reveal(entry.id))

    def _take(self) -> None:
        if validation := self.validation:
            procedure = validation.assessments[self.procedures.current].method.procedure
            self._save(replace(validation, settings=replace(validation.settings, procedure=procedure)))

    def _pick(self) -> None:
        if (validation := self.validation) and validation.ranking:
            number = validation.ranking.models[self.ranking.current]
            self._run(
                validation.assay,
                replace(validation.settings, procedure="hand-picked", pick=number),
                bool(validation.reference),
            )

    def _report(self) -> None:
        preview(self, self.session, "Validation report", method_report, self.entries[self.which.value])

    def _export(self) -> None:
        if self.validation and (
            folder := files.new_folder(self, "Export the validation into", self.which.currentText())
        ):
            self.banner.say(export_notice(self.validation.method))
            save = partial(files.save, self, self.session)
            self.session.jobs.run(
                self, "Exporting", validation_files, self.workspace, self.validation, folder, done=save
            )

    def _approve(self) -> None:
        self.session.go("Methods", self.which.value)


def _model_figure(
    sites: tuple[str, ...], donors: Cohort, reference: Cohort | None, seed: int, number: int, simulated: bool
) -> object:
    estimates = model_estimates(sites, donors, reference, seed, number)
    return plots.predicted_and_residual(donors.ages, estimates, describe(sites, number), simulated)


def _views(validation: Validation) -> dict[str, View | None]:
    assessment, comparison, record = validation.assessment, validation.comparison, validation.quality
    sites, simulated = validation.method.envelope.sites, validation.simulated
    curves = (assessment.by_donors, assessment.by_pcrs)
    return {
        "Error by true age": accuracy.groups_table("", "True age", assessment.by_age),
        "Error by estimated age": accuracy.groups_table("", "Estimate", assessment.by_estimate),
        "Error by replicate scheme": accuracy.groups_table("", "Scheme", assessment.by_scheme),
        "Coverage": accuracy.coverage_table(assessment),
        "Prediction intervals": accuracy.intervals_table(validation.method),
        "Learning curve": partial(plots.learning_curves, *curves, simulated) if any(curves) else None,
        "Each donor": accuracy.held_out_table(assessment),
        "Outlying donors": accuracy.outliers_table(assessment),
        "Left out": accuracy.left_out_table(validation),
        "Each CpG against age": partial(
            site_plots.sites_against_age, sites, validation.donors, validation.reference, simulated
        ),
        "Correlations (Table 1)": search.correlations_table(validation),
        "Best of each family (Table 2)": search.best_table(comparison) if comparison else None,
        "Replicate schemes (Table 3)": search.schemes_table(comparison) if comparison else None,
        "Equations": search.equations_table(comparison) if comparison else None,
        "CpGs chosen in resamples": partial(site_plots.site_choices, validation.choices, simulated)
        if validation.choices
        else None,
        "Repeatability": quality.repeatability_table(record.repeatability) if record else None,
        "PCR bias": partial(site_plots.bias_curves, record.bias, simulated) if record and record.bias else None,
    }
