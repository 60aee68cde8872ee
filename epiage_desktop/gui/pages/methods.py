"""The lab's methods: draft, approved and retired."""

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.wording import date_and_time
from epiage_desktop.domain.method.approval import MethodEntry
from epiage_desktop.gui.dialogs.limits import edit_limits
from epiage_desktop.gui.dialogs.preview import preview
from epiage_desktop.gui.dialogs.users import edit_users
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.basic import button, split
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.login import LoginFields
from epiage_desktop.gui.widgets.page import Page
from epiage_desktop.gui.widgets.table import TableView
from epiage_desktop.reports.layout.document import Table, columns
from epiage_desktop.reports.methods.accuracy import criteria_table, method_facts
from epiage_desktop.storage.method_file import method_bytes
from epiage_desktop.workflows.lab.settings import lab_of
from epiage_desktop.workflows.lab.users import users
from epiage_desktop.workflows.methods import approval
from epiage_desktop.workflows.methods.exports import method_report
from epiage_desktop.workflows.methods.methods import export_notice, import_method, method_of, method_stamps, methods

KIND = "EpiAge method (*.json)"
EMPTY = "Each validation leaves a draft method here. You can also import a method file from another workspace."


class MethodsPage(Page):
    TITLE = "Methods"
    INTRO = "An approved method is frozen with its validation report. A change makes a new version."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.entries: list[MethodEntry] = []
        self.list, self.facts, self.criteria = TableView("Methods"), TableView("The method"), TableView("Criteria")
        self.facts.wrap()
        self.approve, self.retire = button("&Approve…", self._approve, primary=True), button("Re&tire…", self._retire)
        self.outputs = [button("&Report…", self._report), button("&Export…", self._export)]
        setup = (
            button("Control limits…", lambda: edit_limits(self, session)),
            button("Users…", lambda: edit_users(self, session)),
        )
        tools = [self.approve, self.retire, *self.outputs, button("&Import…", self._import), None, *setup]
        self.build(
            tools, split(self.list, split(self.facts, self.criteria, shares=(4, 3)), shares=(1, 3), vertical=True)
        )
        self.list.selected.connect(self._show)

    @property
    def entry(self) -> MethodEntry:
        return self.entries[self.list.current]

    def refresh(self) -> None:
        shown = self.entry.id if self.list.current >= 0 else ""
        self.entries = methods(self.workspace)[::-1]
        rows = [
            (each.label, each.state, date_and_time(each.added), each.imported_from or "validated here")
            for each in self.entries
        ]
        self.list.show_table(Table("", columns("Method", "State", "Added", "Origin"), rows))
        self.show_empty("" if rows else EMPTY)
        self._show(-1)
        self.reveal(shown)

    def reveal(self, what: str) -> None:
        self.list.select(next((at for at, entry in enumerate(self.entries) if entry.id == what), 0))

    def _obstacle(self) -> str:
        no_manager = "" if users(self.workspace) else "Approval takes a manager's passphrase. Add one under Users."
        return approval.obstacle_to_approval(self.workspace, self.entry) or no_manager

    def _show(self, at: int) -> None:
        for tool in (self.approve, self.retire, *self.outputs):
            tool.setEnabled(at >= 0)
        if at < 0:
            return
        entry, method = self.entry, method_of(self.workspace, self.entry.id)
        self.facts.show_table(Table("", columns("", entry.label), method_facts(method, entry).given))
        self.criteria.show_table(criteria_table(method, lab_of(self.workspace).acceptance))
        obstacle = self._obstacle()
        self.approve.setEnabled(not obstacle)
        self.retire.setEnabled(entry.state != "retired" and bool(users(self.workspace)))
        texts = {
            "draft": obstacle or "Ready for approval.",
            "approved": "Approved for casework.",
            "retired": "Its reports stand.",
        }
        stamps = "".join(f"{stamp}. " for stamp in method_stamps(self.workspace, method))
        self.banner.say(stamps + texts[entry.state], "good" if entry.state == "approved" else "caution")

    def _approve(self) -> None:
        entry = self.entry
        short, tissue = approval.shortfalls(self.workspace, entry), method_of(self.workspace, entry.id).tissue
        intro = " ".join((f"{entry.label} is frozen with its report, and can then be used on {tissue}.", *short))
        form = Form(self, self.session, "Approve the method", intro, "Approve")
        reason = form.fields.field("Reason", hint="Needed, for the above" if short else "Optional")
        manager = LoginFields(form, "manager")

        def refused(refusal: Refusal) -> None:
            form.confirm.setEnabled(True)
            form.refuse(refusal)

        def signed(approved: approval.SignedApproval) -> None:
            form.confirm.setEnabled(True)
            form.write(approval.approve, approved)

        def submit() -> None:
            form.confirm.setEnabled(False)
            form.banner.say("Making the validation report…")
            arguments = (self.workspace, entry.id, manager.login, reason.value)
            self.session.jobs.run(
                form, "Making the report", approval.sign_approval, *arguments, done=signed, failed=refused
            )

        form.rejected.connect(self.session.jobs.cancel)
        form.ask(submit)

    def _retire(self) -> None:
        entry = self.entry
        form = Form(
            self, self.session, "Retire the method", f"No further report can be signed with {entry.label}.", "Retire"
        )
        reason, manager = form.fields.field("Reason"), LoginFields(form, "manager")
        form.ask(lambda: form.write(approval.retire, entry.id, manager.login, reason.value))

    def _report(self) -> None:
        preview(self, self.session, "Validation report", method_report, self.entry)

    def _export(self) -> None:
        method, name = method_of(self.workspace, self.entry.id), f"{self.entry.label}.json"
        form = Form(
            self,
            self.session,
            "Export the method",
            f"{export_notice(method)} It arrives elsewhere as a draft.",
            "Export…",
        )
        form.accepted.connect(lambda: files.save_as(self, self.session, name, KIND, method_bytes(method)))
        form.ask(form.accept)

    def _import(self) -> None:
        if path := files.open_path(self, "Import a method", KIND):
            self.session.jobs.write(self, import_method, self.workspace, path, done=self._imported)

    def _imported(self, entry: MethodEntry) -> None:
        self.refresh()
        self.reveal(entry.id)
