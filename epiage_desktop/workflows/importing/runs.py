"""The runs that a workspace holds."""

from collections.abc import Iterable
from typing import TypeVar

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.plate import Plate, Use
from epiage_desktop.domain.measurement.run import RunEntry
from epiage_desktop.storage.workspace import Workspace

Run = TypeVar("Run", bound=Record)


def run_entries(workspace: Workspace, use: Use | None = None, assay: str = "") -> list[RunEntry]:
    """Oldest first. With no `use` or no `assay`, those of any."""
    entries = list(workspace.all(RunEntry).values())
    if use:
        entries = [entry for entry in entries if entry.use == use]
    if assay:
        entries = [entry for entry in entries if entry.assay == assay]
    return entries


def stored_run(workspace: Workspace, record_type: type[Run], run_id: str) -> Run:
    run = workspace.get(record_type, run_id)
    if run is None:
        raise Refusal("One of these runs is no longer in the workspace.")
    return run


def plates_of(workspace: Workspace, run_ids: Iterable[str]) -> list[Plate]:
    return [stored_run(workspace, Plate, run_id) for run_id in dict.fromkeys(run_ids)]


def stored_plates(workspace: Workspace, use: Use, assay: Assay) -> list[Plate]:
    return plates_of(workspace, [run.id for run in run_entries(workspace, use, assay.name)])
