"""What every page shares: the open workspace, its jobs, and the way to another page."""

from PySide6.QtCore import QObject, QSettings, Signal

from epiage_desktop.gui.jobs import Jobs
from epiage_desktop.storage.folders import user_folder
from epiage_desktop.storage.workspace import Workspace


def settings() -> QSettings:
    """This user's window, folders and recent workspaces. Nothing here bears on a result."""
    return QSettings(str(user_folder("config") / "window.ini"), QSettings.Format.IniFormat)


class Session(QObject):
    changed = Signal()  # something was written
    replaced = Signal()  # another workspace is open
    said = Signal(str)  # a line for the status bar
    moved = Signal(str, str)  # to a page, and to something on it

    def __init__(self, parent: QObject | None = None, workspace: Workspace | None = None) -> None:
        super().__init__(parent)
        self.workspace = workspace or Workspace.in_memory()
        self.jobs = Jobs(self)
        self.jobs.wrote.connect(self.changed)

    def use(self, workspace: Workspace) -> None:
        self.close()
        self.workspace = workspace
        self.replaced.emit()

    def close(self) -> None:
        self.jobs.settle()
        self.workspace.close()

    def go(self, page: str, reveal: str = "") -> None:
        self.moved.emit(page, reveal)

    def say(self, message: str) -> None:
        self.said.emit(message)
