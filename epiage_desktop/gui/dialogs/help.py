"""The manual, the example's files, the self-test and the licences."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from epiage_desktop.bundled import bundled
from epiage_desktop.example.files import example_files
from epiage_desktop.example.selftest import certified
from epiage_desktop.gui.dialogs.preview import Preview
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.basic import row
from epiage_desktop.gui.widgets.form import tell
from epiage_desktop.reports.layout.document import SOFTWARE
from epiage_desktop.reports.layout.render import Rendered

CHAPTERS = (
    "first-day",
    "validation",
    "casework",
    "arrays",
    "formats",
    "methods",
    "limits",
    "commands",
    "performance",
    "installing",
    "architecture",
)
PICTURE_WIDTH = 760


class _Pages(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        image, ratio = QImage(str(bundled("docs", "images", QUrl(name).fileName()))), self.devicePixelRatioF()
        image = image.scaledToWidth(round(PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        return image


def show_manual(parent: QWidget, session: Session) -> None:
    paths = [bundled("docs", f"{name}.md") for name in CHAPTERS]
    dialog, chapters, text = QDialog(parent), QListWidget(), _Pages()
    dialog.setWindowTitle("Manual")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    chapters.setAccessibleName("Chapters")
    chapters.addItems([path.read_text("utf-8").partition("\n")[0].lstrip("# ") for path in paths])
    chapters.setFixedWidth(210)
    text.setAccessibleName("Manual")
    text.document().setDocumentMargin(14)
    chapters.currentRowChanged.connect(lambda at: text.setSource(QUrl.fromLocalFile(paths[at])))
    chapters.setCurrentRow(0)
    layout = row(chapters, text, grow=text)
    layout.setContentsMargins(8, 8, 8, 8)
    dialog.setLayout(layout)
    dialog.resize(1060, 680)
    dialog.show()


def save_example(parent: QWidget, session: Session) -> None:
    def save(made: dict[str, bytes]) -> None:
        if folder:
            files.save(parent, session, {folder / name: data for name, data in made.items()})

    if folder := files.folder_path(parent, "Save the SIMULATED example's files in"):
        session.jobs.run(parent, "Making the example", example_files, done=save)


def run_selftest(parent: QWidget, session: Session) -> None:
    def show(report: Rendered) -> None:
        Preview(parent, session, "Self-test certificate", report)

    session.jobs.run(parent, "Running the self-test", certified, session.workspace, done=show)


def show_about(parent: QWidget, session: Session) -> None:
    text = (
        f"{SOFTWARE}\n\nAge from DNA methylation, after Garali et al. 2020 (Sci Rep 10:15652) and Pipek and Csabai "
        "2023 (J Math Chem). It makes no network connection.\n\nIt uses Qt under the LGPL, version 3. The licences of "
        "all its parts are in the program's folder."
    )
    tell(parent, "About", text)
