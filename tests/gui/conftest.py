import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QTabWidget, QWidget

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.gui.app import dress
from epiage_desktop.gui.main_window import MainWindow
from epiage_desktop.gui.widgets import files


@pytest.fixture(scope="session", autouse=True)
def dressed(qapp):
    dress(qapp)


class Analyst:
    """Works the window by what it shows: button texts and field names."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.session = qtbot, window, window.session
        self.refusals, self.crashes, self.paths = [], [], []
        self.session.jobs.failed.connect(
            lambda error: (self.refusals if isinstance(error, Refusal) else self.crashes).append(str(error))
        )

    def wait(self, milliseconds=5):
        for _ in range(2):  # one job's end may start the next
            self.qtbot.wait(milliseconds)
            self.qtbot.waitUntil(lambda: self.session.jobs.idle, timeout=300_000)
        assert not self.crashes

    @property
    def top(self):
        return QApplication.activeModalWidget() or self.window

    def dialog(self):
        self.wait()
        assert isinstance(self.top, QDialog), f"no dialog is open; refused: {self.refusals}"
        return self.top

    def go(self, name):
        self.window.go(name)
        self.wait()
        return self.window.page

    def drop(self, *paths):
        self.window.take(list(paths))
        self.wait()

    def menu(self, text):
        menus = [action.menu() for action in self.window.menuBar().actions()]
        next(a for menu in menus for a in menu.actions() if a.text().replace("&", "") == text).trigger()
        self.wait()

    def tab(self, text):
        for tabs in self.top.findChildren(QTabWidget):
            titles = [tabs.tabText(at) for at in range(tabs.count())]
            if tabs.isVisible() and text in titles:
                tabs.setCurrentIndex(titles.index(text))
        self.wait()

    def find(self, name):
        """The visible widget with that accessible name."""
        return next(w for w in self.top.findChildren(QWidget) if w.accessibleName() == name and w.isVisible())

    def button(self, text):
        buttons = [each for each in self.top.findChildren(QAbstractButton) if each.isVisible()]
        return next(each for each in buttons if each.text().replace("&", "").strip().startswith(text))

    def click(self, text, *paths):
        """`paths` are the answers to the file dialogs that it opens."""
        self.paths += paths
        assert self.button(text).isEnabled(), f"{text} is disabled"
        self.button(text).click()
        self.wait()

    def type(self, **fields):
        """An underscore is a space in a field's name."""
        for name, text in fields.items():
            field = self.find(name.replace("_", " "))
            setter = next(each for each in ("setCurrentText", "setPlainText", "setText") if hasattr(field, each))
            getattr(field, setter)(text)
        self.wait()

    def fill(self, confirm, **fields):
        """Completes the open form. Gives its complaint if it stays open."""
        dialog = self.dialog()
        self.type(**fields)
        self.click(confirm)
        return dialog.banner.text() if self.top is dialog else ""


@pytest.fixture
def analyst(qtbot, monkeypatch):
    window = MainWindow()
    made = Analyst(qtbot, window)
    for name in ("save_path", "open_path", "folder_path"):
        monkeypatch.setattr(files, name, lambda *_: made.paths.pop(0) if made.paths else None)
    monkeypatch.setattr(files, "open_paths", lambda *_: [made.paths.pop(0) for _ in list(made.paths)])
    window.resize(1366, 720)
    window.show()
    qtbot.waitUntil(lambda: window.ready, timeout=60_000)
    yield made
    while made.top is not window:
        made.top.close()
    window.session.close()
    window.hide()
    window.deleteLater()


def column(view, title):
    at = [each.title for each in view.table.columns].index(title)
    return [row[at] for row in view.table.rows]
