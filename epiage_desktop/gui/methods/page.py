"""The lab's methods: draft, approved and retired."""

from epiage_desktop.domain.method.approval import MethodEntry
from epiage_desktop.gui.lab.limits import LimitsForm
from epiage_desktop.gui.lab.users import UsersForm
from epiage_desktop.gui.methods.forms import ApprovalForm, ask_to_retire
from epiage_desktop.gui.session.places import ShowMethod, Target
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.buttons import Button, set_enabled
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.layouts import STRETCH, one_above_other, side_by_side
from epiage_desktop.gui.widgets.page import Page
from epiage_desktop.gui.widgets.report_preview import make_and_preview
from epiage_desktop.gui.widgets.table import NO_ROW, TableView
from epiage_desktop.reports.layout.document import Table, columns
from epiage_desktop.reports.methods.accuracy import criteria_table, method_facts
from epiage_desktop.storage.method_file import method_bytes
from epiage_desktop.workflows.lab.settings import lab_of
from epiage_desktop.workflows.methods.exports import method_report
from epiage_desktop.workflows.methods.listing import methods_table, newest_methods_first
from epiage_desktop.workflows.methods.methods import export_notice, import_method, method_of, method_stamps
from epiage_desktop.workflows.methods.readiness import can_be_retired, what_stops_approval

METHOD_KIND = "EpiAge method (*.json)"
EMPTY = "Each validation leaves a draft method here. You can also import a method file from another workspace."
STATE_TEXTS = {"draft": "Ready for approval.", "approved": "Approved for casework.", "retired": "Its reports stand."}


class MethodsPage(Page):
    TITLE = "Methods"
    INTRO = "An approved method is frozen with its validation report. A change makes a new version."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._entries: list[MethodEntry] = []  # the rows of the list
        self.methods = TableView("Methods")
        self._facts = TableView("The method")
        self._facts.wrap_text()
        self.criteria = TableView("Criteria")
        self._approve = Button("&Approve…", lambda: ApprovalForm(self, session, self._entry).ask(), primary=True)
        self._retire = Button("Re&tire…", lambda: ask_to_retire(self, session, self._entry))
        self._report = Button("&Report…", self._preview_report)
        self._export = Button("&Export…", self._ask_to_export)
        tools = [
            self._approve,
            self._retire,
            self._report,
            self._export,
            Button("&Import…", self._import_method),
            STRETCH,
            Button("Control limits…", lambda: LimitsForm(self, session).ask()),
            Button("Users…", lambda: UsersForm(self, session).ask()),
        ]
        details = side_by_side(self._facts, self.criteria, shares=(4, 3))
        self.lay_out(tools, one_above_other(self.methods, details, shares=(1, 3)))
        self.methods.selected.connect(self._show_method)

    @property
    def _entry(self) -> MethodEntry:
        """The selected one."""
        return self._entries[self.methods.current_row]

    def refresh(self) -> None:
        id_before = "" if self.methods.current_row == NO_ROW else self._entry.id
        self._entries = newest_methods_first(self.workspace)
        self.methods.show_table(methods_table(self._entries))
        self._show_method(NO_ROW)
        if self._entries:
            self.show_body()
            self._select(id_before)
        else:
            self.show_empty(EMPTY)

    def reveal(self, target: Target) -> None:
        if isinstance(target, ShowMethod):
            self._select(target.method_id)

    def _select(self, method_id: str) -> None:
        """Or else the newest."""
        method_ids = [entry.id for entry in self._entries]
        self.methods.select(method_ids.index(method_id) if method_id in method_ids else 0)

    def _show_method(self, row_number: int) -> None:
        if row_number == NO_ROW:
            set_enabled(False, self._approve, self._retire, self._report, self._export)
            return
        entry = self._entry
        method = method_of(self.workspace, entry.id)
        self._facts.show_table(Table("", columns("", entry.label), method_facts(method, entry).filled_rows))
        self.criteria.show_table(criteria_table(method, lab_of(self.workspace).acceptance))
        obstacle = what_stops_approval(self.workspace, entry)
        self._approve.setEnabled(not obstacle)
        self._retire.setEnabled(can_be_retired(self.workspace, entry))
        set_enabled(True, self._report, self._export)
        state = obstacle if entry.state == "draft" and obstacle else STATE_TEXTS[entry.state]
        text = ". ".join([*method_stamps(self.workspace, method), state])
        self.banner.show_text(text, "good" if entry.state == "approved" else "caution")

    def _preview_report(self) -> None:
        make_and_preview(self, self.session, "Validation report", method_report, self._entry)

    def _ask_to_export(self) -> None:
        method = method_of(self.workspace, self._entry.id)
        file_name = f"{self._entry.label}.json"

        def export() -> None:
            files.ask_where_and_save(self, self.session, file_name, METHOD_KIND, method_bytes(method))

        intro = f"{export_notice(method)} It arrives elsewhere as a draft."
        form = Form(self, self.session, "Export the method", intro, confirm="Export…")
        form.accepted.connect(export)
        form.ask()

    def _import_method(self) -> None:
        if path := files.open_path(self, "Import a method", METHOD_KIND):
            self.write(import_method, path, done=self._show_imported)

    def _show_imported(self, entry: MethodEntry) -> None:
        self.refresh()
        self._select(entry.id)
