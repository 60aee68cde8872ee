"""The forms in which a manager approves or retires a method."""

from PySide6.QtWidgets import QWidget

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.method.approval import MethodEntry
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.login import LoginFields
from epiage_desktop.workflows.methods.approval import SignedApproval, approve, retire, shortfalls, sign_approval
from epiage_desktop.workflows.methods.methods import method_of


class ApprovalForm(Form):
    """The report is made in a child process first, and then stored with the approval."""

    def __init__(self, parent: QWidget, session: Session, entry: MethodEntry) -> None:
        faults = [sentence(fault) for fault in shortfalls(session.workspace, entry)]
        tissue = method_of(session.workspace, entry.id).tissue
        intro = " ".join([f"{entry.label} is frozen with its report, and can then be used on {tissue}.", *faults])
        super().__init__(parent, session, "Approve the method", intro, confirm="Approve")
        self._entry = entry
        self._reason = self.fields.add_field("Reason", hint="Needed, for the above" if faults else "Optional")
        self._manager = LoginFields(self, "manager")
        self.rejected.connect(session.jobs.cancel)

    def submit(self) -> None:
        self.confirm.setEnabled(False)
        self.banner.show_text("Making the validation report…")
        self.session.jobs.run(
            self,
            "Making the report",
            sign_approval,
            self.session.workspace,
            self._entry.id,
            self._manager.login,
            self._reason.value,
            done=self._store,
            refused=self.show_refusal,
        )

    def _store(self, signed: SignedApproval) -> None:
        self.confirm.setEnabled(True)
        self.write(approve, signed)

    def show_refusal(self, refusal: Refusal) -> None:
        self.confirm.setEnabled(True)
        super().show_refusal(refusal)


def ask_to_retire(parent: QWidget, session: Session, entry: MethodEntry) -> None:
    intro = f"No further report can be signed with {entry.label}."
    form = Form(parent, session, "Retire the method", intro, confirm="Retire")
    reason = form.fields.add_field("Reason")
    manager = LoginFields(form, "manager")
    form.ask(lambda: form.write(retire, entry.id, manager.login, reason.value))
