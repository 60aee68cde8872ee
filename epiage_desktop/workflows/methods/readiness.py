"""Whether a lab has what it takes to validate, approve or retire a method."""

from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.method.approval import MethodEntry
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.importing.assays import assays
from epiage_desktop.workflows.importing.runs import run_entries
from epiage_desktop.workflows.lab.users import users
from epiage_desktop.workflows.methods.approval import obstacle_to_approval


def assays_with_donors(workspace: Workspace) -> list[Assay]:
    return [assay for assay in assays(workspace) if run_entries(workspace, "donors", assay.name)]


def has_reference_set(workspace: Workspace, assay_name: str = "") -> bool:
    """With no name, for any assay."""
    return bool(run_entries(workspace, "reference", assay_name))


def what_stops_approval(workspace: Workspace, entry: MethodEntry) -> str:
    """It is empty if a manager can approve the method."""
    if obstacle := obstacle_to_approval(workspace, entry):
        return obstacle
    if not users(workspace, "manager"):
        return "Approval takes a manager's passphrase. Add one under Users."
    return ""


def can_be_retired(workspace: Workspace, entry: MethodEntry) -> bool:
    return entry.state != "retired" and bool(users(workspace, "manager"))
