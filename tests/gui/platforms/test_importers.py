import pytest

from epiage_desktop.example.array_files import ARRAYS
from epiage_desktop.example.files import CASE_PLATE
from epiage_desktop.gui.platforms.importers import IMPORTERS, page_for_platform
from epiage_desktop.gui.session.places import PageId
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.platforms.choice import STEPS, platform_of_file
from tests.gui import labs


def test_every_platform_has_an_importer():
    assert IMPORTERS.keys() == STEPS.keys()


@pytest.mark.parametrize(
    ("lab", "name", "page"),
    [
        (labs.with_draft, CASE_PLATE, PageId.IMPORT),
        (labs.with_approved_method, CASE_PLATE, PageId.CASES),
        (labs.with_draft, ARRAYS, PageId.ARRAYS),
        (labs.with_approved_method, ARRAYS, PageId.ARRAYS),
    ],
)
def test_a_dropped_file_goes_to_the_page_for_its_platform_and_the_labs_stage(example_folder, lab, name, page):
    with Workspace.from_image(lab()) as workspace:
        assert page_for_platform(workspace, platform_of_file(example_folder / name)) is page


def test_arrays_dropped_on_cases_go_to_their_page_if_no_method_takes_them(analyst, example_folder):
    analyst.open(labs.with_approved_method(), PageId.CASES)
    analyst.drop(example_folder / ARRAYS)
    assert analyst.page.TITLE == "Arrays"
