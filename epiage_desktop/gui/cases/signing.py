"""The form in which a case is signed."""

from PySide6.QtWidgets import QWidget

from epiage_desktop.domain.casework.case import Case
from epiage_desktop.domain.casework.case_file import CaseFile
from epiage_desktop.domain.casework.statement import statement
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.login import LoginFields
from epiage_desktop.workflows.casework.reviewers import next_reviewer
from epiage_desktop.workflows.casework.signoff import Signer, sign_case

MOST_STATEMENTS = 8  # more would not fit on the screen


class SigningForm(Form):
    """It signs `file`, which is what it shows. If the case has changed meanwhile, the signature is refused."""

    def __init__(self, parent: QWidget, session: Session, case: Case, file: CaseFile, role: Signer) -> None:
        super().__init__(parent, session, f"Sign as {role}", _statements(file), confirm="Sign")
        self._case = case
        self._file = file
        self._role = role
        self._signer = LoginFields(self, role)
        if reviewer := next_reviewer(session.workspace, file):
            self._signer.name.choose(reviewer.name)
        self._comment = self.fields.add_field("Comment", hint="Optional; printed in the report")

    def submit(self) -> None:
        login = self._signer.login
        if not login:
            raise Refusal(f"This workspace has no {self._role} yet. Add one under Lab > Users.")
        self.write(sign_case, self._case.id, self._file, self._role, login, self._comment.value)


def _statements(file: CaseFile) -> str:
    basis = file.basis
    paragraphs = [statement(result.estimate, basis.method, basis.sentence) for result in file.results[:MOST_STATEMENTS]]
    if len(file.results) > MOST_STATEMENTS:
        paragraphs.append(f"And {len(file.results) - MOST_STATEMENTS} more, as in the table.")
    return "\n\n".join(paragraphs)
