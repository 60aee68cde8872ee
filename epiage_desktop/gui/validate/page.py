"""A validation: the procedures side by side, and the whole search."""

from functools import partial

from PySide6.QtWidgets import QTabWidget

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.method.approval import MethodEntry
from epiage_desktop.domain.method.validation import Settings, Validation
from epiage_desktop.figures.accuracy import predicted_and_residual
from epiage_desktop.gui.session.places import PageId, ShowMethod, Target
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.validate.exhibits import summary, validation_exhibits
from epiage_desktop.gui.validate.settings import SettingsForm
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.buttons import Button, set_enabled
from epiage_desktop.gui.widgets.figure import FigureView
from epiage_desktop.gui.widgets.gallery import Gallery
from epiage_desktop.gui.widgets.inputs import Choice
from epiage_desktop.gui.widgets.layouts import STRETCH, column, one_above_other, row, tabs
from epiage_desktop.gui.widgets.page import Page
from epiage_desktop.gui.widgets.report_preview import make_and_preview
from epiage_desktop.gui.widgets.table import NO_ROW, TableView
from epiage_desktop.reports.methods.accuracy import procedures_table
from epiage_desktop.reports.methods.search import ranking_table
from epiage_desktop.workflows.lab.standing import NO_REFERENCE
from epiage_desktop.workflows.methods.alternatives import adopt_procedure, ranked_model_figure, validate_picked_model
from epiage_desktop.workflows.methods.exports import method_report, validation_files
from epiage_desktop.workflows.methods.listing import methods_validated_here
from epiage_desktop.workflows.methods.methods import export_notice, save_draft, validation_of
from epiage_desktop.workflows.methods.readiness import assays_with_donors, has_reference_set
from epiage_desktop.workflows.methods.validation import validate_stored

EMPTY = "Validate searches the CpG combinations on your donors, and measures the error to expect on new people."
RANKING_TAB = 1


class ValidatePage(Page):
    TITLE = "Validate"
    INTRO = "Every error here is from donors who had no part in any choice, unless it is labelled paper-style."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._validation: Validation | None = None  # None until what is on show is that of the chosen method
        self._entries: dict[str, MethodEntry] = {}  # by id
        self._method = Choice("Validation")
        self._tabs = self._make_tabs()
        self._outputs = [
            Button("&Report…", self._preview_report),
            Button("&Export files…", self._export_files),
            Button("Go to approval", self._go_to_approval),
        ]
        validate = Button("&Validate…", self._ask_for_settings, primary=True)
        self.lay_out([validate, *self._outputs, STRETCH, self._method], self._tabs)
        self._method.currentIndexChanged.connect(self._fetch_validation)
        self.procedures.selected.connect(self._show_procedure)
        self.ranking.selected.connect(self._show_model)

    def _make_tabs(self) -> QTabWidget:
        self.procedures = TableView("Procedures")
        self._procedure_figure = FigureView(self.session, "Held-out estimates")
        self._use_procedure = Button(
            "Use this &procedure", self._adopt_procedure, explain="Saves it as another draft method."
        )
        procedures = column(self.procedures, row(self._use_procedure, STRETCH), grow=self.procedures)

        self.ranking = TableView("Models", searchable=True)
        self.model_figure = FigureView(self.session, "The model on the donors", "Select a model.")
        self._use_model = Button(
            "Use this &model", self._validate_model, explain="Validates the selected model as a draft method."
        )
        model = column(self.model_figure, row(self._use_model, STRETCH), grow=self.model_figure)

        self.gallery = Gallery(self.session, "Tables and figures")
        return tabs(
            {
                "Procedures": one_above_other(procedures, self._procedure_figure, shares=(2, 3)),
                "Ranking": one_above_other(self.ranking, model),
                "Tables and figures": self.gallery,
            }
        )

    # Showing

    def refresh(self) -> None:
        self._entries = {entry.id: entry for entry in methods_validated_here(self.workspace)}
        self._method.offer((entry.label, entry.id) for entry in self._entries.values())
        self._fetch_validation()

    def reveal(self, target: Target) -> None:
        if isinstance(target, ShowMethod):
            self.refresh()
            self._method.choose(target.method_id)

    def _fetch_validation(self) -> None:
        self._validation = None
        self.banner.dismiss()
        set_enabled(False, *self._outputs, self._method, self._tabs)
        if self._entries:
            self.fetch(validation_of, self._method.value, done=self._show_validation)
        elif has_reference_set(self.workspace):
            self.show_empty(EMPTY)
        else:
            self.show_empty(f"{EMPTY}\n\n{NO_REFERENCE}")

    def _show_validation(self, validation: Validation) -> None:
        self._validation = validation
        self.show_body()
        set_enabled(True, *self._outputs, self._method, self._tabs)
        self.banner.show_text(summary(validation), "caution" if validation.assessment.cautions else "good")
        self.procedures.show_table(procedures_table(validation))
        self.procedures.select(validation.assessments.index(validation.assessment))
        self._tabs.setTabEnabled(RANKING_TAB, bool(validation.ranking))
        if validation.ranking:
            self.ranking.show_table(ranking_table(validation.ranking))
            self.ranking.select(0)
        self.gallery.offer(validation_exhibits(validation))

    def _show_procedure(self, row_number: int) -> None:
        validation = self._validation
        if not validation or row_number == NO_ROW:
            return
        assessment = validation.assessments[row_number]
        ages = [donor.age for donor in assessment.held_out]
        estimates = [donor.estimate for donor in assessment.held_out]
        title = sentence(assessment.method.description)
        self._procedure_figure.draw(predicted_and_residual, ages, estimates, title, validation.simulated)
        self._use_procedure.setEnabled(assessment is not validation.assessment)

    def _show_model(self, row_number: int) -> None:
        self.model_figure.clear()
        self._use_model.setEnabled(row_number != NO_ROW)
        validation = self._validation
        if not validation or not validation.ranking or row_number == NO_ROW:
            return
        self.model_figure.draw(
            ranked_model_figure,
            validation.ranking.sites,
            validation.donors,
            validation.reference,
            validation.settings.seed,
            validation.ranking.models[row_number],
            validation.simulated,
        )

    # Making a draft

    def _ask_for_settings(self) -> None:
        if assays := assays_with_donors(self.workspace):
            SettingsForm(self, self.session, assays, self._validate).ask()
        else:
            self.session.show_error(Refusal("Import your donors first: their results, and their ages."))

    def _validate(self, assay: Assay, settings: Settings, use_reference: bool) -> None:
        self.run("Validating", validate_stored, assay, settings, use_reference, done=self._save_draft)

    def _validate_model(self) -> None:
        validation = self._validation
        if validation and validation.ranking:
            model_number = validation.ranking.models[self.ranking.current_row]
            self.run("Validating", validate_picked_model, validation, model_number, done=self._save_draft)

    def _adopt_procedure(self) -> None:
        if validation := self._validation:
            assessment = validation.assessments[self.procedures.current_row]
            self.write(adopt_procedure, validation, assessment, done=self._show_draft)

    def _save_draft(self, validation: Validation) -> None:
        self.write(save_draft, validation, done=self._show_draft)

    def _show_draft(self, entry: MethodEntry) -> None:
        self.reveal(ShowMethod(entry.id))

    # Passing it on

    def _preview_report(self) -> None:
        make_and_preview(self, self.session, "Validation report", method_report, self._entries[self._method.value])

    def _export_files(self) -> None:
        validation = self._validation
        if not validation:
            return
        entry = self._entries[self._method.value]
        if folder := files.new_folder_path(self, "Export the validation into", entry.label):
            self.banner.show_text(export_notice(validation.method))
            save = partial(files.save_files, self, self.session)
            self.run("Exporting", validation_files, validation, folder, done=save)

    def _go_to_approval(self) -> None:
        self.session.go_to(PageId.METHODS, ShowMethod(self._method.value))
