"""Who may review a case next."""

from epiage_desktop.domain.casework.case_file import CaseFile
from epiage_desktop.domain.lab.user import User
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.lab.users import users


def next_reviewer(workspace: Workspace, file: CaseFile) -> User | None:
    """The first reviewer who has not signed this case. There is none before the analyst has signed."""
    if not file.signatures:
        return None
    signers = {signature.name for signature in file.signatures}
    for user in users(workspace, "reviewer"):
        if user.name not in signers:
            return user
    return None
