"""Erasing a donor."""

from PySide6.QtWidgets import QWidget

from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.inputs import Choice
from epiage_desktop.gui.widgets.login import LoginFields
from epiage_desktop.gui.widgets.notices import show_notice
from epiage_desktop.workflows.lab.erasure import erase_donor

INTRO = (
    "For a donor who withdraws consent. Their name, age and wells are erased from the workspace and its history, with "
    "the imported files that hold them. This cannot be undone. Methods that were validated on them stay."
)
SETS = (("The donors", "donors"), ("The reference set", "reference"), ("Arrays that are in no case", "arrays"))


class ErasureForm(Form):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, "Erase a donor", INTRO, confirm="Erase for good")
        self._owner = parent
        self._name = self.fields.add_field("Donor", hint="The sample's name")
        self._reason = self.fields.add_field("Reason")
        self._among = self.fields.add(Choice("Among", SETS))
        self._manager = LoginFields(self, "manager")

    def submit(self) -> None:
        login = self._manager.login
        self.write(erase_donor, self._name.value, self._among.value, self._reason.value, login, done=self._announce)

    def _announce(self, what_was_erased: str) -> None:
        show_notice(self._owner, "Erased", what_was_erased)
