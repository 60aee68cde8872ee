"""A method applied to runs, outside any case."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from epiage_desktop.domain.casework.case import Details
from epiage_desktop.domain.casework.case_file import Basis, CaseFile, Runs
from epiage_desktop.domain.common.messages import Text
from epiage_desktop.domain.common.progress import Progress, silent
from epiage_desktop.domain.common.stamps import NOT_ISSUED
from epiage_desktop.domain.hashes import method_hash
from epiage_desktop.domain.measurement.run import RunEntry
from epiage_desktop.domain.method.method import Method
from epiage_desktop.reports.layout.document import Document
from epiage_desktop.reports.layout.render import report_files
from epiage_desktop.science.results.results import results_of
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.importing.runs import run_entries
from epiage_desktop.workflows.lab.reports import report_heading
from epiage_desktop.workflows.lab.settings import lab_of, limits_of
from epiage_desktop.workflows.methods.methods import entry_of, is_approved, method_of, method_stamps
from epiage_desktop.workflows.platforms.choice import steps_for
from epiage_desktop.workflows.platforms.steps import FilesToRead
from epiage_desktop.workflows.review.decisions import decisions_on


def casework_runs(workspace: Workspace, method: Method) -> list[RunEntry]:
    """The stored runs that this method can be used on, oldest first."""
    return [run for run in run_entries(workspace) if is_run_for(method, run)]


def is_run_for(method: Method, run: RunEntry) -> bool:
    run_assay = steps_for(method.platform).run_assay(method)
    return run.use == "casework" and run.platform == method.platform and run.assay == run_assay


def read_runs(
    workspace: Workspace, method: Method, files: FilesToRead, progress: Progress = silent
) -> tuple[Runs, list[Text]]:
    """The files as runs of the method's platform, and notes on how they were read."""
    return steps_for(method.platform).read_runs(workspace, method, files, progress)


def basis_of(workspace: Workspace, method: Method, details: Details, runs: Runs) -> Basis:
    """These runs under the lab's limits, with no decisions yet."""
    basis = Basis(
        details=details,
        method=method,
        limits=limits_of(workspace),
        sentence=lab_of(workspace).sentence,
        strict=details.is_case or is_approved(workspace, method),
    )
    return basis.with_runs(runs)


def build_case_file(workspace: Workspace, basis: Basis) -> CaseFile:
    """The results, under what the workspace says of their method."""
    method = basis.method
    measured = steps_for(method.platform).measure(basis)
    file = results_of(basis, measured, method_stamps(workspace, method))
    return replace(file, entry=entry_of(workspace, method))


def estimate_ages(
    workspace: Workspace,
    method: Method,
    runs: Runs,
    *,
    level: int = 95,
    join: bool | None = None,
    tissue: str = "",
    dna_ng: float | None = None,
) -> CaseFile:
    """`tissue` and `dna_ng` are for the samples whose file states none."""
    details = Details(reference="", method=method_hash(method), level=level)
    basis = replace(
        basis_of(workspace, method, details, runs),
        join=join,
        tissue=tissue,
        dna_ng=dna_ng,
        decisions=decisions_on(workspace, runs.ids),
    )
    return build_case_file(workspace, basis)


def estimate_stored_runs(
    workspace: Workspace, method_id: str, run_ids: Sequence[str], level: int, tissue: str, dna_ng: float | None
) -> CaseFile:
    method = method_of(workspace, method_id)
    runs = steps_for(method.platform).stored_runs(workspace, method, run_ids)
    return estimate_ages(workspace, method, runs, level=level, tissue=tissue, dna_ng=dna_ng)


def estimate_report(workspace: Workspace, file: CaseFile) -> Document:
    """Nobody has issued it, and it says so."""
    from epiage_desktop.reports.casework.case import case_document

    return case_document(file, report_heading(workspace, "EST", *file.stamps, NOT_ISSUED))


def estimate_files(workspace: Workspace, file: CaseFile, folder: Path) -> dict[Path, bytes]:
    return report_files(estimate_report(workspace, file), folder, "estimates")
