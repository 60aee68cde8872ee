"""Cases: their results, sign-off, reports and disclosure."""

from functools import partial
from pathlib import Path

from epiage_desktop.domain.casework.case import Case, IssuedReport
from epiage_desktop.domain.casework.case_file import CaseFile
from epiage_desktop.domain.casework.statement import statement
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.gui.dialogs.case import CaseDialog
from epiage_desktop.gui.dialogs.casework import import_casework, method_options
from epiage_desktop.gui.dialogs.preview import Preview, preview
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.basic import Banner, Choice, button, column, panel, row, split
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.login import LoginFields, ask_reason
from epiage_desktop.gui.widgets.page import Page
from epiage_desktop.gui.widgets.review import Review
from epiage_desktop.gui.widgets.table import TableView
from epiage_desktop.reports.layout.document import Table
from epiage_desktop.workflows.casework import cases, signoff
from epiage_desktop.workflows.casework.disclosure import disclose, save_bundle
from epiage_desktop.workflows.lab.reports import stored_report
from epiage_desktop.workflows.lab.users import users
from epiage_desktop.workflows.methods.methods import method_of
from epiage_desktop.workflows.platforms.choice import platform_of_file

NO_METHOD = "A case needs a method. Validate one, and have a manager approve it."
NO_CASE = "Drop a PyroMark export here to open the first case."
STEPS = {"analyst": "&Sign as analyst…", "reviewer": "&Sign as reviewer…", "issue": "I&ssue the report"}


class CasesPage(Page):
    TITLE = "Cases"
    INTRO = "The analyst signs, another person reviews, and the report is issued. Any edit voids the signatures."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.ids: list[str] = []
        self.wanted = ""
        self.shown: tuple[Case, CaseFile, signoff.Step] | None = None
        self.list, self.review, self.state = TableView("Cases", filtered=True), Review(session, results=True), Banner()
        self.review.samples.hide_search()
        self.step = button("", self._step, primary=True)
        self.edit = button("&Edit…", self._edit)
        self.amend = button("A&mend…", self._amend, explain="Corrects an issued report with one that replaces it.")
        self.earlier = Choice("Earlier reports")
        self.earlier.activated.connect(self._earlier)
        disclose_it = button(
            "&Disclose…", self._disclose, explain="Saves all that another expert needs to check this case."
        )
        self.tools = panel(
            row(self.step, self.edit, self.amend, button("Re&port…", self._report), disclose_it, self.earlier)
        )
        self.detail = panel(column(self.state, self.review, grow=self.review))
        self.new = button("&New case…", lambda: self.reveal("new"))
        self.build([self.new, None, self.tools], split(self.list, self.detail, shares=(2, 7)))
        self.list.selected.connect(self._select)

    def refresh(self) -> None:
        self.new.setEnabled(bool(method_options(self.workspace)))
        self._lock()
        self.fetch(cases.case_list, done=self._list)

    def _lock(self) -> None:
        """Nothing can be signed or decided until what is on show is current."""
        self.shown = None
        self.tools.setEnabled(False)
        self.detail.setEnabled(False)

    def _list(self, found: tuple[list[str], Table]) -> None:
        self.ids, table = found
        self.list.show_table(table)
        self.tools.setVisible(bool(self.ids))
        self.show_empty("" if self.ids else NO_CASE if self.new.isEnabled() else NO_METHOD)
        self.list.select(self.ids.index(self.wanted) if self.wanted in self.ids else 0)

    def _select(self, at: int) -> None:
        self._lock()
        if at >= 0:
            self.wanted = self.ids[at]
            self.fetch(signoff.case_standing, self.wanted, done=self._show)

    def refused(self, refusal: Refusal) -> None:
        self.banner.refuse(refusal)

    def _show(self, standing: tuple[Case, CaseFile, signoff.Step, str]) -> None:
        case, file, step, text = standing
        self.shown = case, file, step
        self.banner.say("")
        self.review.show_results(file, editable=not case.closed)
        method = file.entry.label if file.entry else ""
        title = ". ".join((*file.stamps, f"Case {case.details.reference}; {method}."))
        self.state.say(f"{title}\n{text}", "caution" if step == "blocked" else "good")
        self.step.setText(STEPS.get(step, STEPS["analyst"]))
        self.step.setEnabled(step in STEPS)
        for tool, visible in ((self.step, not case.closed), (self.edit, not case.closed), (self.amend, case.closed)):
            tool.setVisible(visible)
        replaced = case.reports[:-1] if case.closed else case.reports
        self.earlier.offer([("Earlier reports", None), *((report.id, report) for report in replaced)])
        self.earlier.setVisible(bool(replaced))
        self.tools.setEnabled(True)
        self.detail.setEnabled(True)

    def reveal(self, what: str) -> None:
        if method_options(self.workspace):
            CaseDialog(self, self.session, self._saved)

    def dropped(self, paths: list[Path]) -> bool:
        if not (options := method_options(self.workspace)):
            return False
        kinds = {id: method_of(self.workspace, id) for _, id in options}
        platform = platform_of_file(paths[0])
        id = next((id for id, method in kinds.items() if method.platform == platform), "")
        if id:
            import_casework(
                self, self.session, kinds[id], paths, partial(CaseDialog, self, self.session, self._saved, None, id)
            )
        return bool(id)

    def _saved(self, id: str) -> None:
        self.wanted = id
        self.list.filter.clear()

    def _edit(self) -> None:
        if self.shown:
            CaseDialog(self, self.session, self._saved, self.shown[0])

    def _amend(self) -> None:
        intro = "The case opens again. Its next report names the one that it replaces, and gives this reason."
        ask_reason(self, self.session, "Amend the case", intro, cases.amend_case, self.wanted)

    def _step(self) -> None:
        if not self.shown:
            return
        case, file, step = self.shown
        if step == "issue":
            self.step.setEnabled(False)
            issue = partial(
                self.session.jobs.write, self, signoff.issue_report, self.workspace, case.id, done=self._open
            )
            self.session.jobs.run(
                self, "Making the report", signoff.prepare_report, self.workspace, case.id, done=issue
            )
            return
        statements = [statement(each.estimate, file.basis.method, file.basis.sentence) for each in file.results[:8]]
        statements += [f"And {len(file.results) - 8} more, as in the table."] * (len(file.results) > 8)
        form = Form(self, self.session, f"Sign as {step}", "\n\n".join(statements), "Sign")
        who = LoginFields(form, "analyst" if step == "analyst" else "reviewer")
        signed = {signature.name for signature in file.signatures}
        who.name.choose(
            next((user.name for user in users(self.workspace, "reviewer") if signed and user.name not in signed), None)
        )
        comment = form.fields.field("Comment", hint="Optional; printed in the report")

        def submit() -> None:
            if not who.login:
                raise Refusal(f"This workspace has no {step} yet. Add one under Lab > Users.")
            form.write(signoff.sign_case, case.id, file, step, who.login, comment.value)

        form.ask(submit)

    def _open(self, report: IssuedReport) -> None:
        Preview(self, self.session, report.id, stored_report(self.workspace, report.pdf, report.xlsx))

    def _earlier(self) -> None:
        if report := self.earlier.value:
            self.earlier.choose(None)
            self._open(report)

    def _report(self) -> None:
        if self.shown:
            preview(self, self.session, f"Case {self.shown[0].details.reference}", signoff.case_report, self.wanted)

    def _disclose(self) -> None:
        if self.shown:
            done = partial(self._save_bundle, self.shown[0])
            self.session.jobs.run(self, "Making the bundle", disclose, self.workspace, self.wanted, done=done)

    def _save_bundle(self, case: Case, made: tuple[bytes, str]) -> None:
        bundle, notice = made
        intro = f"It holds this case's inputs, method, decisions and reports, and nothing of another case.\n\n{notice}"
        form = Form(self, self.session, "Disclose the case", intro, "Save…")

        def submit() -> None:
            if path := files.save_path(form, "Save the bundle", f"Case {case.details.reference}.zip", "Bundle (*.zip)"):
                form.write(save_bundle, case.id, path, bundle, done=lambda _: self.session.say(f"Saved {path}"))

        form.ask(submit)
