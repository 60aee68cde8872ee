"""Ages for a run, outside any case."""

from pathlib import Path

from epiage_desktop.domain.casework.case_file import CaseFile
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.method.method import LEVELS
from epiage_desktop.gui.dialogs.casework import import_casework, method_options
from epiage_desktop.gui.dialogs.preview import preview
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets.basic import Choice, Field, button, column, label, row
from epiage_desktop.gui.widgets.page import Page
from epiage_desktop.gui.widgets.review import Review
from epiage_desktop.gui.widgets.runs import RunChoice
from epiage_desktop.workflows.casework.estimates import casework_runs, estimate_report, estimate_stored_runs
from epiage_desktop.workflows.methods.methods import method_of

NO_METHOD = "Estimates need a method. Validate one on your donors, or import one under Methods."
NO_RUN = "Drop an export or a table of unknown samples here, to estimate their ages with the method above."


class EstimatePage(Page):
    TITLE = "Estimate"
    INTRO = "A quick look at unknown samples. For a signed report, open a case."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.file: CaseFile | None = None
        self.method, self.run = Choice("Method"), RunChoice()
        self.level = Choice("Interval", ((f"{level}% interval", level) for level in LEVELS), 95)
        self.tissue, self.dna = (
            Field("Tissue", hint="Tissue, if not in the file"),
            Field("DNA input", hint="DNA in ng, if not in the file"),
        )
        self.review = Review(session, results=True)
        self.choose = button("Choose &files…", lambda: self.dropped([]), primary=True)
        self.report = button("Re&port…", lambda: preview(self, session, "Age estimates", estimate_report, self.file))
        tools = column(
            row(self.choose, self.report, None, label("Method", wrap=False), self.method),
            row(self.run, self.level, self.tissue, self.dna),
        )
        self.build([tools], self.review)
        for signal in (self.method.currentIndexChanged, self.run.currentIndexChanged, self.level.currentIndexChanged):
            signal.connect(self.refresh)
        for field in (self.tissue, self.dna):
            field.textChanged.connect(self.refresh)

    def refresh(self) -> None:
        self.method.offer(method_options(self.workspace))
        method = self.method.value and method_of(self.workspace, self.method.value)
        self.run.offer_runs(casework_runs(self.workspace, method) if method else [])
        self.choose.setEnabled(bool(method))
        self.report.setEnabled(False)
        self.review.setEnabled(False)  # until its numbers are those of the choices above
        self.banner.say("")
        if not self.run.value:
            self.show_empty(NO_RUN if method else NO_METHOD)
            return
        try:
            choices = (self.level.value, self.tissue.value, self.dna.optional_number())
            self.fetch(estimate_stored_runs, self.method.value, self.run.value, *choices, done=self._show)
        except Refusal as refusal:
            self.refused(refusal)

    def _show(self, file: CaseFile) -> None:
        self.file = file
        self.show_empty("")
        self.report.setEnabled(True)
        self.review.setEnabled(True)
        self.review.show_results(file)
        self.banner.say(f"{', '.join(file.stamps)}: these results are not for casework." * bool(file.stamps), "caution")

    def dropped(self, paths: list[Path]) -> bool:
        if self.method.value:
            import_casework(self, self.session, method_of(self.workspace, self.method.value), paths, self._imported)
        return bool(self.method.value)

    def _imported(self, ids: list[str]) -> None:
        self.run.want(ids)
        self.refresh()
