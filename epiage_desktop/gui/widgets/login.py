"""Asking who is at the keyboard, and why they do something."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from epiage_desktop.domain.lab.user import Login, UserRole
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets.basic import Choice, Field
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.workflows.lab.users import as_user, users


class LoginFields:
    """A name and a passphrase in a form. A workspace with no users asks for neither."""

    def __init__(self, form: Form, role: UserRole | None = None) -> None:
        workspace = form.session.workspace
        names = [user.name for user in users(workspace, role) if user.roles]
        self.name = Choice((role or "Your name").capitalize(), zip(names, names, strict=True), workspace.signed_in)
        self.passphrase = Field("Passphrase", secret=True)
        for widget in (self.name, self.passphrase) if names else ():
            form.fields.add(widget)

    @property
    def login(self) -> Login | None:
        return Login(self.name.value, self.passphrase.text()) if self.name.value else None


class ReasonForm(Form):
    """For a decision, which the history puts down to a named user once the lab has any."""

    def __init__(self, parent: QWidget, session: Session, title: str, intro: str) -> None:
        super().__init__(parent, session, title, intro, title.split()[0])

    def decide(self, work: Callable[..., Any], arguments: Callable[[str], tuple[object, ...]]) -> None:
        """Asks for the reason, and then calls `work(workspace, *arguments(reason))`."""
        reason = self.fields.field("Reason", hint="Kept in the history, and printed in the report")
        who = LoginFields(self)
        if signed_in := self.session.workspace.signed_in:
            who.passphrase.setPlaceholderText(f"Not needed again for {signed_in}")
        self.ask(lambda: self.write(as_user, who.login, work, *arguments(reason.value)))


def ask_reason(
    parent: QWidget, session: Session, title: str, intro: str, work: Callable[..., Any], *arguments: object
) -> None:
    """Calls `work(workspace, *arguments, reason)`."""
    ReasonForm(parent, session, title, intro).decide(work, lambda reason: (*arguments, reason))
