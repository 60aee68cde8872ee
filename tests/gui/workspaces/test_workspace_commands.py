import sqlite3
from contextlib import closing

import pytest
from PySide6.QtWidgets import QMessageBox

from epiage_desktop.gui.workspaces.recent import recent_workspaces, remember_workspace
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.lab.backups import verify
from epiage_desktop.workflows.lab.settings import lab_of
from tests.gui import labs

Answer = QMessageBox.StandardButton


def name_the_lab(analyst, name):
    analyst.menu("Details and reports…")
    assert not analyst.fill("Save", Laboratory=name)


def lab_name_in(path):
    with Workspace.open(path, read_only=True) as workspace:
        return lab_of(workspace).name


def change_outside(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


@pytest.fixture
def unsaved(analyst):
    """An analyst whose work is not in a file."""
    name_the_lab(analyst, "Unsaved lab")
    return analyst


@pytest.fixture
def other_path(tmp_path):
    path = tmp_path / "Other.epiage"
    path.write_bytes(labs.empty())
    return path


def test_a_new_practice_workspace_is_made_where_the_analyst_says(analyst, tmp_path):
    path = tmp_path / "Labor Müller.epiage"
    analyst.click("New workspace")
    analyst.click("For practice")
    analyst.click("Choose where", path)
    assert (analyst.workspace.path, analyst.workspace.practice) == (path, True)
    assert analyst.window.windowTitle() == "Labor Müller - EpiAge Desktop"
    assert analyst.window.practice_notice.text().startswith("SIMULATED")
    assert verify(path)[0] == []


def test_a_new_workspace_is_not_for_practice_unless_ticked(analyst, tmp_path):
    analyst.click("New workspace")
    analyst.click("Choose where", tmp_path / "Lab.epiage")
    assert (analyst.workspace.path, analyst.workspace.practice) == (tmp_path / "Lab.epiage", False)
    assert not analyst.window.practice_notice.isVisible()


def test_a_new_workspace_never_replaces_a_file(analyst, other_path):
    analyst.click("New workspace")
    analyst.click("Choose where", other_path)
    assert "never replaces a workspace" in analyst.dialog().text()
    assert other_path.read_bytes() == labs.empty()
    assert analyst.workspace.path is None


def test_saving_never_replaces_a_file(unsaved, other_path):
    unsaved.menu("Save workspace…", other_path)
    assert "never replaces a workspace" in unsaved.dialog().text()
    assert other_path.read_bytes() == labs.empty()
    assert unsaved.workspace.path is None


def test_saving_keeps_the_work_and_each_later_step(unsaved, tmp_path):
    path = tmp_path / "Lab.epiage"
    unsaved.menu("Save workspace…", path)
    assert lab_name_in(path) == "Unsaved lab"
    name_the_lab(unsaved, "Renamed lab")
    assert lab_name_in(path) == "Renamed lab"


def test_saving_a_saved_workspace_says_where_it_is(analyst):
    path = analyst.open(labs.empty())
    analyst.menu("Save workspace…")
    assert analyst.status == f"Every step is already saved in {path}"


def test_a_window_without_unsaved_work_closes_unasked(analyst):
    assert analyst.window.close()


def test_closing_can_save_unsaved_work(unsaved, tmp_path):
    unsaved.answers.append(Answer.Save)
    unsaved.paths.append(tmp_path / "Lab.epiage")
    assert unsaved.window.close()
    assert lab_name_in(tmp_path / "Lab.epiage") == "Unsaved lab"


def test_closing_can_discard_unsaved_work(unsaved, tmp_path):
    unsaved.answers.append(Answer.Discard)
    assert unsaved.window.close()
    assert (unsaved.answers, list(tmp_path.iterdir())) == ([], [])


@pytest.mark.parametrize("answer", [Answer.Cancel, Answer.Save], ids=["cancelled", "no file chosen"])
def test_the_window_stays_open_while_its_work_is_neither_saved_nor_discarded(unsaved, answer):
    unsaved.answers.append(answer)
    assert not unsaved.window.close()
    assert lab_of(unsaved.workspace).name == "Unsaved lab"


def test_the_window_stays_open_if_saving_fails(unsaved, other_path):
    unsaved.answers.append(Answer.Save)
    unsaved.paths.append(other_path / "inside a file.epiage")
    assert not unsaved.window.close()
    assert unsaved.take_refusal()
    assert lab_of(unsaved.workspace).name == "Unsaved lab"


def test_cancel_keeps_unsaved_work_from_another_workspace(unsaved, other_path):
    unsaved.answers.append(Answer.Cancel)
    unsaved.menu("Open workspace…", other_path)
    assert (unsaved.workspace.path, lab_of(unsaved.workspace).name) == (None, "Unsaved lab")


def test_discarding_opens_the_other_workspace(unsaved, other_path):
    unsaved.answers.append(Answer.Discard)
    unsaved.menu("Open workspace…", other_path)
    assert (unsaved.workspace.path, unsaved.answers) == (other_path, [])


def test_the_recent_list_has_the_last_eight_once_each(analyst, tmp_path):
    for number in (*range(10), 5):
        remember_workspace(tmp_path / f"{number}.epiage")
    assert [path.stem for path in recent_workspaces()] == ["5", "9", "8", "7", "6", "4", "3", "2"]


def test_the_recent_menu_opens_an_earlier_workspace(analyst, other_path):
    analyst.drop(other_path)
    newest = analyst.open(labs.empty())
    menu = analyst.menu_actions()["Open recent"].menu()
    menu.aboutToShow.emit()
    assert [action.text() for action in menu.actions()] == [str(newest), str(other_path)]
    menu.actions()[1].trigger()
    analyst.wait()
    assert analyst.workspace.path == other_path


def test_the_start_page_opens_an_earlier_workspace(analyst, other_path):
    analyst.drop(other_path)
    analyst.open(labs.empty())
    recent = analyst.find("Recent workspaces")
    recent.activated.emit(recent.model().index(1, 0))
    analyst.wait()
    assert analyst.workspace.path == other_path


def test_a_backup_is_restored_beside_the_workspace_and_changes_neither(analyst, tmp_path):
    path = analyst.open(labs.empty())
    name_the_lab(analyst, "Before")
    analyst.menu("Back up")
    [backup] = (tmp_path / "EpiAge backups").iterdir()
    assert analyst.status == f"Backed up to {backup}"
    backup_bytes = backup.read_bytes()
    name_the_lab(analyst, "After")
    analyst.menu("Restore a backup…", backup)
    assert analyst.workspace.path.parent == tmp_path
    assert (lab_of(analyst.workspace).name, lab_name_in(path)) == ("Before", "After")
    assert backup.read_bytes() == backup_bytes


def test_an_edited_backup_is_not_restored(analyst, other_path):
    change_outside(other_path, "DELETE FROM head")
    analyst.menu("Restore a backup…", other_path)
    assert "this backup is not as it was written" in analyst.take_refusal()
    assert analyst.workspace.path is None


def make_newer(path):
    change_outside(path, "PRAGMA user_version = 99")


def cut_short(path):
    path.write_bytes(path.read_bytes()[:5000])


def overwrite_with_text(path):
    path.write_text("sample,age\n" * 100, encoding="utf-8")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (make_newer, "Install a newer EpiAge"),
        (cut_short, "is damaged"),
        (overwrite_with_text, "not an EpiAge workspace"),
    ],
)
def test_a_file_that_cannot_be_opened_is_refused_and_left_as_it_is(analyst, other_path, spoil, cause):
    open_path = analyst.open(labs.empty())
    spoil(other_path)
    spoiled = other_path.read_bytes()
    analyst.menu("Open workspace…", other_path)
    assert cause in analyst.take_refusal()
    assert other_path.read_bytes() == spoiled
    assert (analyst.workspace.path, recent_workspaces()) == (open_path, [open_path])
