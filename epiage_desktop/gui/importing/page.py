"""What has been imported, and its quality."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QApplication

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.plate import Use
from epiage_desktop.domain.measurement.platform import Platform
from epiage_desktop.domain.quality.finding import SEVERITY
from epiage_desktop.domain.quality.sample import SampleSet
from epiage_desktop.gui.importing.dialog import EVERY_PURPOSE, USE_NAMES, ImportDialog, Imported
from epiage_desktop.gui.review.panel import ReviewPanel
from epiage_desktop.gui.session.places import Target, Task
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.buttons import Button
from epiage_desktop.gui.widgets.inputs import Choice, plain_options
from epiage_desktop.gui.widgets.layouts import STRETCH, column, row, tabs
from epiage_desktop.gui.widgets.page import Page
from epiage_desktop.gui.widgets.reason import ReasonForm
from epiage_desktop.gui.widgets.table import NO_ROW, TableView
from epiage_desktop.gui.widgets.text import Label
from epiage_desktop.workflows.importing.assays import assay_named, assays
from epiage_desktop.workflows.importing.donors import stored_ages
from epiage_desktop.workflows.importing.held_files import HeldFile, files_table, name_of, withdraw_file
from epiage_desktop.workflows.importing.runs import run_entries
from epiage_desktop.workflows.importing.sources import File
from epiage_desktop.workflows.lab.standing import NO_REFERENCE
from epiage_desktop.workflows.review.sample_list import SampleList, list_samples

EMPTY: dict[Use, str] = {
    "donors": "Drop your donors' PyroMark exports or tables here, together with the sheet of their ages.",
    "reference": NO_REFERENCE,
    "casework": "Casework runs show here. Drop an export on the Cases page to open a case.",
    "standards": "Drop a run of methylation standards here, each named by its percentage, for the PCR-bias curves.",
}
SHOWN_BY_RUN: tuple[Use, ...] = ("casework", "standards")


class ImportPage(Page):
    TITLE = "Import"
    INTRO = "Exports and tables, their controls and their replicates. Nothing is deleted: you decide, with a reason."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._held: list[HeldFile] = []  # the rows of the table of files
        self._use = Choice("Show", [(name, use) for use, name in USE_NAMES.items()])
        self._assay = Choice("Assay")
        self._run = Choice("Run")
        self.review = ReviewPanel(session, with_estimates=False)
        self.files = TableView("Files")
        withdraw = Button("&Withdraw…", self._ask_to_withdraw, explain="Takes the selected file out of use.")
        tools = [
            Button("&Import files…", self._choose_files, primary=True),
            Button("&Paste a table", self._paste_table),
            STRETCH,
            Label("Show", wrap=False),
            self._use,
            self._assay,
            self._run,
        ]
        files_tab = column(self.files, row(withdraw, STRETCH), grow=self.files)
        self.lay_out(tools, tabs({"Samples": self.review, "Files": files_tab}))
        for choice in (self._use, self._assay, self._run):
            choice.currentIndexChanged.connect(self.refresh)

    @property
    def _chosen_assay(self) -> Assay:
        return assay_named(self.workspace, self._assay.value)

    def refresh(self) -> None:
        use = self._use.value
        self._assay.offer(plain_options(assay.name for assay in assays(self.workspace)))
        newest_first = list(reversed(run_entries(self.workspace, use, self._assay.value)))
        self._run.offer((run.label, run.id) for run in newest_first)
        self._run.setVisible(use in SHOWN_BY_RUN and bool(newest_first))
        self._held = [*newest_first, *stored_ages(self.workspace, use)]
        self.files.show_table(files_table(self._held))
        self.banner.dismiss()
        if self._held:
            self.show_body()
            self.fetch(list_samples, use, self._chosen_assay, self._run.value, done=self._show_samples)
        else:
            self.show_empty(EMPTY[use])

    def show_refusal(self, refusal: Refusal) -> None:
        self.banner.show_refusal(refusal)  # the files stay on show, so that the one at fault can be withdrawn

    def _show_samples(self, samples: SampleList) -> None:
        self.review.show_samples(samples)
        self._show_summary(samples.sample_set)

    def _show_summary(self, sample_set: SampleSet) -> None:
        counts = Counter(sample.status for sample in sample_set.samples)
        all_ok = counts["ok"] == len(sample_set.samples)
        counts_in_words = listed(f"{counts[status]:,} {status}" for status in SEVERITY if counts[status])
        sentences = [f"Samples: {counts_in_words or 'none'}."]
        if sample_set.simulated:
            sentences.insert(0, f"{SIMULATED}.")
        if not all_ok and self._use.value == "donors":
            sentences.append("Only those that are ok enter a validation.")
        sentences += map(sentence, sample_set.notes)
        self.banner.show_text(" ".join(sentences), "good" if all_ok and not sample_set.notes else "caution")

    def reveal(self, target: Target) -> None:
        if target is Task.CHOOSE_FILES:
            self._choose_files()
        elif target is Task.PASTE_TABLE:
            self._paste_table()

    def receive_files(self, paths: list[Path], platform: Platform) -> bool:
        self._preview(paths)
        return True

    def _choose_files(self) -> None:
        if paths := files.open_paths(self, "Import files"):
            self._preview(paths)

    def _paste_table(self) -> None:
        if text := QApplication.clipboard().text():
            self._preview([File("Pasted table", text.encode())])
        else:
            self.banner.show_text("Copy the cells in Excel first, with their headings.", "caution")

    def _preview(self, sources: Sequence[Path | File]) -> None:
        dialog = ImportDialog(self, self.session, sources, EVERY_PURPOSE, assays(self.workspace), self._show_imported)
        dialog.start(self._use.value, self._chosen_assay)

    def _show_imported(self, imported: Imported) -> None:
        self._use.choose(imported.use)
        self._assay.choose(imported.assay.name)
        self.refresh()
        if imported.run_ids:
            self._run.choose(imported.run_ids[-1])

    def _ask_to_withdraw(self) -> None:
        if self.files.current_row == NO_ROW:
            self.session.show_status("Select a file first.")
            return
        file = self._held[self.files.current_row]
        intro = f"{name_of(file)} goes out of use, and stays in the history."
        form = ReasonForm(self, self.session, "Withdraw the file", intro, confirm="Withdraw")
        form.ask(lambda: form.write_with_reason(withdraw_file, file))
