"""Array files under every clock, their evaluation, and the way to a lab method."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace

from epiage_desktop.domain.arrays.array import ArrayRun, ClockAccuracy
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.common.progress import Progress
from epiage_desktop.domain.common.stamps import NOT_VALIDATED
from epiage_desktop.domain.measurement.run import ARRAYS
from epiage_desktop.domain.method.validation import Validation
from epiage_desktop.figures import clocks as plots
from epiage_desktop.gui.dialogs.arrays import KINDS, add_clock, drop_clock, import_arrays
from epiage_desktop.gui.dialogs.preview import preview
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.basic import Choice, Field, button, column, menu_button, row, split, tabs
from epiage_desktop.gui.widgets.figure import FigureView
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.gallery import Gallery, View
from epiage_desktop.gui.widgets.page import Page
from epiage_desktop.gui.widgets.runs import RunChoice
from epiage_desktop.gui.widgets.table import TableView
from epiage_desktop.reports.arrays import array as tables
from epiage_desktop.reports.layout.document import Document, Table, columns
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.arrays import scoring as arrays
from epiage_desktop.workflows.importing.runs import runs
from epiage_desktop.workflows.methods.methods import save_draft

EMPTY = (
    "Drop methylation array files here: beta matrices, GenomeStudio reports or GEO series matrices, from 27K to EPICv2."
    " With a sheet of known ages, the clocks are evaluated, and one can become a lab method."
)
Scored = tuple[ArrayRun, list[ClockAccuracy], dict[str, Table]]


def _scored(workspace: Workspace, ids: tuple[str, ...], ages: Path | None, tissue: str, by: str) -> Scored:
    run = arrays.score_stored(workspace, ids, ages, tissue)
    made = {"ages": tables.ages_table(run), "quality": tables.quality_table(run), "results": tables.results_table(run)}
    return replace(run, extracts=()), arrays.evaluate(run, by if by in run.columns else ""), made


def _report(workspace: Workspace, ids: tuple[str, ...], ages: Path | None, tissue: str, by: str) -> Document:
    return arrays.array_report(workspace, arrays.score_stored(workspace, ids, ages, tissue), by)


def _calibrated(
    workspace: Workspace,
    ids: tuple[str, ...],
    ages: Path | None,
    tissue: str,
    clock: str,
    dna_ng: float | None,
    progress: Progress,
) -> Validation:
    return arrays.calibrate_clock(workspace, arrays.score_stored(workspace, ids, ages, tissue), clock, dna_ng, progress)


class ArraysPage(Page):
    TITLE = "Arrays"
    INTRO = "Raw ages from published clocks. For casework, calibrate a clock on your own donors."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.scored: ArrayRun | None = None
        self.ages: Path | None = None
        self.run, self.by = RunChoice(), Choice("Group by", [("No groups", "")])
        self.tissue = Field("Tissue", hint="Tissue, if not in the file")
        self.tissue.setMinimumWidth(200)
        self.table, self.notes = TableView("Ages", filtered=True), TableView("The sample's results")
        self.notes.wrap()
        self.plot, self.gallery = (
            FigureView(session, "The clocks side by side", "Select a sample."),
            Gallery(session, "Evaluation"),
        )
        self.sheet = button("&Known ages…", self._choose_ages, explain="A sheet with the columns sample and age.")
        self.report = button(
            "&Report…", lambda: preview(self, session, "Array report", _report, *self._choices, self.by.value)
        )
        self.calibrate = button(
            "&Calibrate…", self._calibrate, explain="Validates a clock on the known ages, as a lab method."
        )
        add = button(
            "&Add files…", lambda: self.dropped(files.open_paths(self, "Add array files", KINDS)), primary=True
        )
        tools = row(
            add,
            self.sheet,
            self.report,
            self.calibrate,
            None,
            menu_button(
                "Your own c&locks",
                [("Import…", lambda: add_clock(self, session)), ("Remove…", lambda: drop_clock(self, session))],
            ),
        )
        ages = split(self.table, split(self.notes, self.plot), vertical=True)
        self.build(
            [column(tools, row(self.run, self.by, self.tissue, None))],
            tabs(("Ages", ages), ("Quality and evaluation", self.gallery)),
        )
        self.run.currentIndexChanged.connect(self._other_run)
        self.by.currentIndexChanged.connect(self.refresh)
        self.tissue.editingFinished.connect(self.refresh)
        self.table.selected.connect(self._show_sample)

    @property
    def _choices(self) -> tuple[tuple[str, ...], Path | None, str]:
        return self.run.value, self.ages, self.tissue.value

    def refresh(self) -> None:
        self.run.offer_runs(runs(self.workspace, assay=ARRAYS))
        self.sheet.setEnabled(bool(self.run.value))
        for tool in (self.report, self.calibrate, self.by):
            tool.setEnabled(False)
        if self.run.value:
            self.fetch(_scored, *self._choices, self.by.value, done=self._show)
        else:
            self.show_empty(EMPTY)

    def dropped(self, paths: list[Path]) -> bool:
        import_arrays(self, self.session, paths, self._imported)
        return True

    def _imported(self, ids: list[str]) -> None:
        self.run.want(ids)
        self._other_run()

    def _other_run(self) -> None:
        self.ages = None
        self.refresh()

    def _choose_ages(self) -> None:
        self.ages = files.open_path(self, "Choose the sheet of known ages")
        self.refresh()

    def _show(self, scored: Scored) -> None:
        run, accuracies, made = scored
        self.scored, known, simulated = run, run.evaluated, run.simulated
        self.show_empty("")
        self.by.offer([("No groups", ""), *((f"By {name}", name) for name in run.groupings)])
        for tool, possible in ((self.report, True), (self.calibrate, known), (self.by, run.groupings)):
            tool.setEnabled(bool(possible))
        self.banner.say(
            " ".join(
                (
                    f"{'SIMULATED. ' * simulated}{NOT_VALIDATED}: raw ages, with no interval.",
                    *map(sentence, run.notes[:3]),
                )
            ),
            "caution",
        )
        self.table.show_table(made["ages"])
        self.table.select(0)
        evaluation: dict[str, View] = {
            "Against the known ages": tables.accuracy_table(accuracies),
            "Predicted against true": partial(plots.predicted_against_true, known, self.by.value, simulated),
            "r against median error": partial(plots.r_against_error, accuracies, simulated),
            "Error distributions": partial(plots.error_distributions, known, simulated),
        }
        others: dict[str, View] = {
            "Quality of each sample": made["quality"],
            "Every result": made["results"],
            "The clocks": tables.clocks_table(run.clocks),
            "Coefficients compared": partial(plots.coefficients, run.clocks, False),
        }
        self.gallery.offer(evaluation | others if known else others)

    def _show_sample(self, at: int) -> None:
        self.plot.clear()
        if self.scored and at >= 0:
            sample = self.scored.samples[at]
            rows = [(c.name, sample.ages[c.name].status, self.scored.notes_on(sample, c)) for c in self.scored.clocks]
            self.notes.show_table(Table("", columns("Clock", "Status", "Notes"), rows))
            self.plot.draw(plots.side_by_side, [sample], self.scored.simulated)

    def _calibrate(self) -> None:
        intro = "The clock is calibrated on the samples of known age, and gets an honest error and intervals."
        form = Form(self, self.session, "Calibrate a clock", intro, "Calibrate")
        clock = form.fields.add(
            Choice("Clock", ((each.name, each.name) for each in (self.scored.clocks if self.scored else ())))
        )
        dna = form.fields.field("Least DNA input", hint="In ng, as the donors had. Without it, casework goes to review")

        def save(validation: Validation) -> None:
            self.session.jobs.write(
                self, save_draft, self.workspace, validation, done=lambda entry: self.session.go("Validate", entry.id)
            )

        def submit() -> None:
            arguments = (self.workspace, *self._choices, clock.value, dna.optional_number(0.001))
            self.session.jobs.run(self, "Calibrating", _calibrated, *arguments, done=save)
            form.accept()

        form.ask(submit)
