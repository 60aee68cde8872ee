"""The disclosure bundle of one case."""

from collections.abc import Collection, Iterator
from pathlib import Path

from epiage_desktop.domain.casework.case_file import CaseFile
from epiage_desktop.domain.common.messages import message
from epiage_desktop.domain.common.stamps import NOT_ISSUED
from epiage_desktop.domain.hashes import sha256
from epiage_desktop.reports.layout.csv_table import csv_text
from epiage_desktop.reports.layout.document import SOFTWARE, Table
from epiage_desktop.reports.layout.render import render
from epiage_desktop.reports.quality.tables import decisions_table, readings_table
from epiage_desktop.storage.bundle_file import bundle_bytes
from epiage_desktop.storage.files import write_files
from epiage_desktop.storage.method_file import method_bytes
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.casework.case_files import case_file, issued_file
from epiage_desktop.workflows.casework.cases import case_of
from epiage_desktop.workflows.casework.estimates import estimate_report
from epiage_desktop.workflows.lab.reports import stored_report
from epiage_desktop.workflows.methods.methods import export_notice
from epiage_desktop.workflows.platforms.choice import steps_for

README = """Disclosure bundle of the case {reference} {stamps}

There is a folder for each report. It holds the report, the method, the readings of this case's wells and of the
controls, and the analyst's decisions. An imported file is included only if it holds nothing else; otherwise the
report gives its SHA-256 hash. case.json holds all that the results were computed from.

To recompute them, in any installation of EpiAge Desktop: Lab > Recompute a disclosure bundle, or

    epiage recompute BUNDLE.zip

{notices}
"""


def disclose(workspace: Workspace, case_id: str) -> tuple[bytes, str]:
    """The bundle, and what its sender must know."""
    case = case_of(workspace, case_id)
    files = {report.id: issued_file(workspace, report) for report in case.reports}
    reports = {report.id: stored_report(workspace, report.pdf, report.xlsx) for report in case.reports}
    if not case.closed:
        files[NOT_ISSUED] = case_file(workspace, case)
        reports[NOT_ISSUED] = render(estimate_report(workspace, files[NOT_ISSUED]))
    notices = " ".join(dict.fromkeys(export_notice(file.basis.method) for file in files.values()))
    members = {"README.txt": _readme(case.details.reference, files.values(), notices)}
    for folder, file in files.items():
        members[f"{folder}/report.pdf"] = reports[folder].pdf
        members[f"{folder}/report.xlsx"] = reports[folder].xlsx
        for name, data in _inputs(workspace, file):
            members[f"{folder}/{name}"] = data
    return bundle_bytes(files, SOFTWARE, members), notices


def save_bundle(workspace: Workspace, case_id: str, path: Path, bundle: bytes) -> None:
    what = message("case.disclosed", reference=case_of(workspace, case_id).details.reference)
    with workspace.action(what, message("case.bundle", file=path.name, sha256=sha256(bundle))):
        write_files({path: bundle})


def _readme(reference: str, files: Collection[CaseFile], notices: str) -> bytes:
    stamps = dict.fromkeys(stamp for file in files for stamp in file.stamps)
    return README.format(reference=reference, stamps=" ".join(stamps), notices=notices).encode()


def _inputs(workspace: Workspace, file: CaseFile) -> Iterator[tuple[str, bytes]]:
    basis = file.basis
    yield "method.json", method_bytes(basis.method)
    yield "decisions.csv", _csv_for_excel(decisions_table(basis.decisions))
    if file.quality:
        yield "readings.csv", _csv_for_excel(readings_table(file.quality))
    yield from steps_for(basis.method.platform).disclosed_files(workspace, basis)


def _csv_for_excel(table: Table) -> bytes:
    """Excel reads UTF-8 only after a byte-order mark."""
    return csv_text([column.title for column in table.columns], table.rows).encode("utf-8-sig")
