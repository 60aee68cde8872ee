"""The methods that can be offered for casework."""

from epiage_desktop.domain.measurement.platform import Platform
from epiage_desktop.domain.method.approval import MethodEntry
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.methods.listing import newest_methods_first
from epiage_desktop.workflows.methods.methods import method_of


def offered_methods(workspace: Workspace) -> list[MethodEntry]:
    """The approved ones and then the drafts, each newest first."""
    entries = newest_methods_first(workspace)
    approved = [entry for entry in entries if entry.state == "approved"]
    drafts = [entry for entry in entries if entry.state == "draft"]
    return approved + drafts


def method_for_platform(workspace: Workspace, platform: Platform) -> MethodEntry | None:
    """The first on offer that belongs to it."""
    for entry in offered_methods(workspace):
        if method_of(workspace, entry.id).platform == platform:
            return entry
    return None
