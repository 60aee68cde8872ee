"""Where the lab stands, and its next step."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QListWidget

from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets.basic import button, column, label, row
from epiage_desktop.gui.widgets.page import Page
from epiage_desktop.gui.workspaces import Workspaces, recent
from epiage_desktop.workflows.lab.standing import NO_REFERENCE, STEPS, standing


class StartPage(Page):
    TITLE = "EpiAge Desktop"
    INTRO = "Age from DNA methylation, validated on your own donors. Everything stays on this computer."

    def __init__(self, session: Session, workspaces: Workspaces) -> None:
        super().__init__(session)
        grid = QGridLayout()
        grid.setColumnStretch(2, 1)
        grid.setHorizontalSpacing(18)
        grid.setVerticalSpacing(14)
        self.steps = []
        for at, (title, page, action) in enumerate(STEPS):
            mark, state = label(look="heading", wrap=False), label()
            go = button(action, partial(session.go, page))
            for place, widget in enumerate((mark, label(f"{at + 1}. {title}", "heading", wrap=False), state, go)):
                grid.addWidget(widget, at, place)
            self.steps.append((mark, state, go))
        self.reference = label(NO_REFERENCE, "quiet")
        paths = recent()
        lately = QListWidget()
        lately.setAccessibleName("Recent workspaces")
        lately.addItems([f"{path.stem}   ({path.parent})" for path in paths])
        lately.activated.connect(lambda index: workspaces.open(paths[index.row()]))
        body = column(label("Where the lab stands", "heading"), grid, self.reference)
        body.insertSpacing(0, 8)
        body.setSpacing(14)
        body.addWidget(label("Recent workspaces", "heading"))
        body.addLayout(column(lately) if paths else column(label("None yet.", "quiet"), None), 1)
        example = button(
            "Try the &example",
            workspaces.example,
            explain="Runs the whole job on a SIMULATED lab, in a practice workspace.",
        )
        tools = row(button("&New workspace…", workspaces.new), button("&Open workspace…", workspaces.open), example)
        self.build([tools, None], body)

    def refresh(self) -> None:
        now = standing(self.workspace)
        for at, ((mark, state, go), (done, text)) in enumerate(zip(self.steps, now.steps, strict=True)):
            mark.setText("Done" if done else "Next" if at == now.next else "")
            state.setText(text)
            go.setProperty("primary", at == now.next)
            go.style().polish(go)
        self.reference.setVisible(not now.has_reference)
        self.banner.say(now.hint)
