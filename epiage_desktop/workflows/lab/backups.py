"""Backing up, restoring and verifying a workspace."""

from pathlib import Path

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import message
from epiage_desktop.storage.workspace import Workspace, now
from epiage_desktop.storage.workspace_file import Damaged

SHORTEST_HEAD = 12  # characters; fewer could match another action by chance


def _unused_path(folder: Path, stem: str) -> Path:
    day, time = now()[:19].split("T")
    dated = f"{stem} {day} {time.replace(':', '')}"
    path = folder / f"{dated}.epiage"
    count = 1
    while path.exists():
        count += 1
        path = folder / f"{dated} ({count}).epiage"
    return path


def open_workspace(path: Path) -> Workspace:
    """Refuses at once a workspace whose newest rows were edited, to which nothing could be added."""
    workspace = Workspace.open(path)
    try:
        workspace.head()
    except Refusal:
        workspace.close()
        raise
    return workspace


def back_up(workspace: Workspace, folder: Path | None = None) -> Path:
    """Copies the workspace into `folder`, by default "EpiAge backups" beside it, under a dated name."""
    if workspace.path is None:
        raise Refusal("save the workspace first: it is not in a file yet.")
    path = _unused_path(folder or workspace.path.with_name("EpiAge backups"), f"{workspace.path.stem} backup")
    workspace.copy_to(path)
    return path


def restore(backup: Path, folder: Path) -> Path:
    """Makes a new workspace in `folder` from a backup that verifies. Nothing is overwritten."""
    with Workspace.open(backup, read_only=True) as source:
        if differences := source.verify():
            raise Refusal(f"this backup is not as it was written. {differences[0]}", backup.name)
        lab_name = backup.stem.rpartition(" backup ")[0] or backup.stem
        path = _unused_path(folder, f"{lab_name} restored")
        source.copy_to(path)
    with Workspace.open(path) as restored, restored.action(message("workspace.restored", file=backup.name)):
        return path


def verify(path: Path) -> tuple[list[str], str]:
    """What differs in a workspace file from what was written, and the history's head if nothing does."""
    try:
        with Workspace.open(path, read_only=True) as workspace:
            if differences := workspace.verify():
                return differences, ""
            return [], workspace.head()
    except Damaged as damage:
        return [str(damage)], ""


def holds_head(path: Path, head: str) -> bool:
    """Whether a head printed on a report is in this history. It is not, if the file was rolled back or rebuilt."""
    head = "".join(head.split()).lower()
    if len(head) < SHORTEST_HEAD:
        raise Refusal(f"give at least the first {SHORTEST_HEAD} characters of the history head.")
    with Workspace.open(path, read_only=True) as workspace:
        return any(entry.hash.startswith(head) for entry in workspace.history())
