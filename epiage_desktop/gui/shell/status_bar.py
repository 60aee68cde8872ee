"""The status bar: the last thing done, the work in hand, and where the workspace is saved."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QStatusBar

from epiage_desktop.gui.session.jobs import UNKNOWN_SHARE
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets.buttons import Button
from epiage_desktop.gui.widgets.layouts import panel, row
from epiage_desktop.gui.widgets.text import Label
from epiage_desktop.storage.workspace import Workspace

STATUS_MS = 20_000  # how long a line stays
PROGRESS_STEPS = 1000
LONGEST_ACTIVITY = 70  # characters; more would widen the window


class StatusBar(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._activity = Label(wrap=False)
        self._where_saved = Label(look="quiet", wrap=False)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Progress")
        self.progress.setMaximumWidth(220)
        cancel = Button("Cancel", session.jobs.cancel, explain="Stops the work in hand. Nothing is changed. (Esc)")
        cancel.setStyleSheet("padding: 1px 12px")
        cancel.setShortcut(Qt.Key.Key_Escape)
        self._work_in_hand = panel(row(self._activity, self.progress, cancel))
        self.addPermanentWidget(self._work_in_hand)
        self.addPermanentWidget(self._where_saved)
        session.jobs.busy_changed.connect(self._work_in_hand.setVisible)
        session.jobs.progressed.connect(self._show_progress)
        session.status_shown.connect(self._show_status)

    def reserve_height(self) -> None:
        """So that the page does not jump when work starts. Call it once the bar is in its window, and so is styled."""
        self.setMinimumHeight(self._work_in_hand.sizeHint().height() + 6)
        self._work_in_hand.hide()

    def show_where_saved(self, workspace: Workspace) -> None:
        if workspace.path:
            self._where_saved.setText(f"Saved as you go in {workspace.name}")
        else:
            self._where_saved.setText("Not saved in a file yet")

    def _show_status(self, text: str) -> None:
        self.showMessage(text, STATUS_MS)

    def _show_progress(self, share: float, doing: str) -> None:
        self._activity.setText(f"{doing[:LONGEST_ACTIVITY]}…")
        self.progress.setRange(0, 0 if share == UNKNOWN_SHARE else PROGRESS_STEPS)  # no range makes a moving bar
        self.progress.setValue(int(PROGRESS_STEPS * share))
