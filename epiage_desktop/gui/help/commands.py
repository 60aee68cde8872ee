"""The example's files, the self-test and the licences."""

from PySide6.QtWidgets import QWidget

from epiage_desktop.example.files import example_files
from epiage_desktop.example.selftest import certified
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.notices import show_notice
from epiage_desktop.gui.widgets.report_preview import ReportPreview
from epiage_desktop.reports.layout.document import SOFTWARE
from epiage_desktop.reports.layout.render import Rendered

ABOUT = (
    f"{SOFTWARE}\n\nAge from DNA methylation, after Garali et al. 2020 (Sci Rep 10:15652) and Pipek and Csabai "
    "2023 (J Math Chem). It makes no network connection.\n\nIt uses Qt under the LGPL, version 3. The licences of "
    "all its parts are in the program's folder."
)


def save_example_files(parent: QWidget, session: Session) -> None:
    folder = files.folder_path(parent, "Save the SIMULATED example's files in")
    if not folder:
        return

    def save(contents: dict[str, bytes]) -> None:
        files.save_files(parent, session, {folder / name: data for name, data in contents.items()})

    session.jobs.run(parent, "Making the example", example_files, done=save)


def run_selftest(parent: QWidget, session: Session) -> None:
    def show(certificate: Rendered) -> None:
        ReportPreview(parent, session, "Self-test certificate", certificate).open()

    session.jobs.run(parent, "Running the self-test", certified, session.workspace, done=show)


def show_about(parent: QWidget) -> None:
    show_notice(parent, "About", ABOUT)
