"""Message boxes, and what the analyst sees when something is refused or goes wrong."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Text, sentence
from epiage_desktop.gui.widgets.text import refusal_text
from epiage_desktop.workflows.lab.crashes import log, log_path

IS_CRASH_NOTICE = "crash"  # a property of the message box


def show_notice(parent: QWidget, title: str, text: Text, *, warning: bool = False) -> QMessageBox:
    icon = QMessageBox.Icon.Warning if warning else QMessageBox.Icon.Information
    box = QMessageBox(icon, title, "", QMessageBox.StandardButton.Ok, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(sentence(text))
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
    return box


def report_error(window: QWidget, error: BaseException) -> None:
    parent = QApplication.activeModalWidget() or window
    if isinstance(error, Refusal):
        show_notice(parent, "Not done", refusal_text(error), warning=True)
        return
    log(error)
    if parent.property(IS_CRASH_NOTICE):  # an error that recurs at every paint must not bury the window
        return
    text = (
        "EpiAge met an unexpected error, and did not finish that step. Everything that you did before it is kept."
        f"\n\nThe details, with no names or measurements, are in {log_path()}"
    )
    notice = show_notice(parent, "Something went wrong", text, warning=True)
    notice.setProperty(IS_CRASH_NOTICE, True)
