from epiage_desktop.workflows.casework.offered_methods import method_for_platform, offered_methods
from epiage_desktop.workflows.methods.alternatives import adopt_procedure
from epiage_desktop.workflows.methods.approval import retire
from epiage_desktop.workflows.methods.methods import validation_of
from epiage_desktop.workflows.platforms.choice import platform_of_file
from tests.plates import TYPICAL, write_plate, write_table
from tests.workflows.conftest import MANAGER


def add_draft(bench):
    validation = validation_of(bench.workspace, bench.method.id)
    other = next(assessment for assessment in validation.assessments if assessment is not validation.assessment)
    return adopt_procedure(bench.workspace, validation, other)


def test_an_approved_method_comes_before_a_newer_draft(bench):
    draft = add_draft(bench)
    assert offered_methods(bench.workspace) == [bench.method, draft]


def test_the_newer_of_two_drafts_comes_first(draft):
    newer = add_draft(draft)
    assert offered_methods(draft.workspace) == [newer, draft.method]


def test_a_retired_method_is_not_offered(bench):
    retire(bench.workspace, bench.method.id, MANAGER, "A new kit")
    assert offered_methods(bench.workspace) == []


def test_a_file_gets_only_a_method_of_its_own_platform(bench, tmp_path):
    plate = write_plate(tmp_path / "plate.csv", [("X", TYPICAL)])
    betas = write_table(tmp_path / "betas.csv", [["probe", "X"], *([f"cg{number:08}", 0.4] for number in range(20))])
    assert method_for_platform(bench.workspace, platform_of_file(plate)) == bench.method
    assert method_for_platform(bench.workspace, platform_of_file(betas)) is None
