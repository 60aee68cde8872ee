"""The whole job on the SIMULATED example, through the same workflows as an analyst's."""

import tempfile
from pathlib import Path

from msgspec.structs import replace

from epiage_desktop.domain.casework.case import Details
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.progress import Progress, silent, stage
from epiage_desktop.domain.lab.lab import Acceptance, Lab
from epiage_desktop.domain.lab.user import Login
from epiage_desktop.domain.measurement.plate import Use
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.domain.method.validation import Settings, Validation
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.example import files as example
from epiage_desktop.example.array_files import ARRAY_AGES, ARRAYS
from epiage_desktop.reports.layout.render import report_files
from epiage_desktop.storage.files import write_files
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.arrays import scoring as arrays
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

MANAGER, ANALYST, REVIEWER = (
    Login(f"SIMULATED {role}", EXAMPLE_PASSPHRASE) for role in ("manager", "analyst", "reviewer")
)
DNA_NG = 20.0


def demo_image(progress: Progress = silent) -> bytes:
    """The example's workspace, for the window to open."""
    with Workspace.in_memory(practice=True) as workspace:
        _run(workspace, progress)
        return workspace.image()


def write_demo(folder: Path, progress: Progress = silent) -> None:
    path = folder / "demo.epiage"
    if path.exists():
        with Workspace.open(path, read_only=True) as earlier:
            if not earlier.practice:
                raise Refusal("this is not the example, and is never replaced. Choose another folder.", str(path))
    inputs = example.write_example(folder / "SIMULATED input")
    # In a file from the start, so that the reports can print the head of its history.
    with (
        tempfile.TemporaryDirectory() as scratch,
        Workspace.create(Path(scratch, path.name), practice=True) as workspace,
    ):
        validation, case = _run(workspace, stage(progress, 0, 0.8))
        progress(0.8, "Writing the reports")
        files = validation_files(workspace, validation, folder)
        files |= signoff.case_report(workspace, case).files(folder, "case")
        betas, ages = (inputs[0].with_name(name) for name in (ARRAYS, ARRAY_AGES))
        run = arrays.score_arrays(workspace, [betas], ages=ages, hashed=True)
        write_files(files | report_files(arrays.array_report(workspace, run), folder, "arrays"))
        workspace.copy_to(path)


def _run(workspace: Workspace, progress: Progress) -> tuple[Validation, str]:
    progress(0, "Importing the example")
    workspace.signed_in = ANALYST.name
    files, assay = example.example_files(), replace(default_assay(workspace), confirmed=True)
    criteria = Acceptance(max_mad=5, min_coverage=90, max_bias=1.5)
    save_lab(workspace, Lab(EXAMPLE_LAB, "SIMULATED address", acceptance=criteria))
    save_limits(workspace, Limits())
    save_assay(workspace, assay)
    add_user(workspace, MANAGER, ["manager"])
    add_user(workspace, ANALYST, ["analyst"], MANAGER)
    add_user(workspace, REVIEWER, ["reviewer"], MANAGER)

    def store(use: Use, *names: str, pattern: str = "") -> list[str]:
        given = [File(name, files[name]) for name in names]
        profile = Profile(id_pattern=pattern, tissue="blood")
        return store_plates(workspace, load_plates(workspace, given, use, assay, profile))[0]

    store("reference", example.REFERENCE)
    store("donors", *example.DONOR_PLATES, pattern=example.ID_PATTERN)
    store("standards", example.STANDARDS)
    store_ages(workspace, load_ages(workspace, File(example.DONOR_SHEET, files[example.DONOR_SHEET])))
    settings = Settings(name="SIMULATED ELOVL2, blood", min_dna_ng=DNA_NG)
    validation = validate_stored(workspace, assay, settings, progress=stage(progress, 0.05, 0.65))
    method = save_draft(workspace, validation).id
    progress(0.65, "Approving the method")
    approval.approve(workspace, approval.sign_approval(workspace, method, MANAGER))
    progress(0.85, "Running a case")
    with tempfile.TemporaryDirectory() as scratch:
        write_files({(betas := Path(scratch, ARRAYS)): files[ARRAYS]})
        store_extracts(workspace, read_arrays(workspace, [betas], hashed=True))
    return validation, _case(workspace, method, store("casework", example.CASE_PLATE, pattern=example.ID_PATTERN))


def _case(workspace: Workspace, method: str, runs: list[str]) -> str:
    """Three of the plate's four stains: the last is left for the user to try."""
    items = tuple(
        replace(
            item,
            description="SIMULATED bloodstain",
            dna_ng=DNA_NG,
            single_source=True,
            collected="2026-09-02",
            received="2026-09-04",
        )
        for item in free_items(workspace, runs)[:3]
    )
    details = Details("SIMULATED 2026-001", method, items, "SIMULATED customer")
    id = cases.open_case(workspace, details)
    for result in signoff.case_standing(workspace, id)[1].results:
        if doubts := [finding for finding in result.estimate.findings if finding.status == "review"]:
            accept(workspace, result.sample, doubts, result.evidence, "The value agrees with the other five wells")
    _issue(workspace, id)
    cases.amend_case(workspace, id, "The second stain is a mixture, as its STR profile later showed.")
    amended = replace(details, items=(items[0], replace(items[1], single_source=False), items[2]))
    cases.edit_case(workspace, id, cases.case_of(workspace, id).revision, amended)
    _issue(workspace, id)
    return id


def _issue(workspace: Workspace, id: str) -> None:
    seen = signoff.case_standing(workspace, id)[1]
    signoff.sign_case(workspace, id, seen, "analyst", ANALYST)
    signoff.sign_case(workspace, id, seen, "reviewer", REVIEWER)
    signoff.issue_report(workspace, id, signoff.prepare_report(workspace, id))
