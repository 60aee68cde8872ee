"""A figure, drawn in a child process to fit its place."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from epiage_desktop.figures.export import picture
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.buttons import Button
from epiage_desktop.gui.widgets.layouts import STRETCH, column, row
from epiage_desktop.gui.widgets.theme import TONES

PICTURE_KINDS = "PNG picture (*.png);;SVG drawing (*.svg)"
RESIZE_PAUSE_MS = 120  # a figure is drawn again only once the window has stopped changing size


class Drawing(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[object, ...]


class FigureView(QWidget):
    def __init__(self, session: Session, name: str, empty_text: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(240, 160)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.pixmap = QPixmap()
        self._session = session
        self._empty_text = empty_text
        self._drawing: Drawing | None = None
        self._draw_when_shown = False
        self._resize_pause = QTimer(self, singleShot=True, interval=RESIZE_PAUSE_MS)
        self._resize_pause.timeout.connect(self._redraw)
        self._save_button = Button("Save figure…", self._save, explain="Save this figure as PNG or SVG.")
        self._save_button.setStyleSheet("padding: 1px 8px")
        self.setLayout(column(STRETCH, row(STRETCH, self._save_button)))
        self._save_button.hide()
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction("Save figure…", self._save)
        self.addAction("Copy figure", lambda: QApplication.clipboard().setPixmap(self.pixmap))

    def draw(self, function: Callable[..., Any], *arguments: object) -> None:
        """Shows `function(*arguments)`, a module-level function that returns a matplotlib figure."""
        self.clear()  # the last figure must never stand beside another sample's numbers
        self._drawing = Drawing(function, arguments)
        self._redraw()

    def clear(self) -> None:
        self._drawing = None
        self.pixmap = QPixmap()
        self._save_button.hide()
        self.update()

    def _save(self) -> None:
        if not self._drawing:
            return
        path = files.save_path(self, "Save figure", f"{self.accessibleName()}.png", PICTURE_KINDS)
        if not path:
            return
        kind = "svg" if path.suffix.lower() == ".svg" else "png"

        def save(data: bytes) -> None:
            files.save_files(self, self._session, {path: data})

        self._session.jobs.run(self, "Drawing the figure", picture, *self._drawing, kind, done=save)

    def _redraw(self) -> None:
        self._draw_when_shown = not self.isVisible()
        if self._drawing and self.isVisible():
            height = self.height() - self._save_button.sizeHint().height()
            size = (self.width(), height, self.devicePixelRatioF())
            show = partial(self._show_picture, self._drawing)
            self._session.jobs.fetch(self, picture, *self._drawing, "png", size, done=show)

    def _show_picture(self, drawing: Drawing, png: bytes) -> None:
        if drawing is not self._drawing:  # another was asked for meanwhile
            return
        self.pixmap.loadFromData(png)
        self.pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        self._save_button.show()
        self.update()

    def showEvent(self, event: QShowEvent) -> None:
        if self._draw_when_shown:
            self._resize_pause.stop()
            self._redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._drawing:
            self._resize_pause.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("white"))
            painter.drawPixmap(0, 0, self.pixmap)
            if self.pixmap.isNull():
                painter.setPen(QColor(TONES["quiet"].on_light))
                centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect(), centred, "Drawing…" if self._drawing else self._empty_text)
