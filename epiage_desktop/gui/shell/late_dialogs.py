"""The menus' dialogs, each imported when it is first opened, so that the first window does not wait for them."""

from PySide6.QtWidgets import QWidget

from epiage_desktop.gui.session.session import Session


class LateDialogs:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window = window
        self._session = session

    def edit_lab(self) -> None:
        from epiage_desktop.gui.lab.details import LabForm

        LabForm(self._window, self._session).ask()

    def edit_limits(self) -> None:
        from epiage_desktop.gui.lab.limits import LimitsForm

        LimitsForm(self._window, self._session).ask()

    def edit_assays(self) -> None:
        from epiage_desktop.gui.lab.assays import AssaysForm

        AssaysForm(self._window, self._session).ask()

    def edit_users(self) -> None:
        from epiage_desktop.gui.lab.users import UsersForm

        UsersForm(self._window, self._session).ask()

    def sign_out(self) -> None:
        from epiage_desktop.gui.lab.users import sign_out

        sign_out(self._session)

    def erase_donor(self) -> None:
        from epiage_desktop.gui.lab.erasure import ErasureForm

        ErasureForm(self._window, self._session).ask()

    def recompute_bundle(self) -> None:
        from epiage_desktop.gui.cases.recomputing import recompute_bundle

        recompute_bundle(self._window, self._session)

    def show_manual(self) -> None:
        from epiage_desktop.gui.help.manual import Manual

        Manual(self._window).show()

    def save_example_files(self) -> None:
        from epiage_desktop.gui.help.commands import save_example_files

        save_example_files(self._window, self._session)

    def run_selftest(self) -> None:
        from epiage_desktop.gui.help.commands import run_selftest

        run_selftest(self._window, self._session)

    def show_about(self) -> None:
        from epiage_desktop.gui.help.commands import show_about

        show_about(self._window)
