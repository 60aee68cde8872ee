import io
import zipfile
from functools import cache

import pytest
from msgspec.structs import replace

from epiage_desktop.domain.casework.case import Details
from epiage_desktop.domain.lab.lab import Lab
from epiage_desktop.domain.lab.user import Login
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.domain.method.validation import Settings
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.casework import cases, signoff
from epiage_desktop.workflows.casework.items import free_items
from epiage_desktop.workflows.importing.assays import custom_assay
from epiage_desktop.workflows.importing.donors import load_ages, store_ages
from epiage_desktop.workflows.importing.plates import load_plates, store_plates
from epiage_desktop.workflows.importing.sources import File
from epiage_desktop.workflows.lab import users
from epiage_desktop.workflows.lab.settings import save_lab, save_limits
from epiage_desktop.workflows.methods import approval
from epiage_desktop.workflows.methods.methods import methods, save_draft
from epiage_desktop.workflows.methods.validation import validate_stored
from epiage_desktop.workflows.review import decisions
from tests.plates import grid, saved
from tests.science.lab import simulated

SITES = ("CpG1", "CpG5", "CpG7")
ASSAY = custom_assay(SITES)
MANAGER, ANALYST, REVIEWER, OTHER = (
    Login(f"The {name}", "several words") for name in ("manager", "analyst", "reviewer", "other")
)
CONTROLS = [("100% control", (96.4,) * 3), ("NTC", ((None, "Failed"),) * 3)]
FORTY, FIFTY = (48.11, 22.22, 61.33), (52.44, 28.55, 67.66)
PLATE = [("X", FORTY), *CONTROLS]


def members(bundle):
    with zipfile.ZipFile(io.BytesIO(bundle)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


class Bench:
    """A lab with a validated method, and short ways through a case."""

    def __init__(self, workspace):
        self.workspace = workspace

    @property
    def method(self):
        return methods(self.workspace)[0]

    def store(self, rows, use="casework", name="plate.csv"):
        loaded = load_plates(
            self.workspace, [File(name, saved(grid(rows)))], use, ASSAY, Profile(id_pattern="{sample}_{pcr}{run}")
        )
        return store_plates(self.workspace, loaded)[0]

    def open(self, reference, runs, *names, **details):
        items = (item for item in free_items(self.workspace, runs) if not names or item.sample in names)
        described = tuple(replace(item, tissue="blood", dna_ng=20.0, single_source=True) for item in items)
        return cases.open_case(self.workspace, Details(reference, self.method.id, described, **details))

    def file(self, case_id):
        return signoff.case_standing(self.workspace, case_id)[1]

    def step(self, case_id):
        return signoff.case_standing(self.workspace, case_id)[2]

    def sign(self, case_id, role, login):
        signoff.sign_case(self.workspace, case_id, self.file(case_id), role, login)

    def edit(self, case_id, **changes):
        case = cases.case_of(self.workspace, case_id)
        cases.edit_case(self.workspace, case_id, case.revision, replace(case.details, **changes))

    def accept(self, case_id):
        [result] = self.file(case_id).results
        doubts = [finding for finding in result.estimate.findings if finding.status == "review"]
        decisions.accept(self.workspace, result.sample, doubts, result.evidence, "Looked at it")

    def issue(self, case_id):
        self.sign(case_id, "analyst", ANALYST)
        self.sign(case_id, "reviewer", REVIEWER)
        return signoff.issue_report(self.workspace, case_id, signoff.prepare_report(self.workspace, case_id))

    def approve(self, method_id, reason=""):
        approval.approve(self.workspace, approval.sign_approval(self.workspace, method_id, MANAGER, reason))


def validated_lab(workspace):
    bench, people = Bench(workspace), simulated(40, 0, sites=SITES).samples
    save_lab(workspace, Lab("Test laboratory", "Test address"))
    users.add_user(workspace, MANAGER, ["manager"])
    for login in (ANALYST, REVIEWER, OTHER):
        users.add_user(workspace, login, ["analyst", "reviewer"], MANAGER)
    rows = [
        (f"Giver-{number:02}_A1", tuple(round(value, 2) for value in person.means.values()))
        for number, person in enumerate(people)
    ]
    bench.store(rows + CONTROLS, "donors", "donors.csv")
    ages = [["sample", "age"], *([f"Giver-{number:02}", round(person.age, 1)] for number, person in enumerate(people))]
    store_ages(workspace, load_ages(workspace, File("ages.csv", saved(ages))))
    save_draft(workspace, validate_stored(workspace, ASSAY, Settings(procedure="baseline", min_dna_ng=20)))
    return bench


@cache
def _images():
    with Workspace.in_memory() as workspace:
        bench, draft = validated_lab(workspace), workspace.image()
        save_limits(workspace, Limits(), MANAGER)
        bench.approve(bench.method.id, "A small test set")
        return draft, workspace.image()


@pytest.fixture(autouse=True)
def quick_passphrases(monkeypatch):
    monkeypatch.setattr(users, "SCRYPT_COSTS", (16, 8, 1))


@pytest.fixture
def draft():
    with Workspace.from_image(_images()[0]) as workspace:
        yield Bench(workspace)


@pytest.fixture
def bench():
    with Workspace.from_image(_images()[1]) as workspace:
        yield Bench(workspace)
