"""A method applied to stored runs, for a quick look."""

from pathlib import Path

from epiage_desktop.domain.casework.case_file import CaseFile
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.measurement.platform import Platform
from epiage_desktop.domain.method.method import LEVELS, Method
from epiage_desktop.gui.platforms.importers import choose_and_import_casework, import_casework
from epiage_desktop.gui.review.panel import ReviewPanel
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets.buttons import Button, set_enabled
from epiage_desktop.gui.widgets.inputs import Choice, Field
from epiage_desktop.gui.widgets.layouts import STRETCH, column, row
from epiage_desktop.gui.widgets.page import Page
from epiage_desktop.gui.widgets.report_preview import make_and_preview
from epiage_desktop.gui.widgets.runs import RunChoice
from epiage_desktop.gui.widgets.text import Label
from epiage_desktop.workflows.casework.estimates import casework_runs, estimate_report, estimate_stored_runs
from epiage_desktop.workflows.casework.offered_methods import offered_methods
from epiage_desktop.workflows.methods.methods import method_of

NO_METHOD = "Estimates need a method. Validate one on your donors, or import one under Methods."
NO_RUN = "Drop an export or a table of unknown samples here, to estimate their ages with the method above."
USUAL_LEVEL = 95


class EstimatePage(Page):
    TITLE = "Estimate"
    INTRO = "A quick look at unknown samples. For a signed report, open a case."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._file: CaseFile | None = None
        self._method = Choice("Method")
        self._runs = RunChoice()
        self._level = Choice("Interval", [(f"{level}% interval", level) for level in LEVELS], USUAL_LEVEL)
        self._tissue = Field("Tissue", hint="Tissue, if not in the file")
        self._dna = Field("DNA input", hint="DNA in ng, if not in the file")
        self.review = ReviewPanel(session, with_estimates=True)
        self._choose = Button("Choose &files…", self._choose_files, primary=True)
        self._report = Button("Re&port…", self._preview_report)
        tools = column(
            row(self._choose, self._report, STRETCH, Label("Method", wrap=False), self._method),
            row(self._runs, self._level, self._tissue, self._dna),
        )
        self.lay_out([tools], self.review)
        for choice in (self._method, self._runs, self._level):
            choice.currentIndexChanged.connect(self.refresh)
        for field in (self._tissue, self._dna):
            field.textChanged.connect(self.refresh)

    def _chosen_method(self) -> Method | None:
        if not self._method.value:
            return None
        return method_of(self.workspace, self._method.value)

    def refresh(self) -> None:
        self._method.offer((entry.label, entry.id) for entry in offered_methods(self.workspace))
        method = self._chosen_method()
        self._runs.offer_runs(casework_runs(self.workspace, method) if method else [])
        self._choose.setEnabled(method is not None)
        set_enabled(False, self._report, self.review)  # until the numbers are those of the choices above
        self.banner.dismiss()
        if method is None:
            self.show_empty(NO_METHOD)
        elif not self._runs.value:
            self.show_empty(NO_RUN)
        else:
            self._fetch_estimates()

    def _fetch_estimates(self) -> None:
        try:
            dna_ng = self._dna.optional_number()
        except Refusal as refusal:
            self.show_refusal(refusal)
            return
        self.fetch(
            estimate_stored_runs,
            self._method.value,
            self._runs.value,
            self._level.value,
            self._tissue.value,
            dna_ng,
            done=self._show_estimates,
        )

    def _show_estimates(self, file: CaseFile) -> None:
        self._file = file
        self.show_body()
        set_enabled(True, self._report, self.review)
        self.review.show_results(file)
        if file.stamps:
            self.banner.show_text(f"{', '.join(file.stamps)}: these results are not for casework.", "caution")

    def receive_files(self, paths: list[Path], platform: Platform) -> bool:
        method = self._chosen_method()
        if method is None:
            return False
        import_casework(self, self.session, method, paths, self._show_imported)
        return True

    def _choose_files(self) -> None:
        if method := self._chosen_method():
            choose_and_import_casework(self, self.session, method, self._show_imported)

    def _show_imported(self, run_ids: list[str]) -> None:
        self._runs.note_import(run_ids)
        self.refresh()

    def _preview_report(self) -> None:
        make_and_preview(self, self.session, "Age estimates", estimate_report, self._file)
