"""Adding users, and changing their roles and passphrases."""

from PySide6.QtWidgets import QCheckBox, QWidget

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.lab.user import ROLES, Login, User, UserRole
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.inputs import Choice
from epiage_desktop.gui.widgets.login import LoginFields
from epiage_desktop.gui.widgets.text import Label
from epiage_desktop.workflows.lab.users import SHORTEST_PASSPHRASE, add_user, change_user, users

INTRO = "Bench computers share a login, so each person signs with a passphrase of their own."


class UsersForm(Form):
    def __init__(self, parent: QWidget, session: Session) -> None:
        existing = users(session.workspace)
        super().__init__(parent, session, "Users", INTRO if existing else f"{INTRO} The first user is a manager.")
        self._roles_of_new_user: list[UserRole] = ["analyst"] if existing else list(ROLES)
        fields = self.fields
        options = [(_name_with_roles(user), user) for user in existing]
        self._user = fields.add(Choice("User", [("A new user", None), *options]))
        self._name = fields.add_field("Name", hint="As it is to stand on reports")
        self._role_boxes = {role: fields.add(QCheckBox(f"{role.title()}: {duty}")) for role, duty in ROLES.items()}
        hint = f"At least {SHORTEST_PASSPHRASE} characters"
        self._passphrase = fields.add_field("New passphrase", hint=hint, secret=True)
        self._passphrase_again = fields.add_field("Again", secret=True)
        if existing:
            fields.addRow(Label("Confirmed by a manager, or by the user for their own passphrase:", "quiet"))
        self._confirmer = LoginFields(self)
        self._user.currentIndexChanged.connect(self._show_user)
        self._show_user()

    def _show_user(self) -> None:
        user = self._user.value
        self._name.setText(user.name if user else "")
        self._name.setEnabled(user is None)
        roles = user.roles if user else self._roles_of_new_user
        for role, box in self._role_boxes.items():
            box.setChecked(role in roles)

    def submit(self) -> None:
        if self._passphrase.text() != self._passphrase_again.text():
            raise Refusal("The two passphrases differ.")
        login = Login(self._name.value, self._passphrase.text())
        roles = [role for role, box in self._role_boxes.items() if box.isChecked()]
        save = change_user if self._user.value else add_user
        status = f"Saved the user {login.name}."
        self.write(save, login, roles, self._confirmer.login, done=lambda _: self.session.show_status(status))


def _name_with_roles(user: User) -> str:
    return f"{user.name} ({', '.join(user.roles) or 'no role'})"


def sign_out(session: Session) -> None:
    session.workspace.signed_in = ""
    session.show_status("Signed out. The next decision asks for a passphrase.")
