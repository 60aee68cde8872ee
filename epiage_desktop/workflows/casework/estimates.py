"""A method applied to files, outside any case."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from epiage_desktop.domain.arrays.array import ArrayExtract
from epiage_desktop.domain.casework.case import NOT_ISSUED, Details
from epiage_desktop.domain.casework.case_file import Basis, CaseFile
from epiage_desktop.domain.measurement.plate import Plate
from epiage_desktop.domain.method.method import Method
from epiage_desktop.reports.layout.document import Document
from epiage_desktop.reports.layout.render import report_files
from epiage_desktop.science.results.results import results_of
from epiage_desktop.storage.method_file import method_hash
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.lab.settings import lab_of, limits_of, report_heading
from epiage_desktop.workflows.methods.methods import entry_of, is_approved, method_of, method_stamps
from epiage_desktop.workflows.review.decisions import decisions_on
from epiage_desktop.workflows.review.samples import plates_of


def basis_of(workspace: Workspace, method: Method, details: Details) -> Basis:
    """The lab's part of a basis, with no measurements yet."""
    clock = None
    if method.clock:
        from epiage_desktop.workflows.arrays.scoring import method_clock

        clock = method_clock(workspace, method)
    strict = bool(details.reference) or is_approved(workspace, method)
    sentence = lab_of(workspace).sentence
    return Basis(
        details=details, method=method, limits=limits_of(workspace), sentence=sentence, strict=strict, clock=clock
    )


def build_case_file(workspace: Workspace, basis: Basis) -> CaseFile:
    """The results, under what the workspace says of their method."""
    return replace(results_of(basis, method_stamps(workspace, basis.method)), entry=entry_of(workspace, basis.method))


def estimate_ages(
    workspace: Workspace,
    method: Method,
    plates: Sequence[Plate] = (),
    arrays: dict[str, ArrayExtract] | None = None,
    *,
    level: int = 95,
    join: bool | None = None,
    tissue: str = "",
    dna_ng: float | None = None,
) -> CaseFile:
    """`tissue` and `dna_ng` are for the samples whose file states none."""
    basis = replace(
        basis_of(workspace, method, Details("", method_hash(method), level=level)),
        join=join,
        plates=tuple(plates),
        arrays=arrays or {},
        tissue=tissue,
        dna_ng=dna_ng,
        decisions=decisions_on(workspace, [*(plate.id for plate in plates), *(arrays or ())]),
    )
    return build_case_file(workspace, basis)


def estimate_report(workspace: Workspace, file: CaseFile) -> Document:
    """Nobody has issued it, and it says so."""
    from epiage_desktop.reports.casework.case import case_document

    return case_document(file, report_heading(workspace, "EST", *file.stamps, NOT_ISSUED))


def estimate_files(workspace: Workspace, file: CaseFile, folder: Path) -> dict[Path, bytes]:
    return report_files(estimate_report(workspace, file), folder, "estimates")


def estimate_runs(
    workspace: Workspace, method_id: str, run_ids: Sequence[str], level: int, tissue: str, dna_ng: float | None
) -> CaseFile:
    """For runs that the workspace holds."""
    method = method_of(workspace, method_id)
    arrays = {id: extract for id in run_ids if (extract := workspace.get(ArrayExtract, id))}
    plates = [] if method.clock else plates_of(workspace, run_ids)
    return estimate_ages(workspace, method, plates, arrays, level=level, tissue=tissue, dna_ng=dna_ng)
