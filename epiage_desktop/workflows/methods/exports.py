"""A validation as files."""

from pathlib import Path

from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.domain.hashes import method_hash
from epiage_desktop.domain.method.approval import MethodEntry
from epiage_desktop.domain.method.ranking import Ranking
from epiage_desktop.domain.method.validation import Validation
from epiage_desktop.reports.layout.csv_table import csv_text
from epiage_desktop.reports.layout.render import Rendered, render
from epiage_desktop.storage.method_file import method_bytes
from epiage_desktop.storage.workspace import Workspace, now
from epiage_desktop.workflows.lab.reports import report_heading, stored_report
from epiage_desktop.workflows.methods.methods import entry_of, method_of, method_stamps
from epiage_desktop.workflows.methods.validation import validation_json


def ranking_csv(ranking: Ranking, simulated: bool) -> bytes:
    columns = ranking.columns()
    if simulated:
        columns["data"] = (SIMULATED,) * len(ranking.models)
    return csv_text(list(columns), zip(*columns.values(), strict=True)).encode()


def validation_files(workspace: Workspace, validation: Validation, folder: Path) -> dict[Path, bytes]:
    method = validation.method
    files = {folder / "method.json": method_bytes(method), folder / "validation.json": validation_json(validation)}
    if validation.ranking:
        files[folder / "ranking.csv"] = ranking_csv(validation.ranking, method.simulated)
    entry = entry_of(workspace, method) or MethodEntry(id=method_hash(method), name=method.name, added=now())
    return files | method_report(workspace, entry, validation).files(folder, "validation")


def method_report(workspace: Workspace, entry: MethodEntry, validation: Validation | None = None) -> Rendered:
    """The one frozen at approval; for a draft, a new one."""
    if entry.approval:
        return stored_report(workspace, entry.approval.report_pdf, entry.approval.report_xlsx)
    from epiage_desktop.reports.methods.validation import method_document

    validation = validation or workspace.get(Validation, entry.id)
    method = validation.method if validation else method_of(workspace, entry.id)
    heading = report_heading(workspace, "VAL", *method_stamps(workspace, method))
    return render(method_document(method, validation, heading, entry))
