"""Asking who is at the keyboard."""

from epiage_desktop.domain.lab.user import Login, UserRole
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.inputs import Choice, Field, plain_options
from epiage_desktop.workflows.lab.users import users

NAME_LABELS: dict[UserRole | None, str] = {
    None: "Your name",
    "analyst": "Analyst",
    "reviewer": "Reviewer",
    "manager": "Manager",
}


class LoginFields:
    """Adds a name and a passphrase to a form. Where nobody has the role, it asks for neither."""

    def __init__(self, form: Form, role: UserRole | None = None) -> None:
        workspace = form.session.workspace
        names = [user.name for user in users(workspace, role) if user.roles]
        self.name = Choice(NAME_LABELS[role], plain_options(names), workspace.signed_in)
        self.passphrase = Field("Passphrase", secret=True)
        if names:
            form.fields.add(self.name)
            form.fields.add(self.passphrase)

    @property
    def login(self) -> Login | None:
        if not self.name.value:
            return None
        return Login(self.name.value, self.passphrase.text())
