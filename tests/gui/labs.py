"""The SIMULATED example lab at each stage of its first week, built through the workflows. Each is a file's bytes."""

import re
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from msgspec.structs import replace

from epiage_desktop.domain.casework.case import Details
from epiage_desktop.domain.lab.lab import Lab
from epiage_desktop.domain.lab.user import Login
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.domain.method.validation import Settings
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.example import files as example
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.casework import signoff
from epiage_desktop.workflows.casework.cases import cases, open_case
from epiage_desktop.workflows.casework.items import free_items
from epiage_desktop.workflows.importing.assays import default_assay, save_assay
from epiage_desktop.workflows.importing.donors import load_ages, store_ages
from epiage_desktop.workflows.importing.plates import load_plates, store_plates
from epiage_desktop.workflows.importing.runs import run_entries
from epiage_desktop.workflows.importing.sources import File
from epiage_desktop.workflows.lab import users
from epiage_desktop.workflows.lab.settings import save_lab, save_limits
from epiage_desktop.workflows.methods import approval
from epiage_desktop.workflows.methods.methods import methods, save_draft
from epiage_desktop.workflows.methods.validation import validate_stored
from epiage_desktop.workflows.review.decisions import accept

SECRET = "several plain words"
FIRST_USER = Login("First user", SECRET)  # who has every role
SECOND_USER = Login("Second user", SECRET)  # an analyst and a reviewer
CASE_REFERENCE = "=K 17/<b>26</b> Żółć"
CONTAMINATED_PLATE = "SIMULATED first try.csv"
QUICK_SCRYPT_COSTS = (16, 8, 1)
REFERENCE_LINES = 150  # the search takes many times longer on all 1,028 people


def example_file(name):
    return File(name, example.example_files()[name])


def _short_reference_set():
    lines = example.example_files()[example.REFERENCE].splitlines(keepends=True)
    return File(example.REFERENCE, b"".join(lines[:REFERENCE_LINES]))


def _edited(data, pattern, new):
    text, changes = re.subn(pattern, new, data.decode("utf-16"))
    assert changes
    return text.encode("utf-16")


def faulty_donor_plates():
    """One well of SIM-D005 is far off, and the last ten donors are on a plate whose blank gave a result."""
    contents = {name: example.example_files()[name] for name in example.DONOR_PLATES}
    first = example.DONOR_PLATES[0]
    contents[first] = _edited(contents[first], r"(SIM-D005_B1;;)\d+", r"\g<1>99")
    last = _edited(contents.pop(example.DONOR_PLATES[-1]), r"(;NTC;;);Failed", r"\g<1>35.10;Passed")
    last = _edited(last, r"(SIM-D\d+_\w\d;;\d+\.)\d", r"\g<1>0")  # another run, so other values
    contents[CONTAMINATED_PLATE] = _edited(last, r";Passed;;(\d+)\.\d\d", r";Passed;;\1.37")
    return contents


def _store(workspace, use, files, pattern=example.ID_PATTERN):
    loaded = load_plates(workspace, files, use, default_assay(workspace), Profile(id_pattern=pattern))
    store_plates(workspace, loaded)


def only_case(workspace):
    [case] = cases(workspace)
    return signoff.case_standing(workspace, case.id)


@contextmanager
def _continued(lab):
    with Workspace.from_image(lab) as workspace, patch.object(users, "SCRYPT_COSTS", QUICK_SCRYPT_COSTS):
        yield workspace


@cache
def empty():
    with Workspace.in_memory(practice=True) as workspace:
        return workspace.image()


@cache
def _with_ages():
    with _continued(empty()) as workspace:
        save_assay(workspace, replace(default_assay(workspace), confirmed=True))
        store_ages(workspace, load_ages(workspace, example_file(example.DONOR_SHEET)))
        return workspace.image()


@cache
def with_faulty_donors():
    with _continued(_with_ages()) as workspace:
        _store(workspace, "donors", [File(name, data) for name, data in faulty_donor_plates().items()])
        return workspace.image()


@cache
def with_rerun():
    with _continued(with_faulty_donors()) as workspace:
        _store(workspace, "donors", [example_file(example.DONOR_PLATES[-1])])
        return workspace.image()


@cache
def with_donors():
    with _continued(_with_ages()) as workspace:
        _store(workspace, "donors", [example_file(name) for name in example.DONOR_PLATES])
        _store(workspace, "reference", [_short_reference_set()], pattern="")
        return workspace.image()


@cache
def with_draft():
    with _continued(with_donors()) as workspace:
        save_draft(workspace, validate_stored(workspace, default_assay(workspace), Settings(min_dna_ng=20)))
        return workspace.image()


@cache
def ready_to_approve():
    with _continued(with_draft()) as workspace:
        save_limits(workspace, Limits())
        save_lab(workspace, Lab("Test laboratory", "Test address"))
        users.add_user(workspace, FIRST_USER, ["analyst", "reviewer", "manager"])
        users.add_user(workspace, SECOND_USER, ["analyst", "reviewer"], FIRST_USER)
        return workspace.image()


@cache
def with_approved_method():
    with _continued(ready_to_approve()) as workspace:
        approval.approve(workspace, approval.sign_approval(workspace, methods(workspace)[0].id, FIRST_USER))
        return workspace.image()


@cache
def with_casework_run():
    with _continued(with_approved_method()) as workspace:
        _store(workspace, "casework", [example_file(example.CASE_PLATE)])
        return workspace.image()


@cache
def with_open_findings():
    with _continued(with_casework_run()) as workspace:
        free = free_items(workspace, [run.id for run in run_entries(workspace, "casework")])
        items = tuple(replace(item, tissue="blood", dna_ng=20.0) for item in free)
        open_case(workspace, Details(CASE_REFERENCE, methods(workspace)[0].id, items))
        return workspace.image()


@cache
def ready_to_sign():
    with _continued(with_open_findings()) as workspace:
        workspace.signed_in = FIRST_USER.name
        for result in only_case(workspace).file.results:
            doubts = [finding for finding in result.estimate.findings if finding.status == "review"]
            if doubts:
                accept(workspace, result.sample, doubts, result.evidence, "Checked the pyrogram")
        return workspace.image()


def _sign(workspace, role, login):
    standing = only_case(workspace)
    signoff.sign_case(workspace, standing.case.id, standing.file, role, login)


@cache
def ready_to_review():
    with _continued(ready_to_sign()) as workspace:
        _sign(workspace, "analyst", FIRST_USER)
        return workspace.image()


@cache
def ready_to_issue():
    with _continued(ready_to_review()) as workspace:
        _sign(workspace, "reviewer", SECOND_USER)
        return workspace.image()


@cache
def with_issued_report():
    with _continued(ready_to_issue()) as workspace:
        case_id = only_case(workspace).case.id
        signoff.issue_report(workspace, case_id, signoff.prepare_report(workspace, case_id))
        return workspace.image()
