import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QWidget

from epiage_desktop.domain.errors import Refusal
from epiage_desktop.gui.app import dress
from epiage_desktop.gui.session import Session


@pytest.fixture(scope="session", autouse=True)
def dressed(qapp):
    dress(qapp)


@pytest.fixture
def session(qapp):
    made = Session()
    yield made
    made.close()


class Analyst:
    """Works the window by what it shows: button texts and field names."""

    def __init__(self, qtbot, session):
        self.qtbot, self.session, self.refusals, self.crashes = qtbot, session, [], []
        session.jobs.failed.connect(
            lambda error: (self.refusals if isinstance(error, Refusal) else self.crashes).append(str(error))
        )

    def wait(self):
        self.qtbot.wait(1)
        self.qtbot.waitUntil(lambda: self.session.jobs.idle, timeout=300_000)
        assert not self.crashes

    def dialog(self):
        self.wait()
        dialog = QApplication.activeModalWidget()
        assert isinstance(dialog, QDialog), f"no dialog is open; refused: {self.refusals}"
        return dialog

    def find(self, parent, name):
        """The visible widget with that accessible name."""
        return next(w for w in parent.findChildren(QWidget) if w.accessibleName() == name and w.isVisible())

    def click(self, parent, text):
        buttons = {b.text().replace("&", "").strip(): b for b in parent.findChildren(QAbstractButton) if b.isVisible()}
        assert buttons[text].isEnabled(), f"{text} is disabled"
        buttons[text].click()
        self.wait()

    def fill(self, confirm, **fields):
        """Types into the open form (an underscore is a space in a field's name), and confirms it."""
        dialog = self.dialog()
        for name, text in fields.items():
            field = self.find(dialog, name.replace("_", " "))
            (field.setCurrentText if hasattr(field, "setCurrentText") else field.setText)(text)
        self.click(dialog, confirm)
        return dialog


@pytest.fixture
def analyst(qtbot, session):
    return Analyst(qtbot, session)
