"""A method's life: draft, approved, retired. Only the workspace can say which, never the method's file."""

from pathlib import Path

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import message
from epiage_desktop.domain.common.stamps import DRAFT, RETIRED, SIMULATED
from epiage_desktop.domain.hashes import method_hash
from epiage_desktop.domain.method.approval import MethodEntry
from epiage_desktop.domain.method.method import Method
from epiage_desktop.domain.method.model import carries_measurements
from epiage_desktop.domain.method.validation import Validation
from epiage_desktop.storage.method_file import read_method
from epiage_desktop.storage.workspace import Workspace, now


def methods(workspace: Workspace) -> list[MethodEntry]:
    """Oldest first."""
    return list(workspace.all(MethodEntry).values())


def approved_methods(workspace: Workspace) -> list[MethodEntry]:
    return [entry for entry in methods(workspace) if entry.state == "approved"]


def method_of(workspace: Workspace, method_id: str) -> Method:
    if method := workspace.get(Method, method_id):
        return method
    raise Refusal("This workspace does not hold that method.")


def validation_of(workspace: Workspace, method_id: str) -> Validation:
    if validation := workspace.get(Validation, method_id):
        return validation
    raise Refusal("This method was validated elsewhere. Its figures are under Methods.")


def entry_of(workspace: Workspace, method: Method) -> MethodEntry | None:
    return workspace.get(MethodEntry, method_hash(method))


def is_approved(workspace: Workspace, method: Method) -> bool:
    entry = entry_of(workspace, method)
    return entry is not None and entry.state == "approved"


def method_stamps(workspace: Workspace, method: Method) -> tuple[str, ...]:
    """What every page and row of this method's results must say."""
    entry = entry_of(workspace, method)
    stamps = []
    if method.simulated or workspace.practice:
        stamps.append(SIMULATED)
    if entry is None or entry.state == "draft":
        stamps.append(DRAFT)
    elif entry.state == "retired":
        stamps.append(RETIRED)
    return tuple(stamps)


def save_draft(workspace: Workspace, validation: Validation) -> MethodEntry:
    method = validation.method
    method_id = method_hash(method)
    with workspace.action(message("method.draft-saved", method=method.name)):
        entry = workspace.get(MethodEntry, method_id) or MethodEntry(method_id, method.name, added=now())
        workspace.put(method_id, method)
        workspace.put(method_id, validation)
        workspace.put(method_id, entry)
    return entry


def import_method(workspace: Workspace, path: Path) -> MethodEntry:
    """It arrives as a draft, whatever it was in the workspace that it came from."""
    method = read_method(path)
    method_id = method_hash(method)
    with workspace.action(message("method.imported", method=method.name, file=path.name)):
        if held := workspace.get(MethodEntry, method_id):
            raise Refusal(f"this method is here already, as {held.label}.", path.name)
        workspace.put(method_id, method)
        entry = MethodEntry(method_id, method.name, added=now(), imported_from=path.name)
        workspace.put(method_id, entry)
    return entry


def export_notice(method: Method) -> str:
    """What whoever passes a method on must know."""
    if carries_measurements(method.model):
        return (
            "This method carries donors' measurements: its kernel model holds the methylation values of the people "
            "that it was fitted to. It holds no names or birth dates."
        )
    return "This method holds no donor's name, birth date or measurements."
