"""Asking why something is done."""

from collections.abc import Callable
from typing import Any

from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.login import LoginFields
from epiage_desktop.workflows.lab.users import as_user


class ReasonForm(Form):
    """For a decision, which the history puts down to a named user once the lab has any."""

    def ask(self, submit: Callable[[], object] | None = None) -> None:
        """The reason and the login come after the form's other fields."""
        self._reason = self.fields.add_field("Reason", hint="Kept in the history, and printed in the report")
        self._user = LoginFields(self)
        if signed_in := self.session.workspace.signed_in:
            self._user.passphrase.setPlaceholderText(f"Not needed again for {signed_in}")
        super().ask(submit)

    def write_with_reason(self, work: Callable[..., Any], *arguments: object) -> None:
        """Calls `work(workspace, *arguments, reason)` as the user who was named."""
        self.write(as_user, self._user.login, work, *arguments, self._reason.value)
