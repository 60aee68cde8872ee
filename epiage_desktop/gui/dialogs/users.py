"""Adding users, and changing their roles and passphrases."""

from PySide6.QtWidgets import QCheckBox, QWidget

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.lab.user import ROLES, Login
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets.basic import Choice, label
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.login import LoginFields
from epiage_desktop.workflows.lab.users import SHORTEST_PASSPHRASE, add_user, change_user, users


def edit_users(parent: QWidget, session: Session) -> None:
    present = users(session.workspace)
    intro = "Bench computers share a login, so each person signs with a passphrase of their own."
    form = Form(parent, session, "Users", intro + " The first user is a manager." * (not present))
    options = [(f"{user.name} ({', '.join(user.roles) or 'no role'})", user) for user in present]
    who = form.fields.add(Choice("User", [("A new user", None), *options]))
    name = form.fields.field("Name", hint="As it is to stand on reports")
    roles = {role: form.fields.add(QCheckBox(f"{role.title()}: {does}")) for role, does in ROLES.items()}
    new = form.fields.field("New passphrase", hint=f"At least {SHORTEST_PASSPHRASE} characters", secret=True)
    again = form.fields.field("Again", secret=True)
    if present:
        form.fields.addRow(label("Confirmed by a manager, or by the user for their own passphrase:", "quiet"))
    by = LoginFields(form)

    def show() -> None:
        name.setText(who.value.name if who.value else "")
        name.setEnabled(not who.value)
        for role, box in roles.items():
            box.setChecked(role in (who.value.roles if who.value else ("analyst",) if present else ROLES))

    def submit() -> None:
        if new.text() != again.text():
            raise Refusal("The two passphrases differ.")
        held = [role for role, box in roles.items() if box.isChecked()]
        work, user = change_user if who.value else add_user, Login(name.value, new.text())
        form.write(work, user, held, by.login, done=lambda _: session.say(f"Saved the user {user.name}."))

    who.currentIndexChanged.connect(show)
    show()
    form.ask(submit)


def sign_out(parent: QWidget, session: Session) -> None:
    session.workspace.signed_in = ""
    session.say("Signed out. The next decision asks for a passphrase.")
