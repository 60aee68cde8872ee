"""What has been imported, and its quality."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QApplication

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.common.wording import date_and_time, listed
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.donor import DonorSheet
from epiage_desktop.domain.measurement.plate import Use
from epiage_desktop.domain.measurement.run import RunEntry
from epiage_desktop.domain.quality.finding import SEVERITY
from epiage_desktop.domain.quality.sample import SampleSet
from epiage_desktop.gui.dialogs.imports import USES, ImportDialog
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.basic import Choice, button, column, label, row, tabs
from epiage_desktop.gui.widgets.login import ask_reason
from epiage_desktop.gui.widgets.page import Page
from epiage_desktop.gui.widgets.review import Review
from epiage_desktop.gui.widgets.table import TableView
from epiage_desktop.reports.layout.document import Table, columns
from epiage_desktop.reports.quality.tables import samples_table
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.importing.assays import assay_named, assays
from epiage_desktop.workflows.importing.donors import stored_ages, withdraw_ages
from epiage_desktop.workflows.importing.plates import withdraw_plate
from epiage_desktop.workflows.importing.runs import runs
from epiage_desktop.workflows.importing.sources import File
from epiage_desktop.workflows.lab.standing import NO_REFERENCE
from epiage_desktop.workflows.review.samples import imported_samples

EMPTY: dict[Use, str] = {
    "donors": "Drop your donors' PyroMark exports or tables here, together with the sheet of their ages.",
    "reference": NO_REFERENCE,
    "casework": "Casework runs show here. Drop an export on the Cases page to open a case.",
    "standards": "Drop a run of methylation standards here, each named by its percentage, for the PCR-bias curves.",
}


def _samples(workspace: Workspace, use: Use, assay: Assay, run: str) -> tuple[SampleSet, Table]:
    found = imported_samples(workspace, use, assay, run)
    return found, samples_table(found.samples, found.sites)


class ImportPage(Page):
    TITLE = "Import"
    INTRO = "Exports and tables, their controls and their replicates. Nothing is deleted: you decide, with a reason."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.use = Choice("Show", ((name, key) for key, name in USES.items()))
        self.assay, self.run = Choice("Assay"), Choice("Run")
        self.review, self.files = Review(session, results=False), TableView("Files")
        self.held: list[RunEntry | DonorSheet] = []
        withdraw = button("&Withdraw…", self._withdraw, explain="Takes the selected file out of use.")
        tools = [button("&Import files…", self._choose, primary=True), button("&Paste a table", self._paste), None]
        body = tabs(("Samples", self.review), ("Files", column(self.files, row(withdraw, None), grow=self.files)))
        self.build([*tools, label("Show", wrap=False), self.use, self.assay, self.run], body)
        for choice in (self.use, self.assay, self.run):
            choice.currentIndexChanged.connect(self.refresh)

    def refresh(self) -> None:
        use = self.use.value
        self.assay.offer((each.name, each.name) for each in assays(self.workspace))
        found, sheets = runs(self.workspace, use, self.assay.value)[::-1], stored_ages(self.workspace, use)
        self.run.offer((run.label, run.id) for run in found)
        self.run.setVisible(use in ("casework", "standards") and bool(found))
        self.held = [*found, *sheets]
        rows = [(run.file, "results", run.wells, run.run_date, run.lot, date_and_time(run.imported)) for run in found]
        rows += [(sheet.source.name, "ages", len(sheet.donors), "", "", "") for sheet in sheets]
        self.files.show_table(Table("", columns("File", "Holds", "Rows", "Run date", "Lot", "Imported"), rows))
        self.show_empty("" if self.held else EMPTY[use])
        self.banner.say("")
        if self.held:
            self.fetch(_samples, use, assay_named(self.workspace, self.assay.value), self.run.value, done=self._show)

    def refused(self, refusal: Refusal) -> None:
        self.banner.refuse(refusal)  # the files stay on show, so that the one at fault can be withdrawn

    def _show(self, outcome: tuple[SampleSet, Table]) -> None:
        found, table = outcome
        self.review.show_samples(found, table)
        states = Counter(sample.status for sample in found.samples)
        counts = listed(f"{states[status]:,} {status}" for status in SEVERITY if states[status]) or "none"
        doubts = len(found.samples) > states["ok"]
        advice = " Only those that are ok enter a validation." * (doubts and self.use.value == "donors")
        text = f"{'SIMULATED. ' * found.simulated}Samples: {counts}.{advice} {' '.join(map(sentence, found.notes))}"
        self.banner.say(text, "caution" if doubts or found.notes else "good")

    def reveal(self, what: str) -> None:
        (self._paste if what == "paste" else self._choose)()

    def dropped(self, paths: list[Path]) -> bool:
        self._import(paths)
        return True

    def _choose(self) -> None:
        self._import(files.open_paths(self, "Import files"))

    def _paste(self) -> None:
        if text := QApplication.clipboard().text():
            self._import([File("Pasted table", text.encode())])
        else:
            self.banner.say("Copy the cells in Excel first, with their headings.", "caution")

    def _import(self, given: Sequence[Path | File]) -> None:
        if given:
            ImportDialog(self, self.session, given, self.use.value, self._imported).assay.setCurrentText(
                self.assay.value
            )

    def _imported(self, ids: list[str], use: Use, assay: Assay) -> None:
        self.use.choose(use)
        self.assay.choose(assay.name)
        self.refresh()
        self.run.choose(ids[-1] if ids else None)

    def _withdraw(self) -> None:
        if self.files.current < 0:
            self.session.say("Select a file first.")
            return
        held = self.held[self.files.current]
        work, what = (withdraw_plate, held.id) if isinstance(held, RunEntry) else (withdraw_ages, held)
        intro = f"{self.files.table.rows[self.files.current][0]} goes out of use, and stays in the history."
        ask_reason(self, self.session, "Withdraw the file", intro, work, what)
