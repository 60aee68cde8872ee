"""A list of tables and figures, one of them on show."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QListWidget, QStackedWidget, QWidget

from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets.basic import row
from epiage_desktop.gui.widgets.figure import FigureView
from epiage_desktop.gui.widgets.table import TableView
from epiage_desktop.reports.layout.document import Table

View = Table | partial[Any]


class Gallery(QWidget):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self.list, self._stack = QListWidget(), QStackedWidget()
        self.list.setAccessibleName(name)
        self.list.setFixedWidth(self.fontMetrics().averageCharWidth() * 33)
        self.list.setSpacing(2)
        self.table, self.figure = TableView(name), FigureView(session, name)
        self._stack.addWidget(self.table)
        self._stack.addWidget(self.figure)
        self._views: Mapping[str, View] = {}
        self.list.currentTextChanged.connect(self._show)
        self.setLayout(row(self.list, self._stack, grow=self._stack))

    def offer(self, views: Mapping[str, View | None]) -> None:
        """A figure is its function with its arguments. None, and a table with nothing to say, are left out."""
        shown = self.list.currentItem().text() if self.list.currentItem() else ""
        self._views = {
            name: view
            for name, view in views.items()
            if view and (not isinstance(view, Table) or view.rows or view.note)
        }
        names = list(self._views)
        self.list.clear()
        self.list.addItems(names)
        self.list.setCurrentRow(names.index(shown) if shown in names else 0)

    def _show(self, name: str) -> None:
        view = self._views.get(name, Table("", (), ()))
        if isinstance(view, Table):
            self.table.show_table(view)
            self._stack.setCurrentWidget(self.table)
        else:
            self.figure.setAccessibleName(name)
            self.figure.draw(view.func, *view.args)
            self._stack.setCurrentWidget(self.figure)
