"""Creating, opening, saving and backing up workspaces, from the menu and the start page."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QMessageBox, QWidget

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.gui.session import Session, settings
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.form import Form, tell
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.lab import backups as history

KIND = "EpiAge workspace (*.epiage)"
RECENT = 8


def recent() -> list[Path]:
    return [Path(name) for name in str(settings().value("recent", "")).splitlines()]


class Workspaces:
    def __init__(self, window: QWidget, session: Session) -> None:
        self.window, self.session = window, session
        self._kept = session.workspace.head()  # of an unsaved workspace, while it holds nothing of the analyst's

    def use(self, workspace: Workspace) -> None:
        if workspace.path:
            paths = dict.fromkeys([workspace.path, *recent()])
            settings().setValue("recent", "\n".join(list(map(str, paths))[:RECENT]))
        else:
            self._kept = workspace.head()
        self.session.use(workspace)

    def may_leave(self) -> bool:
        workspace = self.session.workspace
        if workspace.path or workspace.head() == self._kept:
            return True
        buttons = QMessageBox.StandardButton
        text = "This workspace is not in a file yet. Save it before you leave it?"
        answer = QMessageBox.question(
            self.window, "Unsaved work", text, buttons.Save | buttons.Discard | buttons.Cancel
        )
        if answer == buttons.Discard:
            self._kept = workspace.head()
        return answer == buttons.Discard or (answer == buttons.Save and self.save_as())

    def _new_path(self, title: str, name: str) -> Path | None:
        path = files.save_path(self.window, title, name, KIND)
        if path and path.exists():
            tell(self.window, title, f"{path.name} exists, and EpiAge never replaces a workspace. Choose another name.")
            return None
        return path

    def new(self) -> None:
        intro = "A workspace is one file that holds your lab's donors, methods and cases. Each step is saved as you go."
        form = Form(self.window, self.session, "New workspace", intro, "Choose where…")
        practice = form.fields.add(QCheckBox("For practice: everything in it is stamped SIMULATED"))
        shared = form.fields.add(QCheckBox("In a shared folder: colleagues with their own logins may open it"))

        def create() -> None:
            if self.may_leave() and (path := self._new_path("New workspace", "Lab.epiage")):
                workspace = Workspace.create(path, practice=practice.isChecked(), shared=shared.isChecked())
                form.accept()
                self.use(workspace)

        form.ask(create)

    def open(self, path: Path | None = None) -> None:
        if (path := path or files.open_path(self.window, "Open a workspace", KIND)) and self.may_leave():
            self.session.jobs.write(self.window, history.open_workspace, path, done=self.use)

    def save_as(self) -> bool:
        if workspace_path := self.session.workspace.path:
            self.session.say(f"Every step is already saved in {workspace_path}")
            return True
        if not (path := self._new_path("Save the workspace", "Lab.epiage")):
            return False
        try:
            self.session.workspace.copy_to(path)
            self.use(Workspace.open(path))
        except Refusal as refusal:
            self.session.jobs.failed.emit(refusal)
            return False
        return True

    def example(self) -> None:
        from epiage_desktop.example.demo import demo_image

        if self.may_leave() and not self.session.jobs.busy:
            self.session.jobs.run(
                self.window, "Running the example", demo_image, done=lambda image: self.use(Workspace.from_image(image))
            )

    def back_up(self) -> None:
        self.session.jobs.write(
            self.window,
            history.back_up,
            self.session.workspace,
            done=lambda path: self.session.say(f"Backed up to {path}"),
        )

    def restore(self) -> None:
        if (backup := files.open_path(self.window, "Restore a backup", KIND)) and self.may_leave():
            current = self.session.workspace.path
            folder = (current or backup).parent
            self.session.jobs.write(self.window, history.restore, backup, folder, done=self.open)
