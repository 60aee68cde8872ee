"""The list of samples, the selected one's details, and the buttons that decide on it."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from epiage_desktop.domain.casework.case_file import CaseFile
from epiage_desktop.domain.quality.decision import Action
from epiage_desktop.domain.quality.quality_record import WellUse
from epiage_desktop.gui.review.content import ReviewContent, ReviewedSample, content_of_results, content_of_samples
from epiage_desktop.gui.review.figures import SampleFigures
from epiage_desktop.gui.review.forms import (
    RERUNS,
    ExclusionForm,
    RerunForm,
    WellContentsForm,
    ask_to_accept,
    ask_to_undo,
)
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets.buttons import Button, MenuButton
from epiage_desktop.gui.widgets.layouts import STRETCH, column, one_above_other, row, side_by_side, tabs
from epiage_desktop.gui.widgets.table import NO_ROW, TableView
from epiage_desktop.gui.widgets.table_model import NO_TABLE
from epiage_desktop.reports.casework.case import results_table
from epiage_desktop.reports.layout.document import Table
from epiage_desktop.reports.quality.tables import controls_table, decisions_table, findings_table, wells_table
from epiage_desktop.workflows.review.sample_list import SampleList


class ReviewPanel(QWidget):
    def __init__(self, session: Session, *, with_estimates: bool) -> None:
        super().__init__()
        self._session = session
        self._content = ReviewContent()
        self._editable = True
        self._sample_wells: list[WellUse] = []  # the rows of the table of wells
        self.samples = TableView("Samples", searchable=True)
        self.findings = TableView("Findings")
        self.findings.wrap_text()
        self.wells = TableView("Wells")
        self.controls = TableView("Controls")
        self.decisions = TableView("Decisions")
        self._figures = SampleFigures(session, with_estimates=with_estimates)
        self._make_buttons()
        details = tabs(
            {"Findings": self.findings, "Wells": self.wells, "Controls": self.controls, "Decisions": self.decisions}
        )
        buttons = row(self._accept, self._exclude, self._rerun, self._well_holds, self._undo, STRETCH)
        evidence = side_by_side(details, self._figures.tabs, shares=(6, 5))
        self.setLayout(column(one_above_other(self.samples, column(buttons, evidence, grow=evidence), shares=(2, 3))))
        self.samples.selected.connect(self._show_current_sample)
        details.currentChanged.connect(self._enable_buttons)
        for table in (self.wells, self.controls, self.decisions):
            table.selected.connect(self._enable_buttons)

    def _make_buttons(self) -> None:
        self._accept = Button(
            "&Accept…", self._ask_to_accept, explain="Lifts the review of this sample, with a reason."
        )
        self._exclude = Button("E&xclude…", self._ask_to_exclude, explain="Leaves the wells selected under Wells out.")
        reruns = {f"{wording.title}…": partial(self._ask_about_rerun, action) for action, wording in RERUNS.items()}
        self._rerun = MenuButton("&Re-run", reruns)
        self._well_holds = Button(
            "Well &holds…", self._ask_what_wells_hold, explain="Says that a well is a control, or that it is not."
        )
        self._undo = Button("&Undo…", self._ask_to_undo, explain="Undoes the decision selected under Decisions.")

    # Showing

    def show_samples(self, samples: SampleList) -> None:
        self._show_content(content_of_samples(samples.sample_set), samples.table)

    def show_results(self, file: CaseFile, editable: bool = True) -> None:
        self._editable = editable
        table = results_table(file)
        self._show_content(content_of_results(file), table)
        for number, heading in enumerate(table.columns):
            # The bounds as numbers are for the workbook; the interval's column says the same in words.
            is_workbook_number = not heading.printed and heading.decimals is not None
            self.samples.view.setColumnHidden(number, is_workbook_number)

    @property
    def current(self) -> ReviewedSample | None:
        if self.samples.current_row == NO_ROW:
            return None
        return self._content.samples[self.samples.current_row]

    def _show_content(self, content: ReviewContent, table: Table) -> None:
        name_before = self.current.sample.name if self.current else None
        self._content = content
        self.samples.show_table(replace(table, note=""))
        self.controls.show_table(controls_table(content.quality) if content.quality else NO_TABLE)
        self.decisions.show_table(decisions_table(content.decisions))
        self.samples.select(self._row_to_select(name_before))
        if self.current is None:  # no signal came, and the details are those of the sample before
            self._show_current_sample()

    def _row_to_select(self, name_before: str | None) -> int:
        """The sample that was selected, or else the first that needs a look."""
        for number, reviewed in enumerate(self._content.samples):
            if reviewed.sample.name == name_before:
                return number
        for number, reviewed in enumerate(self._content.samples):
            if any(finding.status != "ok" for finding in reviewed.findings):
                return number
        return 0

    def _show_current_sample(self) -> None:
        current = self.current
        content = self._content
        self._sample_wells = content.wells_of(current.sample) if current else []
        self.findings.show_table(findings_table(current.findings) if current else NO_TABLE)
        if content.quality:
            self.wells.show_table(wells_table(content.quality, self._sample_wells, content.sites))
        else:
            self.wells.show_table(NO_TABLE)
        self._figures.clear()
        if current:
            self._figures.draw(content, current, self._sample_wells)
        self._enable_buttons()

    # Deciding

    def _chosen_wells(self) -> list[WellUse]:
        """The selected controls', where controls are on show; else the selected wells, or all of the sample's."""
        if self.controls.isVisible():
            return self._content.wells_of_controls(self.controls.selected_rows)
        if self.wells.isVisible() and self.wells.selected_rows:
            return [self._sample_wells[number] for number in self.wells.selected_rows]
        return self._sample_wells

    def _enable_buttons(self) -> None:
        findings = self.current.findings if self.current else ()
        wells = self._chosen_wells()
        run_ids = {use.id.plate for use in self._sample_wells}
        possible = {
            self._accept: any(finding.status == "review" for finding in findings),
            self._exclude: bool(wells) and not any(use.is_control for use in wells),
            self._rerun: len(run_ids) > 1,
            self._well_holds: bool(wells),
            self._undo: self.decisions.isVisible() and self.decisions.current_row != NO_ROW,
        }
        for button, is_possible in possible.items():
            button.setEnabled(is_possible and self._editable)

    def _ask_to_accept(self) -> None:
        if current := self.current:
            ask_to_accept(self, self._session, current.sample, current.findings, current.evidence)

    def _ask_to_exclude(self) -> None:
        selected = self._chosen_wells() if self.wells.isVisible() else []
        ExclusionForm(self, self._session, self._sample_wells, selected, self._content.sites).ask()

    def _ask_about_rerun(self, action: Action) -> None:
        content = self._content
        if content.quality:
            wells_by_sample = [
                content.wells_of(content.samples[number].sample) for number in self.samples.selected_rows
            ]
            RerunForm(self, self._session, action, wells_by_sample, content.quality.plates).ask()

    def _ask_what_wells_hold(self) -> None:
        WellContentsForm(self, self._session, self._chosen_wells()).ask()

    def _ask_to_undo(self) -> None:
        ask_to_undo(self, self._session, self._content.decisions[self.decisions.current_row])
