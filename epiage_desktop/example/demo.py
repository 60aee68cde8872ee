"""The whole job on the SIMULATED example, through the same workflows as an analyst's."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from epiage_desktop.domain.casework.case import Details, Item
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.progress import Progress, silent, stage
from epiage_desktop.domain.lab.lab import Acceptance, Lab
from epiage_desktop.domain.lab.user import Login
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.plate import Use
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.domain.method.validation import Settings, Validation
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.example import files as example
from epiage_desktop.example.array_files import ARRAY_AGES, ARRAYS
from epiage_desktop.reports.layout.render import report_files
from epiage_desktop.storage.files import write_files
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.arrays import scoring
from epiage_desktop.workflows.arrays.reading import read_arrays, store_extracts
from epiage_desktop.workflows.casework import cases, signoff
from epiage_desktop.workflows.casework.items import free_items
from epiage_desktop.workflows.importing.assays import default_assay, save_assay
from epiage_desktop.workflows.importing.donors import load_ages, store_ages
from epiage_desktop.workflows.importing.plates import load_plates, store_plates
from epiage_desktop.workflows.importing.sources import File
from epiage_desktop.workflows.lab.settings import save_lab, save_limits
from epiage_desktop.workflows.lab.standing import EXAMPLE_LAB, EXAMPLE_PASSPHRASE
from epiage_desktop.workflows.lab.users import add_user
from epiage_desktop.workflows.methods import approval
from epiage_desktop.workflows.methods.exports import validation_files
from epiage_desktop.workflows.methods.methods import save_draft
from epiage_desktop.workflows.methods.validation import validate_stored
from epiage_desktop.workflows.review.decisions import accept

MANAGER = Login("SIMULATED manager", EXAMPLE_PASSPHRASE)
ANALYST = Login("SIMULATED analyst", EXAMPLE_PASSPHRASE)
REVIEWER = Login("SIMULATED reviewer", EXAMPLE_PASSPHRASE)
DNA_NG = 20.0
STAINS_IN_CASE = 3  # of the plate's four: the last is left for the user to try


def demo_image(progress: Progress = silent) -> bytes:
    """The example's workspace, for the window to open."""
    with Workspace.in_memory(practice=True) as workspace:
        _do_whole_job(workspace, progress)
        return workspace.image()


def write_demo(folder: Path, progress: Progress = silent) -> None:
    """The example's input files, its workspace and its reports."""
    workspace_path = folder / "demo.epiage"
    _check_replaceable(workspace_path)
    input_folder = folder / "SIMULATED input"
    example.write_example(input_folder)
    # In a file from the start, so that the reports can print the head of its history.
    with (
        tempfile.TemporaryDirectory() as scratch,
        Workspace.create(Path(scratch, workspace_path.name), practice=True) as workspace,
    ):
        validation, case_id = _do_whole_job(workspace, stage(progress, 0, 0.8))
        progress(0.8, "Writing the reports")
        files = validation_files(workspace, validation, folder)
        files |= signoff.case_report(workspace, case_id).files(folder, "case")
        run = scoring.score_arrays(workspace, [input_folder / ARRAYS], ages=input_folder / ARRAY_AGES, hashed=True)
        files |= report_files(scoring.array_report(workspace, run), folder, "arrays")
        write_files(files)
        workspace.copy_to(workspace_path)


def _check_replaceable(workspace_path: Path) -> None:
    if not workspace_path.exists():
        return
    with Workspace.open(workspace_path, read_only=True) as earlier:
        if not earlier.practice:
            raise Refusal("this is not the example, and is never replaced. Choose another folder.", str(workspace_path))


def _do_whole_job(workspace: Workspace, progress: Progress) -> tuple[Validation, str]:
    """From an empty workspace to an issued report. Gives the method's validation and the case's id."""
    progress(0, "Importing the example")
    assay = replace(default_assay(workspace), confirmed=True)
    _set_up_lab(workspace, assay)
    _import_validation_data(workspace, assay)
    settings = Settings(name="SIMULATED ELOVL2, blood", min_dna_ng=DNA_NG)
    validation = validate_stored(workspace, assay, settings, progress=stage(progress, 0.05, 0.65))
    method_id = save_draft(workspace, validation).id

    progress(0.65, "Approving the method")
    approval.approve(workspace, approval.sign_approval(workspace, method_id, MANAGER))

    progress(0.85, "Running a case")
    _import_arrays(workspace)
    run_ids = _import_plates(workspace, assay, "casework", [example.CASE_PLATE], example.ID_PATTERN)
    return validation, _work_case(workspace, method_id, run_ids)


def _set_up_lab(workspace: Workspace, assay: Assay) -> None:
    workspace.signed_in = ANALYST.name
    acceptance = Acceptance(max_mad=5, min_coverage=90, max_bias=1.5)
    save_lab(workspace, Lab(EXAMPLE_LAB, "SIMULATED address", acceptance=acceptance))
    save_limits(workspace, Limits())
    save_assay(workspace, assay)
    add_user(workspace, MANAGER, ["manager"])
    add_user(workspace, ANALYST, ["analyst"], MANAGER)
    add_user(workspace, REVIEWER, ["reviewer"], MANAGER)


def _example_file(name: str) -> File:
    return File(name, example.example_files()[name])


def _import_validation_data(workspace: Workspace, assay: Assay) -> None:
    _import_plates(workspace, assay, "reference", [example.REFERENCE])
    _import_plates(workspace, assay, "donors", example.DONOR_PLATES, example.ID_PATTERN)
    _import_plates(workspace, assay, "standards", [example.STANDARDS])
    store_ages(workspace, load_ages(workspace, _example_file(example.DONOR_SHEET)))


def _import_plates(
    workspace: Workspace, assay: Assay, use: Use, names: Sequence[str], id_pattern: str = ""
) -> list[str]:
    """Gives the ids of the runs."""
    files = [_example_file(name) for name in names]
    profile = Profile(id_pattern=id_pattern, tissue="blood")
    return store_plates(workspace, load_plates(workspace, files, use, assay, profile))[0]


def _import_arrays(workspace: Workspace) -> None:
    # Arrays are read only from disk, since real ones are too large to hold.
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, ARRAYS)
        path.write_bytes(example.example_files()[ARRAYS])
        store_extracts(workspace, read_arrays(workspace, [path], hashed=True))


def _work_case(workspace: Workspace, method_id: str, run_ids: list[str]) -> str:
    """Opens a case and issues its report, then amends it and issues another. Gives the case's id."""
    stains = tuple(_as_bloodstain(item) for item in free_items(workspace, run_ids)[:STAINS_IN_CASE])
    details = Details(reference="SIMULATED 2026-001", method=method_id, items=stains, customer="SIMULATED customer")
    case_id = cases.open_case(workspace, details)
    _accept_doubts(workspace, case_id)
    _sign_and_issue(workspace, case_id)

    cases.amend_case(workspace, case_id, "The second stain is a mixture, as its STR profile later showed.")
    first, second, third = stains
    amended = replace(details, items=(first, replace(second, single_source=False), third))
    cases.edit_case(workspace, case_id, cases.case_of(workspace, case_id).revision, amended)
    _sign_and_issue(workspace, case_id)
    return case_id


def _as_bloodstain(item: Item) -> Item:
    return replace(
        item,
        description="SIMULATED bloodstain",
        dna_ng=DNA_NG,
        single_source=True,
        collected="2026-09-02",
        received="2026-09-04",
    )


def _accept_doubts(workspace: Workspace, case_id: str) -> None:
    case_file = signoff.case_standing(workspace, case_id).file
    for result in case_file.results:
        doubts = [finding for finding in result.estimate.findings if finding.status == "review"]
        if doubts:
            accept(workspace, result.sample, doubts, result.evidence, "The value agrees with the other five wells")


def _sign_and_issue(workspace: Workspace, case_id: str) -> None:
    case_file = signoff.case_standing(workspace, case_id).file
    signoff.sign_case(workspace, case_id, case_file, "analyst", ANALYST)
    signoff.sign_case(workspace, case_id, case_file, "reviewer", REVIEWER)
    signoff.issue_report(workspace, case_id, signoff.prepare_report(workspace, case_id))
