"""A validation as files, and the reports that a workspace holds."""

from pathlib import Path

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.method.approval import MethodEntry
from epiage_desktop.domain.method.ranking import Ranking
from epiage_desktop.domain.method.validation import Validation
from epiage_desktop.domain.quality.finding import SIMULATED
from epiage_desktop.reports.layout.csv_table import csv_text
from epiage_desktop.reports.layout.render import Rendered, render
from epiage_desktop.storage.method_file import method_bytes, method_hash
from epiage_desktop.storage.workspace import Workspace, now
from epiage_desktop.workflows.lab.settings import report_heading
from epiage_desktop.workflows.methods.methods import entry_of, method_of, method_stamps
from epiage_desktop.workflows.methods.validation import validation_json


def ranking_csv(ranking: Ranking, simulated: bool) -> bytes:
    columns = ranking.columns()
    if simulated:
        columns["data"] = (SIMULATED,) * len(ranking.models)
    return csv_text(list(columns), zip(*columns.values(), strict=True)).encode()


def validation_data(validation: Validation, folder: Path) -> dict[Path, bytes]:
    """All but the report."""
    method = validation.method
    files = {folder / "method.json": method_bytes(method), folder / "validation.json": validation_json(validation)}
    if validation.ranking:
        files[folder / "ranking.csv"] = ranking_csv(validation.ranking, method.simulated)
    return files


def validation_files(workspace: Workspace, validation: Validation, folder: Path) -> dict[Path, bytes]:
    method = validation.method
    entry = entry_of(workspace, method) or MethodEntry(method_hash(method), method.name, now())
    return validation_data(validation, folder) | method_report(workspace, entry, validation).files(folder, "validation")


def method_report(workspace: Workspace, entry: MethodEntry, validation: Validation | None = None) -> Rendered:
    """The one frozen at approval; for a draft, a new one."""
    if entry.approval:
        return stored_report(workspace, entry.approval.report_pdf, entry.approval.report_xlsx)
    from epiage_desktop.reports.methods.validation import method_document

    validation = validation or workspace.get(Validation, entry.id)
    method = validation.method if validation else method_of(workspace, entry.id)
    heading = report_heading(workspace, "VAL", *method_stamps(workspace, method))
    return render(method_document(method, validation, heading, entry))


def stored_report(workspace: Workspace, pdf: str, xlsx: str) -> Rendered:
    files = workspace.file(pdf), workspace.file(xlsx)
    if files[0] is None or files[1] is None:
        raise Refusal("The report is missing from the workspace. Verify the workspace.")
    return Rendered(files[0], files[1])
