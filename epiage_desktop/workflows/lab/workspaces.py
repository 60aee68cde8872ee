"""Giving a workspace its file."""

from pathlib import Path

from epiage_desktop.storage.workspace import Workspace


def create_workspace(path: Path, *, practice: bool, shared: bool) -> Workspace:
    """An empty workspace in a new file."""
    return Workspace.create(path, practice=practice, shared=shared)


def save_workspace(unsaved: Workspace, path: Path) -> Workspace:
    """The same workspace in a file, where each further step is saved."""
    unsaved.copy_to(path)
    return Workspace.open(path)
