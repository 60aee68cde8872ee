"""A figure, drawn in a child process to fit its place."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from epiage_desktop.figures.export import picture
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.basic import button, column, row


class FigureView(QWidget):
    def __init__(self, session: Session, name: str, empty: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(240, 160)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.session, self.empty = session, empty
        self.pixmap = QPixmap()
        self._drawing: tuple[Callable[..., Any], tuple[object, ...]] | None = None
        self._stale = False
        self._resized = QTimer(self, singleShot=True, interval=120)
        self._resized.timeout.connect(self._redraw)
        self._save = button("Save figure…", self.save, explain="Save this figure as PNG or SVG.")
        self._save.setStyleSheet("padding: 1px 8px")
        self.setLayout(column(None, row(None, self._save)))
        self._save.hide()
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction("Save figure…", self.save)
        self.addAction("Copy figure", lambda: QApplication.clipboard().setPixmap(self.pixmap))

    def draw(self, figure: Callable[..., Any], *arguments: object) -> None:
        """Shows `figure(*arguments)`, a module-level function that returns a matplotlib figure."""
        self.clear()  # the last figure must never stand beside another sample's numbers
        self._drawing = (figure, arguments)
        self._redraw()

    def clear(self) -> None:
        self._drawing, self.pixmap = None, QPixmap()
        self._save.hide()
        self.update()

    def save(self) -> None:
        kinds = "PNG picture (*.png);;SVG drawing (*.svg)"
        if self._drawing and (path := files.save_path(self, "Save figure", f"{self.accessibleName()}.png", kinds)):
            self.session.jobs.run(
                self,
                "Drawing the figure",
                picture,
                *self._drawing,
                "svg" if path.suffix.lower() == ".svg" else "png",
                done=lambda data: files.save(self, self.session, {path: data}),
            )

    def _redraw(self) -> None:
        self._stale = not self.isVisible()
        if (drawing := self._drawing) and not self._stale:
            size = (self.width(), self.height() - self._save.sizeHint().height(), self.devicePixelRatioF())
            self.session.jobs.fetch(self, picture, *drawing, "png", size, done=lambda png: self._show(drawing, png))

    def _show(self, drawing: object, png: bytes) -> None:
        if drawing is self._drawing:
            self.pixmap.loadFromData(png)
            self.pixmap.setDevicePixelRatio(self.devicePixelRatioF())
            self._save.show()
            self.update()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._resized.stop()
            self._redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._drawing:
            self._resized.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("white"))
            painter.drawPixmap(0, 0, self.pixmap)
            if self.pixmap.isNull():
                painter.setPen(QColor("#555c66"))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect(), flags, "Drawing…" if self._drawing else self.empty)
