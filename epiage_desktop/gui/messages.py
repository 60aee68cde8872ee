"""What the analyst sees when something is refused or goes wrong."""

from PySide6.QtWidgets import QApplication, QWidget

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.gui.widgets.basic import sentence
from epiage_desktop.gui.widgets.form import tell
from epiage_desktop.workflows.lab.crashes import log, log_path


def report_error(window: QWidget, error: BaseException) -> None:
    parent = QApplication.activeModalWidget() or window
    if isinstance(error, Refusal):
        tell(parent, "Not done", sentence(error), warning=True)
        return
    log(error)
    if not parent.property("crash"):  # an error that recurs at every paint must not bury the window
        text = (
            "EpiAge met an unexpected error, and did not finish that step. Everything that you did before it is kept."
            f"\n\nThe details, with no names or measurements, are in {log_path()}"
        )
        tell(parent, "Something went wrong", text, warning=True).setProperty("crash", True)
