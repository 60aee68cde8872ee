"""Where the lab stands, and its next step."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout, QLayout, QListWidget

from epiage_desktop.gui.session.places import PageId
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets.buttons import Button
from epiage_desktop.gui.widgets.layouts import STRETCH, column, row
from epiage_desktop.gui.widgets.page import Page
from epiage_desktop.gui.widgets.text import Label
from epiage_desktop.gui.widgets.theme import restyle
from epiage_desktop.gui.workspaces.commands import WorkspaceCommands
from epiage_desktop.gui.workspaces.recent import recent_workspaces
from epiage_desktop.workflows.lab.standing import NO_REFERENCE, Stage, StageStanding, lab_standing


class Step(NamedTuple):
    title: str
    button_text: str
    page: PageId


STEPS = {
    Stage.IMPORT_DONORS: Step("Import donors", "Import", PageId.IMPORT),
    Stage.VALIDATE: Step("Validate", "Validate", PageId.VALIDATE),
    Stage.APPROVE: Step("Approve", "Approve", PageId.METHODS),
    Stage.RUN_CASES: Step("Run cases", "Cases", PageId.CASES),
}


class StepRow:
    def __init__(self, session: Session, grid: QGridLayout, row_number: int, step: Step) -> None:
        self.mark = Label(look="heading", wrap=False)
        self.description = Label()
        self.button = Button(step.button_text, partial(session.go_to, step.page))
        grid.addWidget(self.mark, row_number, 0)
        grid.addWidget(Label(f"{row_number + 1}. {step.title}", "heading", wrap=False), row_number, 1)
        grid.addWidget(self.description, row_number, 2)
        grid.addWidget(self.button, row_number, 3)

    def show_standing(self, standing: StageStanding, is_next: bool) -> None:
        if standing.done:
            self.mark.setText("Done")
        elif is_next:
            self.mark.setText("Next")
        else:
            self.mark.setText("")
        self.description.setText(standing.description)
        restyle(self.button, primary=is_next)


class StartPage(Page):
    TITLE = "EpiAge Desktop"
    INTRO = "Age from DNA methylation, validated on your own donors. Everything stays on this computer."

    def __init__(self, session: Session, workspaces: WorkspaceCommands) -> None:
        super().__init__(session)
        grid = QGridLayout()
        grid.setColumnStretch(2, 1)
        grid.setHorizontalSpacing(18)
        grid.setVerticalSpacing(14)
        self.steps = {stage: StepRow(session, grid, number, STEPS[stage]) for number, stage in enumerate(STEPS)}
        self._no_reference = Label(NO_REFERENCE, "quiet")
        recent = _recent_list(workspaces)
        body = column(
            Label("Where the lab stands", "heading"),
            grid,
            self._no_reference,
            Label("Recent workspaces", "heading"),
            recent,
            grow=recent,
        )
        body.insertSpacing(0, 8)
        body.setSpacing(14)
        about_example = "Runs the whole job on a SIMULATED lab, in a practice workspace."
        tools = row(
            Button("&New workspace…", workspaces.create),
            Button("&Open workspace…", workspaces.choose_and_open),
            Button("Try the &example", workspaces.open_example, explain=about_example),
        )
        self.lay_out([tools, STRETCH], body)

    def refresh(self) -> None:
        standing = lab_standing(self.workspace)
        for stage, step in self.steps.items():
            step.show_standing(standing.stages[stage], is_next=stage is standing.next_stage)
        self._no_reference.setVisible(not standing.has_reference)
        self.banner.show_text(standing.hint)


def _recent_list(workspaces: WorkspaceCommands) -> QLayout:
    paths = recent_workspaces()
    if not paths:
        return column(Label("None yet.", "quiet"), STRETCH)
    names = QListWidget()
    names.setAccessibleName("Recent workspaces")
    names.addItems([f"{path.stem}   ({path.parent})" for path in paths])
    names.activated.connect(lambda index: workspaces.open(paths[index.row()]))
    return column(names)
