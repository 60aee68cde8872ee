import pytest
from PySide6.QtWidgets import QMessageBox

from epiage_desktop.example.files import write_example
from epiage_desktop.gui.app import configure_application
from epiage_desktop.gui.session.settings import user_settings
from epiage_desktop.gui.shell.main_window import MainWindow
from epiage_desktop.gui.widgets import files
from epiage_desktop.workflows.lab import users
from tests.gui.analyst import Analyst
from tests.gui.labs import QUICK_SCRYPT_COSTS


@pytest.fixture(scope="session", autouse=True)
def configured_application(qapp):
    configure_application(qapp)


@pytest.fixture(scope="session")
def example_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    write_example(folder)
    return folder


@pytest.fixture
def analyst(qtbot, monkeypatch, tmp_path):
    """At a new window. Its test fails if a refusal came up that the test did not take."""
    user_settings().clear()
    monkeypatch.setattr(users, "SCRYPT_COSTS", QUICK_SCRYPT_COSTS)
    window = MainWindow()
    analyst = Analyst(qtbot, window, tmp_path)
    _answer_system_dialogs(monkeypatch, analyst)
    window.resize(1366, 720)
    window.show()
    analyst.wait_for(lambda: window.ready)
    yield analyst
    analyst.close_dialogs()
    window.session.close()
    window.hide()
    analyst.wait_for(lambda: window.session.jobs.idle)  # the next test's window uses the same child processes
    window.deleteLater()
    assert analyst.refusals == []


def _answer_system_dialogs(monkeypatch, analyst):
    def next_path(*_):
        return analyst.paths.pop(0) if analyst.paths else None

    def all_paths(*_):
        paths = list(analyst.paths)
        analyst.paths.clear()
        return paths

    for name in ("save_path", "open_path", "folder_path"):
        monkeypatch.setattr(files, name, next_path)
    monkeypatch.setattr(files, "open_paths", all_paths)
    monkeypatch.setattr(QMessageBox, "question", lambda *_: analyst.answers.pop(0))
