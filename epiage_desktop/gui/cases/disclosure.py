"""Making and saving a case's disclosure bundle."""

from PySide6.QtWidgets import QWidget

from epiage_desktop.domain.casework.case import Case
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.workflows.casework.disclosure import disclose, save_bundle

CONTENTS = "It holds this case's inputs, method, decisions and reports, and nothing of another case."


def disclose_case(parent: QWidget, session: Session, case: Case) -> None:
    def ask_to_save(bundle_and_notice: tuple[bytes, str]) -> None:
        bundle, notice = bundle_and_notice
        DisclosureForm(parent, session, case, bundle, notice).ask()

    session.jobs.run(parent, "Making the bundle", disclose, session.workspace, case.id, done=ask_to_save)


class DisclosureForm(Form):
    def __init__(self, parent: QWidget, session: Session, case: Case, bundle: bytes, notice: str) -> None:
        super().__init__(parent, session, "Disclose the case", f"{CONTENTS}\n\n{notice}", confirm="Save…")
        self._case = case
        self._bundle = bundle

    def submit(self) -> None:
        path = files.save_path(self, "Save the bundle", f"Case {self._case.details.reference}.zip", "Bundle (*.zip)")
        if path:
            status = f"Saved {path}"
            self.write(save_bundle, self._case.id, path, self._bundle, done=lambda _: self.session.show_status(status))
