"""The manual: the pages of the docs, in a window of their own."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from epiage_desktop.bundled import bundled
from epiage_desktop.gui.widgets.layouts import row, set_margin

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
PICTURE_WIDTH = 760  # pixels, which fit beside the list of chapters


class _ChapterView(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        ratio = self.devicePixelRatioF()
        image = QImage(str(bundled("docs", "images", QUrl(name).fileName())))
        image = image.scaledToWidth(round(PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        return image


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._paths = [bundled("docs", f"{name}.md") for name in CHAPTERS]
        self._text = _ChapterView()
        self._text.setAccessibleName("Manual")
        self._text.document().setDocumentMargin(14)
        chapters = QListWidget()
        chapters.setAccessibleName("Chapters")
        chapters.addItems([_title_of(path) for path in self._paths])
        chapters.setFixedWidth(210)
        chapters.currentRowChanged.connect(self._show_chapter)
        chapters.setCurrentRow(0)
        layout = row(chapters, self._text, grow=self._text)
        set_margin(layout, 8)
        self.setLayout(layout)
        self.resize(1060, 680)

    def _show_chapter(self, number: int) -> None:
        self._text.setSource(QUrl.fromLocalFile(self._paths[number]))


def _title_of(chapter: Path) -> str:
    first_line = chapter.read_text("utf-8").splitlines()[0]
    return first_line.removeprefix("# ")
