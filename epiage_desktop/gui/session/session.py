"""The open workspace, and the signals by which the pages and the main window hear of each other."""

from PySide6.QtCore import QObject, Signal

from epiage_desktop.gui.session.jobs import Jobs
from epiage_desktop.gui.session.places import PageId, Target
from epiage_desktop.storage.workspace import Workspace


class Session(QObject):
    workspace_changed = Signal()
    workspace_replaced = Signal()
    status_shown = Signal(str)
    page_requested = Signal(object, object)  # the page, and its target or None

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.workspace = Workspace.in_memory()
        self.jobs = Jobs(self)
        self.jobs.wrote.connect(self.workspace_changed)

    def replace_workspace(self, workspace: Workspace) -> None:
        self.close()
        self.workspace = workspace
        self.workspace_replaced.emit()

    def close(self) -> None:
        self.jobs.finish_writes_and_drop_the_rest()
        self.workspace.close()

    def go_to(self, page: PageId, target: Target | None = None) -> None:
        self.page_requested.emit(page, target)

    def show_status(self, text: str) -> None:
        """A line for the status bar."""
        self.status_shown.emit(text)

    def show_error(self, error: Exception) -> None:
        self.jobs.failed.emit(error)
