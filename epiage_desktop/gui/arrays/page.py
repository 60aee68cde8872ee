"""Array files under every clock, their evaluation, and the way to a lab method."""

from functools import partial
from pathlib import Path

from epiage_desktop.domain.arrays.array import ArrayRun
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.common.stamps import NOT_VALIDATED, SIMULATED
from epiage_desktop.domain.measurement.platform import Platform
from epiage_desktop.domain.method.approval import MethodEntry
from epiage_desktop.domain.method.validation import Validation
from epiage_desktop.figures import clocks as figures
from epiage_desktop.gui.arrays.clocks import ask_to_import_clock, ask_to_remove_clock
from epiage_desktop.gui.arrays.exhibits import array_exhibits, sample_table
from epiage_desktop.gui.arrays.importing import ARRAY_KINDS, import_arrays
from epiage_desktop.gui.session.places import PageId, ShowMethod
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.buttons import Button, MenuButton, set_enabled
from epiage_desktop.gui.widgets.figure import FigureView
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.gallery import Gallery
from epiage_desktop.gui.widgets.inputs import LEAST_DNA_NG, Choice, Field, plain_options
from epiage_desktop.gui.widgets.layouts import STRETCH, Content, column, one_above_other, row, side_by_side, tabs
from epiage_desktop.gui.widgets.page import Page
from epiage_desktop.gui.widgets.report_preview import make_and_preview
from epiage_desktop.gui.widgets.runs import RunChoice
from epiage_desktop.gui.widgets.table import NO_ROW, TableView
from epiage_desktop.workflows.arrays.stored import (
    ScoredArrays,
    StoredArrays,
    array_runs,
    calibrate_on_stored,
    score_and_evaluate,
    stored_arrays_report,
)
from epiage_desktop.workflows.methods.methods import save_draft

EMPTY = (
    "Drop methylation array files here: beta matrices, GenomeStudio reports or GEO series matrices, from 27K to EPICv2."
    " With a sheet of known ages, the clocks are evaluated, and one can become a lab method."
)
NO_GROUPS = ("No groups", "")
MOST_NOTES_IN_BANNER = 3  # the report has them all


class ArraysPage(Page):
    TITLE = "Arrays"
    INTRO = "Raw ages from published clocks. For casework, calibrate a clock on your own donors."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._scored: ArrayRun | None = None
        self._known_ages: Path | None = None
        self._runs = RunChoice()
        self._group_by = Choice("Group by", [NO_GROUPS])
        self._tissue = Field("Tissue", hint="Tissue, if not in the file")
        self._tissue.setMinimumWidth(200)
        self.ages = TableView("Ages", searchable=True)
        self.sample_results = TableView("The sample's results")
        self.sample_results.wrap_text()
        self._sample_figure = FigureView(session, "The clocks side by side", "Select a sample.")
        self.gallery = Gallery(session, "Evaluation")
        tools = column(self._make_buttons(), row(self._runs, self._group_by, self._tissue, STRETCH))
        ages_tab = one_above_other(self.ages, side_by_side(self.sample_results, self._sample_figure))
        self.lay_out([tools], tabs({"Ages": ages_tab, "Quality and evaluation": self.gallery}))
        self._runs.currentIndexChanged.connect(self._show_other_runs)
        self._group_by.currentIndexChanged.connect(self.refresh)
        self._tissue.editingFinished.connect(self.refresh)
        self.ages.selected.connect(self._show_sample)

    def _make_buttons(self) -> Content:
        add = Button("&Add files…", self._choose_files, primary=True)
        self._choose_ages = Button(
            "&Known ages…", self._ask_for_known_ages, explain="A sheet with the columns sample and age."
        )
        self._report = Button("&Report…", self._preview_report)
        self._calibrate = Button(
            "&Calibrate…", self._ask_to_calibrate, explain="Validates a clock on the known ages, as a lab method."
        )
        clock_commands = {
            "Import…": partial(ask_to_import_clock, self, self.session),
            "Remove…": partial(ask_to_remove_clock, self, self.session),
        }
        own_clocks = MenuButton("Your own c&locks", clock_commands)
        return row(add, self._choose_ages, self._report, self._calibrate, STRETCH, own_clocks)

    @property
    def _chosen_arrays(self) -> StoredArrays:
        return StoredArrays(self._runs.value, self._known_ages, self._tissue.value)

    # Choosing

    def receive_files(self, paths: list[Path], platform: Platform) -> bool:
        import_arrays(self, self.session, paths, self._show_imported)
        return True

    def _choose_files(self) -> None:
        if paths := files.open_paths(self, "Add array files", ARRAY_KINDS):
            import_arrays(self, self.session, paths, self._show_imported)

    def _show_imported(self, run_ids: list[str]) -> None:
        self._runs.note_import(run_ids)
        self._show_other_runs()

    def _show_other_runs(self) -> None:
        self._known_ages = None  # they were those of other samples
        self.refresh()

    def _ask_for_known_ages(self) -> None:
        self._known_ages = files.open_path(self, "Choose the sheet of known ages")
        self.refresh()

    # Showing

    def refresh(self) -> None:
        self._runs.offer_runs(array_runs(self.workspace))
        self._choose_ages.setEnabled(bool(self._runs.value))
        set_enabled(False, self._report, self._calibrate, self._group_by)
        if self._runs.value:
            self.fetch(score_and_evaluate, self._chosen_arrays, self._group_by.value, done=self._show_scored)
        else:
            self.show_empty(EMPTY)

    def _show_scored(self, scored: ScoredArrays) -> None:
        run = scored.run
        self._scored = run
        self.show_body()
        self._group_by.offer([NO_GROUPS, *((f"By {name}", name) for name in run.groupings)])
        self._group_by.setEnabled(bool(run.groupings))
        self._report.setEnabled(True)
        self._calibrate.setEnabled(bool(run.evaluated))
        self.banner.show_text(_caution(run), "caution")
        self.ages.show_table(scored.ages)
        self.ages.select(0)
        self.gallery.offer(array_exhibits(scored, self._group_by.value))

    def _show_sample(self, number: int) -> None:
        self._sample_figure.clear()
        run = self._scored
        if run and number != NO_ROW:
            self.sample_results.show_table(sample_table(run, number))
            self._sample_figure.draw(figures.side_by_side, [run.samples[number]], run.simulated)

    def _preview_report(self) -> None:
        group_by = self._group_by.value
        make_and_preview(self, self.session, "Array report", stored_arrays_report, self._chosen_arrays, group_by)

    # Calibrating

    def _ask_to_calibrate(self) -> None:
        if not self._scored:
            return
        intro = "The clock is calibrated on the samples of known age, and gets an honest error and intervals."
        form = Form(self, self.session, "Calibrate a clock", intro, confirm="Calibrate")
        clock_name = form.fields.add(Choice("Clock", plain_options(clock.name for clock in self._scored.clocks)))
        hint = "In ng, as the donors had. Without it, casework goes to review"
        least_dna = form.fields.add_field("Least DNA input", hint=hint)

        def submit() -> None:
            dna_ng = least_dna.optional_number(least=LEAST_DNA_NG)
            self.run("Calibrating", calibrate_on_stored, self._chosen_arrays, clock_name.value, dna_ng, done=self._save)
            form.accept()

        form.ask(submit)

    def _save(self, validation: Validation) -> None:
        self.write(save_draft, validation, done=self._go_to_validation)

    def _go_to_validation(self, entry: MethodEntry) -> None:
        self.session.go_to(PageId.VALIDATE, ShowMethod(entry.id))


def _caution(run: ArrayRun) -> str:
    sentences = [f"{NOT_VALIDATED}: raw ages, with no interval.", *map(sentence, run.notes[:MOST_NOTES_IN_BANNER])]
    if run.simulated:
        sentences.insert(0, f"{SIMULATED}.")
    return " ".join(sentences)
