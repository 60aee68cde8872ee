"""A list of tables and figures, one of them on show."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from PySide6.QtWidgets import QListWidget, QStackedWidget, QWidget

from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets.figure import FigureView
from epiage_desktop.gui.widgets.layouts import row
from epiage_desktop.gui.widgets.table import TableView
from epiage_desktop.gui.widgets.table_model import NO_TABLE
from epiage_desktop.reports.layout.document import Table

LIST_WIDTH = 33  # characters


class TableExhibit(NamedTuple):
    title: str
    table: Table


class FigureExhibit(NamedTuple):
    title: str
    function: Callable[..., Any]
    arguments: tuple[object, ...]


Exhibit = TableExhibit | FigureExhibit


def _is_blank(exhibit: Exhibit) -> bool:
    return isinstance(exhibit, TableExhibit) and not exhibit.table.rows and not exhibit.table.note


class Gallery(QWidget):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self._exhibits: list[Exhibit] = []
        self.titles = QListWidget()
        self.titles.setAccessibleName(name)
        self.titles.setFixedWidth(self.fontMetrics().averageCharWidth() * LIST_WIDTH)
        self.titles.setSpacing(2)
        self.titles.currentRowChanged.connect(self._show_exhibit)
        self.table = TableView(name)
        self.figure = FigureView(session, name)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.table)
        self._stack.addWidget(self.figure)
        self.setLayout(row(self.titles, self._stack, grow=self._stack))

    def offer(self, exhibits: Iterable[Exhibit]) -> None:
        """Stays on the exhibit that is on show, where it can. A table with nothing to say is left out."""
        current = self.titles.currentItem()
        title_on_show = current.text() if current else ""
        self.titles.clear()
        self._exhibits = [exhibit for exhibit in exhibits if not _is_blank(exhibit)]
        titles = [exhibit.title for exhibit in self._exhibits]
        self.titles.addItems(titles)
        self.titles.setCurrentRow(titles.index(title_on_show) if title_on_show in titles else 0)

    def _show_exhibit(self, number: int) -> None:
        exhibit = self._exhibits[number] if 0 <= number < len(self._exhibits) else TableExhibit("", NO_TABLE)
        if isinstance(exhibit, TableExhibit):
            self.table.show_table(exhibit.table)
            self._stack.setCurrentWidget(self.table)
        else:
            self.figure.setAccessibleName(exhibit.title)
            self.figure.draw(exhibit.function, *exhibit.arguments)
            self._stack.setCurrentWidget(self.figure)
