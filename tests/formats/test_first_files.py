"""Files as a release wrote them. They must open, whole, in every later one: never replace them."""

import shutil
from pathlib import Path

import pytest

from epiage_desktop.domain.hashes import method_hash
from epiage_desktop.domain.lab.user import Login
from epiage_desktop.science.models.predict import predict
from epiage_desktop.storage.method_file import read_method
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.casework import cases, signoff
from epiage_desktop.workflows.casework.recomputing import recompute
from epiage_desktop.workflows.methods.methods import method_of, methods
from tests.formats.stored_types import stored_types
from tests.reading import text_of

FOLDER = Path(__file__).parent


@pytest.fixture
def released(tmp_path):
    with Workspace.open(Path(shutil.copyfile(FOLDER / "SIMULATED format 1.epiage", tmp_path / "lab.epiage"))) as opened:
        yield opened


def test_every_kind_of_record_in_a_format_1_workspace_opens(released):
    kinds = stored_types().values()
    assert sum(bool(released.all(kind)) for kind in kinds) == 20
    assert (released.verify(), len(released.history())) == ([], 30)
    assert all(method_hash(method_of(released, entry.id)) == entry.id for entry in methods(released))


def test_its_reports_stand_and_its_signatures_still_count(released):
    signed, issued = cases.cases(released)
    assert "estimated at 40.2 years" in text_of(signoff.case_report(released, issued.id).pdf)
    assert signoff.case_standing(released, issued.id)[1].results[0].estimate.age == pytest.approx(40.216115)
    _, file, step, _ = signoff.case_standing(released, signed.id)
    assert (step, file.results[0].estimate.age) == ("reviewer", pytest.approx(48.315375))
    signoff.sign_case(released, signed.id, file, "reviewer", Login("The reviewer", "several words"))


def test_a_format_1_method_and_bundle_give_the_same_ages():
    model = read_method(FOLDER / "SIMULATED format 1.json").model
    assert predict(model, [(48.11, 22.22, 61.33)]) == pytest.approx([40.792104])
    again = recompute(FOLDER / "SIMULATED format 1.zip")
    assert (len(again.files), again.differences) == (2, [])
