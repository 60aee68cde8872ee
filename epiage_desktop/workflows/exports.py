"""A validation as files."""

from pathlib import Path

from epiage_desktop.domain.approval import MethodEntry
from epiage_desktop.domain.ranking import Ranking
from epiage_desktop.domain.validation import Validation
from epiage_desktop.reports.csv_table import csv_text
from epiage_desktop.reports.render import report_files
from epiage_desktop.storage.method_file import method_bytes, method_hash
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.lab import report_heading
from epiage_desktop.workflows.methods import entry_of, method_stamps


def ranking_csv(ranking: Ranking, simulated: bool) -> bytes:
    columns = ranking.columns()
    if simulated:
        columns["data"] = ("SIMULATED",) * len(ranking.models)
    return csv_text(list(columns), zip(*columns.values(), strict=True)).encode()


def validation_files(workspace: Workspace, validation: Validation, folder: Path) -> dict[Path, bytes]:
    from epiage_desktop.reports.validation import method_document
    from epiage_desktop.workflows.validation import validation_json

    method = validation.method
    heading = report_heading(workspace, "VAL", *method_stamps(workspace, method))
    entry = entry_of(workspace, method) or MethodEntry(method_hash(method), method.name, heading.issued)
    files = {folder / "method.json": method_bytes(method), folder / "validation.json": validation_json(validation)}
    if validation.ranking:
        files[folder / "ranking.csv"] = ranking_csv(validation.ranking, method.simulated)
    return files | report_files(method_document(method, validation, heading, entry), folder, "validation")
