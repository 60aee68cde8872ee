"""Samples with their findings, wells and controls, and the analyst's decisions on them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from epiage_desktop.domain.casework.case_file import CaseFile
from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.domain.quality.decision import Action, Decision
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.domain.quality.quality_record import QualityRecord, WellUse
from epiage_desktop.domain.quality.sample import Sample, SampleSet
from epiage_desktop.figures import quality as plots
from epiage_desktop.figures.results import intervals
from epiage_desktop.gui.dialogs import decisions as ask
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets.basic import button, column, menu_button, row, split, tabs
from epiage_desktop.gui.widgets.figure import FigureView
from epiage_desktop.gui.widgets.table import TableView
from epiage_desktop.reports.casework.case import results_table
from epiage_desktop.reports.layout.document import Table
from epiage_desktop.reports.quality import tables


class Row(NamedTuple):
    sample: Sample
    findings: Sequence[Finding]
    evidence: str


class Review(QWidget):
    def __init__(self, session: Session, *, results: bool) -> None:
        super().__init__()
        self.session = session
        self.rows: list[Row] = []
        self.file: CaseFile | None = None
        self.quality: QualityRecord | None = None
        self.sites: Sequence[str] = ()
        self.decided: Sequence[Decision] = ()
        self.uses: list[WellUse] = []  # those in the table of wells
        self.simulated, self.editable = False, True
        self.samples = TableView("Samples", filtered=True)
        self.findings, self.wells = TableView("Findings"), TableView("Wells")
        self.controls, self.decisions = TableView("Controls"), TableView("Decisions")
        self.findings.wrap()
        self.interval, self.replicates, self.map = (
            FigureView(session, name, "Select a sample.") for name in ("Estimate", "Replicates", "Plate map")
        )
        self.accept = button("&Accept…", self._accept, explain="Lifts the review of this sample, with a reason.")
        self.exclude = button("E&xclude…", self._exclude, explain="Leaves the wells selected under Wells out.")
        self.rerun = menu_button(
            "&Re-run", [(text, partial(self._rerun, action)) for action, text in ask.RERUNS.items()]
        )
        self.role = button("Well &holds…", self._role, explain="Says that a well is a control, or that it is not.")
        self.undo = button("&Undo…", self._undo, explain="Undoes the decision selected under Decisions.")
        self.details = tabs(
            ("Findings", self.findings),
            ("Wells", self.wells),
            ("Controls", self.controls),
            ("Decisions", self.decisions),
        )
        figures = tabs(
            *[("Estimate", self.interval)] * results, ("Plate map", self.map), ("Replicates", self.replicates)
        )
        tools = row(self.accept, self.exclude, self.rerun, self.role, self.undo, None)
        lower = column(tools, parts := split(self.details, figures, shares=(6, 5)), grow=parts)
        self.setLayout(column(split(self.samples, lower, shares=(2, 3), vertical=True)))
        self.samples.selected.connect(self._show_sample)
        self.details.currentChanged.connect(self._enable)
        for table in (self.wells, self.controls, self.decisions):
            table.selected.connect(self._enable)

    def show_samples(self, found: SampleSet, table: Table) -> None:
        self.simulated, self.sites, self.quality = found.simulated, found.sites, found.quality
        self.decided = found.quality.decisions if found.quality else ()
        self._show([Row(sample, sample.findings, "") for sample in found.samples], table)

    def show_results(self, file: CaseFile, editable: bool = True) -> None:
        self.file, self.quality, self.editable = file, file.quality, editable
        self.simulated, self.sites = SIMULATED in file.stamps, file.basis.method.assay.site_names
        self.decided = file.quality.decisions if file.quality else file.basis.decisions
        self._show(
            [Row(each.sample, each.estimate.findings, each.evidence) for each in file.results], results_table(file)
        )

    @property
    def current(self) -> Row | None:
        return self.rows[self.samples.current] if self.samples.current >= 0 else None

    def _show(self, rows: list[Row], table: Table) -> None:
        earlier, self.rows = self.current and self.current.sample.name, rows
        self.samples.show_table(replace(table, note=""))
        for at, heading in enumerate(table.columns):
            self.samples.view.setColumnHidden(at, heading.title in ("Lower", "Upper"))  # the interval says it in words
        self.controls.show_table(tables.controls_table(self.quality) if self.quality else Table("", (), ()))
        self.decisions.show_table(tables.decisions_table(self.decided))
        same = (at for at, each in enumerate(rows) if each.sample.name == earlier)
        doubtful = (at for at, each in enumerate(rows) if any(finding.status != "ok" for finding in each.findings))
        self.samples.select(next(same, next(doubtful, 0)))
        if self.current is None:
            self._show_sample()

    def _uses_of(self, name: str) -> list[WellUse]:
        return [
            use for use in (self.quality.wells if self.quality else ()) if use.sample == name and not use.is_control
        ]

    def _show_sample(self) -> None:
        current = self.current
        self.uses = self._uses_of(current.sample.name) if current else []
        self.findings.show_table(tables.findings_table(current.findings) if current else Table("", (), ()))
        self.wells.show_table(
            tables.wells_table(self.quality, self.uses, self.sites) if self.quality else Table("", (), ())
        )
        for figure in (self.interval, self.replicates, self.map):
            figure.clear()
        if current and self.file:
            method, estimate = self.file.basis.method, self.file.results[self.samples.current].estimate
            self.interval.draw(intervals, [estimate], method.youngest, method.oldest, self.simulated)
        if current and self.quality and self.uses:
            self.replicates.draw(plots.replicates, current.sample, self.sites, self.simulated)
            check = next(check for check in self.quality.plates if check.plate == self.uses[-1].id.plate)
            own = {use.id for use in self.uses}
            wells = [
                (u.well.place, u.state, u.id in own)
                for u in self.quality.wells
                if u.id.plate == check.plate and u.well.place
            ]
            self.map.draw(plots.plate_map, check.file, wells, self.simulated)
        self._enable()

    def _chosen_wells(self) -> list[WellUse]:
        """The selected control's, where controls are on show; else the selected wells, or all of the sample's."""
        if not (self.quality and self.controls.isVisible()):
            return [self.uses[at] for at in self.wells.selection if self.wells.isVisible()] or self.uses
        results = [(check.plate, each) for check in self.quality.plates for each in check.controls]
        chosen = {(results[at][0], place) for at in self.controls.selection for place in results[at][1].places}
        return [use for use in self.quality.wells if (use.id.plate, use.well.where) in chosen]

    def _enable(self) -> None:
        current, wells = self.current, self._chosen_wells()
        states = {
            self.accept: current and any(finding.status == "review" for finding in current.findings),
            self.exclude: wells and not any(use.is_control for use in wells),
            self.rerun: len({use.id.plate for use in self.uses}) > 1,
            self.role: wells,
            self.undo: self.decisions.isVisible() and self.decisions.current >= 0,
        }
        for tool, possible in states.items():
            tool.setEnabled(bool(possible) and self.editable)

    def _accept(self) -> None:
        if current := self.current:
            ask.accept_findings(self, self.session, *current)

    def _exclude(self) -> None:
        ask.exclude_wells(
            self, self.session, self.uses, self._chosen_wells() if self.wells.isVisible() else [], self.sites
        )

    def _rerun(self, action: Action) -> None:
        samples = [self._uses_of(self.rows[at].sample.name) for at in self.samples.selection]
        if self.quality:
            ask.treat_rerun(self, self.session, action, samples, self.quality.plates)

    def _role(self) -> None:
        ask.say_what_wells_hold(self, self.session, self._chosen_wells())

    def _undo(self) -> None:
        ask.undo_decision(self, self.session, self.decided[self.decisions.current])
