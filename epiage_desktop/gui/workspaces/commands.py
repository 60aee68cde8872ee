"""The commands that change which workspace is open, none of which loses unsaved work unasked."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QMessageBox, QWidget

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.notices import show_notice
from epiage_desktop.gui.workspaces.recent import remember_workspace
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.lab.backups import back_up, open_workspace, restore
from epiage_desktop.workflows.lab.workspaces import create_workspace, save_workspace

WORKSPACE_KIND = "EpiAge workspace (*.epiage)"
NEW_INTRO = "A workspace is one file that holds your lab's donors, methods and cases. Each step is saved as you go."

Answer = QMessageBox.StandardButton


class WorkspaceCommands:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window = window
        self._session = session
        # The history's head at which an unsaved workspace holds nothing that the analyst wants to keep.
        self._disposable_head = session.workspace.head()

    def create(self) -> None:
        form = Form(self._window, self._session, "New workspace", NEW_INTRO, confirm="Choose where…")
        practice = form.fields.add(QCheckBox("For practice: everything in it is stamped SIMULATED"))
        shared = form.fields.add(QCheckBox("In a shared folder: colleagues with their own logins may open it"))

        def submit() -> None:
            if not self.confirm_leaving():
                return
            if path := self._ask_for_new_path("New workspace"):
                workspace = create_workspace(path, practice=practice.isChecked(), shared=shared.isChecked())
                form.accept()
                self._switch_to(workspace)

        form.ask(submit)

    def choose_and_open(self) -> None:
        if path := files.open_path(self._window, "Open a workspace", WORKSPACE_KIND):
            self.open(path)

    def open(self, path: Path) -> None:
        if self.confirm_leaving():
            self._session.jobs.write(self._window, open_workspace, path, done=self._switch_to)

    def open_example(self) -> None:
        from epiage_desktop.example.demo import demo_image

        def switch_to_example(image: bytes) -> None:
            self._switch_to(Workspace.from_image(image))

        if self.confirm_leaving() and not self._session.jobs.busy:
            self._session.jobs.run(self._window, "Running the example", demo_image, done=switch_to_example)

    def save(self) -> bool:
        """Whether the workspace is in a file afterwards."""
        workspace = self._session.workspace
        if workspace.path:
            self._session.show_status(f"Every step is already saved in {workspace.path}")
            return True
        path = self._ask_for_new_path("Save the workspace")
        if not path:
            return False
        try:
            self._switch_to(save_workspace(workspace, path))
        except Refusal as refusal:
            self._session.show_error(refusal)
            return False
        return True

    def back_up(self) -> None:
        def show_where(path: Path) -> None:
            self._session.show_status(f"Backed up to {path}")

        self._session.jobs.write(self._window, back_up, self._session.workspace, done=show_where)

    def restore_backup(self) -> None:
        """The restored workspace lies beside the open one, or else beside its backup."""
        backup = files.open_path(self._window, "Restore a backup", WORKSPACE_KIND)
        if backup and self.confirm_leaving():
            neighbour = self._session.workspace.path or backup
            self._session.jobs.write(self._window, restore, backup, neighbour.parent, done=self.open)

    def confirm_leaving(self) -> bool:
        """Whether the open workspace may be closed. It asks only if work would be lost."""
        workspace = self._session.workspace
        if workspace.path or workspace.head() == self._disposable_head:
            return True
        question = "This workspace is not in a file yet. Save it before you leave it?"
        answers = Answer.Save | Answer.Discard | Answer.Cancel
        answer = QMessageBox.question(self._window, "Unsaved work", question, answers)
        if answer == Answer.Save:
            return self.save()
        if answer == Answer.Discard:
            self._disposable_head = workspace.head()
            return True
        return False

    def _switch_to(self, workspace: Workspace) -> None:
        if workspace.path:
            remember_workspace(workspace.path)
        else:
            self._disposable_head = workspace.head()
        self._session.replace_workspace(workspace)

    def _ask_for_new_path(self, title: str) -> Path | None:
        path = files.save_path(self._window, title, "Lab.epiage", WORKSPACE_KIND)
        if path and path.exists():
            text = f"{path.name} exists, and EpiAge never replaces a workspace. Choose another name."
            show_notice(self._window, title, text)
            return None
        return path
