"""A method's life: draft, approved, retired. Only the workspace can say which, never the method's file."""

from pathlib import Path

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.method.approval import RETIRED, MethodEntry
from epiage_desktop.domain.method.method import Method
from epiage_desktop.domain.method.model import carries_measurements
from epiage_desktop.domain.method.validation import Validation
from epiage_desktop.domain.quality.finding import DRAFT, SIMULATED
from epiage_desktop.storage.method_file import method_hash, read_method
from epiage_desktop.storage.workspace import Workspace, now


def methods(workspace: Workspace) -> list[MethodEntry]:
    """Oldest first."""
    return list(workspace.all(MethodEntry).values())


def approved_methods(workspace: Workspace) -> list[MethodEntry]:
    return [entry for entry in methods(workspace) if entry.state == "approved"]


def method_of(workspace: Workspace, id: str) -> Method:
    if method := workspace.get(Method, id):
        return method
    raise Refusal("This workspace does not hold that method.")


def validation_of(workspace: Workspace, id: str) -> Validation:
    if validation := workspace.get(Validation, id):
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
    state = {"draft": DRAFT, "approved": "", "retired": RETIRED}[entry.state if entry else "draft"]
    return tuple(filter(None, (SIMULATED if method.simulated or workspace.practice else "", state)))


def save_draft(workspace: Workspace, validation: Validation) -> MethodEntry:
    method = validation.method
    id = method_hash(method)
    with workspace.action(f"Saved the draft method {method.name}"):
        entry = workspace.get(MethodEntry, id) or MethodEntry(id, method.name, now())
        workspace.put(id, method)
        workspace.put(id, validation)
        workspace.put(id, entry)
    return entry


def import_method(workspace: Workspace, path: Path) -> MethodEntry:
    """It arrives as a draft, whatever it was in the workspace that it came from."""
    method = read_method(path)
    id = method_hash(method)
    with workspace.action(f"Imported the method {method.name} from {path.name}"):
        if held := workspace.get(MethodEntry, id):
            raise Refusal(f"this method is here already, as {held.label}.", path.name)
        workspace.put(id, method)
        workspace.put(id, entry := MethodEntry(id, method.name, now(), path.name))
    return entry


def export_notice(method: Method) -> str:
    """What whoever passes a method on must know."""
    if carries_measurements(method.model):
        return (
            "This method carries donors' measurements: its kernel model holds the methylation values of the people "
            "that it was fitted to. It holds no names or birth dates."
        )
    return "This method holds no donor's name, birth date or measurements."
