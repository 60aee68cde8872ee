"""The form in which a case is opened or edited."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from epiage_desktop.domain.casework.case import Case, Details, Item
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.method.method import LEVELS, Method
from epiage_desktop.gui.cases.items import ItemsTable
from epiage_desktop.gui.platforms.importers import choose_and_import_casework
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets.buttons import Button
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.inputs import Choice, Option, TextBox
from epiage_desktop.gui.widgets.layouts import STRETCH, row
from epiage_desktop.gui.widgets.text import Label
from epiage_desktop.workflows.casework.cases import edit_case, open_case
from epiage_desktop.workflows.casework.estimates import casework_runs
from epiage_desktop.workflows.casework.item_defaults import with_defaults
from epiage_desktop.workflows.casework.items import free_items
from epiage_desktop.workflows.casework.offered_methods import offered_methods
from epiage_desktop.workflows.methods.methods import method_of

MOST_RUNS = 200  # the newest; a longer list is slow to fill
TABLE_HELP = "Tick this case's samples. Click a cell to change it; dates are year-month-day."


class CaseForm(Form):
    """Edits `case`, or else opens a new one, with `method_id` if there is one. `done` gets the case's id."""

    SIZE = QSize(920, 620)

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        done: Callable[[str], object],
        *,
        case: Case | None = None,
        method_id: str = "",
    ) -> None:
        if case:
            super().__init__(parent, session, "Edit the case", confirm="Save")
        else:
            super().__init__(parent, session, "New case", confirm="Open the case")
        self._case = case
        self._done = done
        details = case.details if case else Details(reference="", method=method_id)
        self._add_fields(details)
        self._add_items_table(details.items)
        self._offer_runs()

    def _add_fields(self, details: Details) -> None:
        fields = self.fields
        self._reference = fields.add_field("Reference", details.reference)
        self._customer = fields.add_field("Customer", details.customer, "Name and contact details")
        self._method = fields.add(Choice("Method", self._method_options(), details.method))
        self._method.currentIndexChanged.connect(self._offer_runs)
        self._level = fields.add(Choice("Interval", [(f"{level}%", level) for level in LEVELS], details.level))
        self._tissue = fields.add_field("Tissue", hint="For every ticked item that has none of its own, such as blood")
        self._dna = fields.add_field("DNA input", hint="The same, in ng per PCR. Left unknown, the item goes to review")
        self._notes = fields.add(TextBox("Notes", details.notes, height=54, hint="Printed in the report"))

    def _add_items_table(self, items: Sequence[Item]) -> None:
        self.items = ItemsTable(items)
        self._run = Choice("Add the samples of a run")
        self._run.activated.connect(self._add_chosen_run)
        tick_all = Button("Tick &all", self.items.tick_all)
        self.body.addLayout(row(tick_all, self._run, Button("Import a run…", self._import_run), STRETCH))
        self.body.addWidget(self.items, stretch=1)
        self.body.addWidget(Label(TABLE_HELP, "quiet"))

    def _method_options(self) -> list[Option]:
        entries = offered_methods(self.session.workspace)
        options = [(entry.label, entry.id) for entry in entries]
        if self._case and self._case.details.method not in {entry.id for entry in entries}:
            options.insert(0, ("The retired method of this case", self._case.details.method))
        return options

    def _chosen_method(self) -> Method:
        return method_of(self.session.workspace, self._method.value)

    def _offer_runs(self) -> None:
        newest = casework_runs(self.session.workspace, self._chosen_method())[-MOST_RUNS:]
        self._run.offer([("Add the samples of a run…", ""), *((run.label, run.id) for run in reversed(newest))])
        self._run.choose("")

    def _import_run(self) -> None:
        choose_and_import_casework(self, self.session, self._chosen_method(), self.add_samples_of)

    def _add_chosen_run(self) -> None:
        if self._run.value:
            self.add_samples_of([self._run.value])

    def add_samples_of(self, run_ids: Sequence[str]) -> None:
        self._offer_runs()
        workspace = self.session.workspace
        self.session.jobs.fetch(self, free_items, workspace, run_ids, done=self._add_items, refused=self.show_refusal)

    def _add_items(self, items: list[Item]) -> None:
        try:
            self.items.add_items(items)
        except Refusal as refusal:  # of something that was typed in the table
            self.show_refusal(refusal)
            return
        self.banner.show_text("" if items else "Every sample of that run is in a case already.", "caution")

    def submit(self) -> None:
        dna_ng = self._dna.optional_number()
        details = Details(
            reference=self._reference.value,
            method=self._method.value,
            items=with_defaults(self.items.ticked_items(), self._tissue.value, dna_ng),
            customer=self._customer.value,
            notes=self._notes.value,
            level=self._level.value,
        )
        if self._case:
            self.write(edit_case, self._case.id, self._case.revision, details, done=self._done)
        else:
            self.write(open_case, details, done=self._done)
