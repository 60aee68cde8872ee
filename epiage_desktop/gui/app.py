"""Starts the window."""

import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from epiage_desktop import __version__
from epiage_desktop.bundled import bundled
from epiage_desktop.gui.shell.main_window import MainWindow
from epiage_desktop.gui.widgets.notices import report_error


def configure_application(app: QApplication) -> None:
    app.setApplicationName("EpiAge Desktop")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("epiage")
    app.setWindowIcon(QIcon(str(bundled("resources", "icons", "epiage.png"))))
    app.setStyle("Fusion")  # the one style that follows the light or dark scheme on every system


def run_window(workspace_path: str | None) -> int:
    app = QApplication(sys.argv[:1])
    configure_application(app)
    window = MainWindow()
    sys.excepthook = lambda kind, error, trace: report_error(window, error)
    window.show()
    if workspace_path:
        QTimer.singleShot(0, lambda: window.workspaces.open(Path(workspace_path)))
    return app.exec()
