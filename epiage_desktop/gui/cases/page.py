"""The list of cases, and the selected case's results and next step."""

from pathlib import Path

from epiage_desktop.domain.casework.case import Case, IssuedReport
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.measurement.platform import Platform
from epiage_desktop.gui.cases.disclosure import disclose_case
from epiage_desktop.gui.cases.form import CaseForm
from epiage_desktop.gui.cases.signing import SigningForm
from epiage_desktop.gui.platforms.importers import import_casework
from epiage_desktop.gui.review.panel import ReviewPanel
from epiage_desktop.gui.session.places import Target, Task
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets.buttons import Button, set_enabled
from epiage_desktop.gui.widgets.inputs import Choice
from epiage_desktop.gui.widgets.layouts import STRETCH, column, panel, row, side_by_side
from epiage_desktop.gui.widgets.page import Page
from epiage_desktop.gui.widgets.reason import ReasonForm
from epiage_desktop.gui.widgets.report_preview import ReportPreview, make_and_preview
from epiage_desktop.gui.widgets.table import NO_ROW, TableView
from epiage_desktop.gui.widgets.text import Banner
from epiage_desktop.reports.layout.document import Table
from epiage_desktop.workflows.casework import signoff
from epiage_desktop.workflows.casework.cases import amend_case, case_list
from epiage_desktop.workflows.casework.offered_methods import method_for_platform, offered_methods
from epiage_desktop.workflows.lab.reports import stored_report
from epiage_desktop.workflows.methods.methods import method_of

NO_METHOD = "A case needs a method. Validate one, and have a manager approve it."
NO_CASE = "Drop a PyroMark export here to open the first case."
STEP_TEXTS: dict[signoff.Step, str] = {  # of the steps that can be taken
    "analyst": "&Sign as analyst…",
    "reviewer": "&Sign as reviewer…",
    "issue": "I&ssue the report",
}


class CasesPage(Page):
    TITLE = "Cases"
    INTRO = "The analyst signs, another person reviews, and the report is issued. Any edit voids the signatures."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.case_ids: list[str] = []  # the rows of the list
        self._selected_id = ""
        self._standing: signoff.CaseStanding | None = None  # None until what is on show is current
        self.cases = TableView("Cases", searchable=True)
        self.review = ReviewPanel(session, with_estimates=True)
        self.review.samples.hide_search()
        self.case_banner = Banner()
        self._make_case_tools()
        self._case_view = panel(column(self.case_banner, self.review, grow=self.review))
        self._new_case = Button("&New case…", self._open_new_case)
        body = side_by_side(self.cases, self._case_view, shares=(2, 7))
        self.lay_out([self._new_case, STRETCH, self._case_tools], body)
        self.cases.selected.connect(self._fetch_case)

    def _make_case_tools(self) -> None:
        self._next_step = Button("", self._take_next_step, primary=True)
        self._edit = Button("&Edit…", self._edit_case)
        self._amend = Button(
            "A&mend…", self._amend_case, explain="Corrects an issued report with one that replaces it."
        )
        report = Button("Re&port…", self.preview_report)
        disclose = Button(
            "&Disclose…", self._disclose_case, explain="Saves all that another expert needs to check this case."
        )
        self._earlier_reports = Choice("Earlier reports")
        self._earlier_reports.activated.connect(self._show_earlier_report)
        self._case_tools = panel(row(self._next_step, self._edit, self._amend, report, disclose, self._earlier_reports))

    # Showing

    def refresh(self) -> None:
        self._new_case.setEnabled(bool(offered_methods(self.workspace)))
        self._lock()
        self.fetch(case_list, done=self._show_list)

    def show_refusal(self, refusal: Refusal) -> None:
        self.banner.show_refusal(refusal)  # the list stays on show, so that another case can be chosen

    def _lock(self) -> None:
        """Nothing can be signed or decided until what is on show is current."""
        self._standing = None
        set_enabled(False, self._case_tools, self._case_view)

    def _show_list(self, ids_and_table: tuple[list[str], Table]) -> None:
        self.case_ids, table = ids_and_table
        self.cases.show_table(table)
        self._case_tools.setVisible(bool(self.case_ids))
        if not self.case_ids:
            self.show_empty(NO_CASE if offered_methods(self.workspace) else NO_METHOD)
            return
        self.show_body()
        self.cases.select(self.case_ids.index(self._selected_id) if self._selected_id in self.case_ids else 0)

    def _fetch_case(self, row_number: int) -> None:
        self._lock()
        if row_number != NO_ROW:
            self._selected_id = self.case_ids[row_number]
            self.fetch(signoff.case_standing, self._selected_id, done=self._show_case)

    def _show_case(self, standing: signoff.CaseStanding) -> None:
        self._standing = standing
        case = standing.case
        self.banner.dismiss()
        self.review.show_results(standing.file, editable=not case.closed)
        self.case_banner.show_text(_summary(standing), "caution" if standing.step == "blocked" else "good")
        self._next_step.setText(STEP_TEXTS.get(standing.step, STEP_TEXTS["analyst"]))
        self._next_step.setEnabled(standing.step in STEP_TEXTS)
        self._next_step.setVisible(not case.closed)
        self._edit.setVisible(not case.closed)
        self._amend.setVisible(case.closed)
        self._offer_earlier_reports(case)
        set_enabled(True, self._case_tools, self._case_view)

    def _offer_earlier_reports(self, case: Case) -> None:
        earlier = case.reports[:-1] if case.closed else case.reports
        self._earlier_reports.offer([("Earlier reports", None), *((report.id, report) for report in earlier)])
        self._earlier_reports.setVisible(bool(earlier))

    # Opening and editing

    def reveal(self, target: Target) -> None:
        if target is Task.NEW_CASE:
            self._open_new_case()

    def receive_files(self, paths: list[Path], platform: Platform) -> bool:
        entry = method_for_platform(self.workspace, platform)
        if entry is None:
            return False

        def open_case_on(run_ids: list[str]) -> None:
            form = CaseForm(self, self.session, self._select_saved, method_id=entry.id)
            form.add_samples_of(run_ids)
            form.ask()

        import_casework(self, self.session, method_of(self.workspace, entry.id), paths, open_case_on)
        return True

    def _open_new_case(self) -> None:
        if offered_methods(self.workspace):
            CaseForm(self, self.session, self._select_saved).ask()

    def _edit_case(self) -> None:
        if self._standing:
            CaseForm(self, self.session, self._select_saved, case=self._standing.case).ask()

    def _select_saved(self, case_id: str) -> None:
        """It takes effect at the refresh that follows every write."""
        self._selected_id = case_id
        self.cases.search.clear()

    def _amend_case(self) -> None:
        case_id = self._selected_id
        intro = "The case opens again. Its next report names the one that it replaces, and gives this reason."
        form = ReasonForm(self, self.session, "Amend the case", intro, confirm="Amend")
        form.ask(lambda: form.write_with_reason(amend_case, case_id))

    # Signing and reporting

    def _take_next_step(self) -> None:
        standing = self._standing
        if not standing:
            return
        if standing.step == "issue":
            self._issue_report(standing.case.id)
        elif standing.step in ("analyst", "reviewer"):
            SigningForm(self, self.session, standing.case, standing.file, standing.step).ask()

    def _issue_report(self, case_id: str) -> None:
        def issue(prepared: signoff.PreparedReport) -> None:
            self.write(signoff.issue_report, case_id, prepared, done=self._show_issued_report)

        self._next_step.setEnabled(False)
        self.run("Making the report", signoff.prepare_report, case_id, done=issue)

    def _show_issued_report(self, report: IssuedReport) -> None:
        ReportPreview(self, self.session, report.id, stored_report(self.workspace, report.pdf, report.xlsx)).open()

    def _show_earlier_report(self) -> None:
        if report := self._earlier_reports.value:
            self._earlier_reports.choose(None)
            self._show_issued_report(report)

    def preview_report(self) -> None:
        if self._standing:
            case = self._standing.case
            make_and_preview(self, self.session, f"Case {case.details.reference}", signoff.case_report, case.id)

    def _disclose_case(self) -> None:
        if self._standing:
            disclose_case(self, self.session, self._standing.case)


def _summary(standing: signoff.CaseStanding) -> str:
    file = standing.file
    method = file.entry.label if file.entry else ""
    title = ". ".join([*file.stamps, f"Case {standing.case.details.reference}; {method}."])
    return f"{title}\n{sentence(standing.explanation)}"
