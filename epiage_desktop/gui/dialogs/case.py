"""The form in which a case is opened or edited."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from epiage_desktop.domain.casework.case import Case, Details, Item
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.method.method import LEVELS
from epiage_desktop.gui.dialogs.casework import import_casework, method_options
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets.basic import Choice, button, label, row, typed, typed_number
from epiage_desktop.gui.widgets.entries import Entries
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.reports.casework.case import SOURCES
from epiage_desktop.workflows.casework import cases
from epiage_desktop.workflows.casework.estimates import casework_runs
from epiage_desktop.workflows.casework.items import free_items, merge_items
from epiage_desktop.workflows.methods.methods import method_of

TITLES = ("Sample", "Description", "Tissue", "DNA, ng", "Source", "Collected", "Received")
TICKED, UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class CaseDialog(Form):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        done: Callable[[str], object],
        case: Case | None = None,
        method: str = "",
        run_ids: Sequence[str] = (),
    ) -> None:
        super().__init__(
            parent, session, "Edit the case" if case else "New case", confirm="Save" if case else "Open the case"
        )
        self.case, self._done = case, done
        details = case.details if case else Details("", method)
        self.reference = self.fields.field("Reference", details.reference)
        self.customer = self.fields.field("Customer", details.customer, "Name and contact details")
        options = method_options(session.workspace)
        if case and all(id != details.method for _, id in options):
            options.insert(0, ("The retired method of this case", details.method))
        self.method = self.fields.add(Choice("Method", options, details.method))
        self.level = self.fields.add(Choice("Interval", [(f"{n}%", n) for n in LEVELS], details.level))
        self.tissue = self.fields.field("Tissue", hint="For every ticked item that has none of its own, such as blood")
        self.dna = self.fields.field("DNA input", hint="The same, in ng per PCR. Left unknown, the item goes to review")
        self.notes = QPlainTextEdit(details.notes, tabChangesFocus=True, placeholderText="Printed in the report")
        self.notes.setAccessibleName("Notes")
        self.notes.setMaximumHeight(54)
        self.fields.add(self.notes)
        self.items: list[Item] = []
        self.table = Entries("Items", TITLES, grows=False)
        self.table.offer("Source", list(SOURCES.values()))
        self.run = Choice("Add the samples of a run")
        self.run.activated.connect(lambda: self.add_runs([self.run.value] if self.run.value else []))
        self.method.currentIndexChanged.connect(self._offer_runs)
        self.body.addLayout(
            row(button("Tick &all", self._tick_all), self.run, button("Import a run…", self._import), None)
        )
        self.body.addWidget(self.table, 1)
        self.body.addWidget(
            label("Tick this case's samples. Click a cell to change it; dates are year-month-day.", "quiet")
        )
        self._fill(details.items, {item.sample for item in details.items})
        self.add_runs(run_ids)
        self.ask(self._save, (920, 620))

    def _offer_runs(self) -> None:
        workspace = self.session.workspace
        found = casework_runs(workspace, method_of(workspace, self.method.value))
        self.run.offer([("Add the samples of a run…", ""), *((run.label, run.id) for run in found[:-201:-1])])
        self.run.choose("")

    def _import(self) -> None:
        import_casework(self, self.session, method_of(self.session.workspace, self.method.value), (), self.add_runs)

    def add_runs(self, ids: Sequence[str]) -> None:
        self._offer_runs()
        if ids:
            self.session.jobs.fetch(self, free_items, self.session.workspace, ids, done=self._add, failed=self.refuse)

    def _add(self, free: list[Item]) -> None:
        try:
            present = self._entered()
        except Refusal as refusal:
            self.refuse(refusal)
            return
        ticked = {item.sample for item, is_ticked in present if is_ticked}
        items = merge_items((*(item for item, _ in present), *free))
        self._fill(items, ticked if len(items) > 1 else {item.sample for item in items})
        self.banner.say("" if free else "Every sample of that run is in a case already.", "caution")

    def _fill(self, items: Sequence[Item], ticked: set[str]) -> None:
        self.items = list(items)
        rows = (
            (i.sample, i.description, i.tissue, typed(i.dna_ng), SOURCES[i.single_source], i.collected, i.received)
            for i in items
        )
        self.table.fill(rows, named=True)
        for at, item in enumerate(items):
            self.table.cell(at, 0).setCheckState(TICKED if item.sample in ticked else UNTICKED)

    def _tick_all(self) -> None:
        for at in range(len(self.items)):
            self.table.cell(at, 0).setCheckState(TICKED)

    def _entered(self) -> list[tuple[Item, bool]]:
        entered = []
        for at, (item, (_, description, tissue, dna, source, collected, received)) in enumerate(
            zip(self.items, self.table.rows, strict=True)
        ):
            amount = typed_number(dna, f"The DNA input of “{item.sample}”") if dna else None
            single = next(value for value, text in SOURCES.items() if text == source)
            new = Item(item.sample, description, tissue, amount, single, collected, received, item.wells)
            entered.append((new, self.table.cell(at, 0).checkState() == TICKED))
        return entered

    def _save(self) -> None:
        dna = self.dna.optional_number()
        ticked, tissue = [item for item, is_ticked in self._entered() if is_ticked], self.tissue.value
        items = tuple(
            replace(i, tissue=i.tissue or tissue, dna_ng=dna if i.dna_ng is None else i.dna_ng) for i in ticked
        )
        unused = (tissue and all(i.tissue != tissue for i in items)) or (
            dna is not None and all(i.dna_ng != dna for i in items)
        )
        if items and unused:
            raise Refusal(
                "Every item has its own tissue or DNA input. Change it in the table, and clear the field above."
            )
        notes = self.notes.toPlainText().strip()
        details = Details(self.reference.value, self.method.value, items, self.customer.value, notes, self.level.value)
        if self.case:
            self.write(cases.edit_case, self.case.id, self.case.revision, details, done=self._done)
        else:
            self.write(cases.open_case, details, done=self._done)
