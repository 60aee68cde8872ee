"""The methods that can be offered for casework."""

from pathlib import Path

from epiage_desktop.domain.method.approval import MethodEntry
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.methods.listing import newest_methods_first
from epiage_desktop.workflows.methods.methods import method_of
from epiage_desktop.workflows.platforms.choice import platform_of_file


def offered_methods(workspace: Workspace) -> list[MethodEntry]:
    """The approved ones and then the drafts, each newest first."""
    entries = newest_methods_first(workspace)
    approved = [entry for entry in entries if entry.state == "approved"]
    drafts = [entry for entry in entries if entry.state == "draft"]
    return approved + drafts


def method_for_file(workspace: Workspace, path: Path) -> MethodEntry | None:
    """The first on offer that belongs to the file's platform."""
    entries = offered_methods(workspace)
    if not entries:
        return None
    platform = platform_of_file(path)
    for entry in entries:
        if method_of(workspace, entry.id).platform == platform:
            return entry
    return None
