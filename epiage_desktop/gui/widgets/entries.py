"""A small table that the user types into."""

from collections.abc import Iterable, Sequence
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QTableWidget, QTableWidgetItem, QWidget

from epiage_desktop.gui.widgets.basic import Choice, button, column, row


class _Options(QStyledItemDelegate):
    def __init__(self, parent: QWidget, name: str, options: Sequence[str]) -> None:
        super().__init__(parent)
        self.name, self.options = name, options

    def displayText(self, value: Any, locale: Any) -> str:
        return f"{value}  ▾"

    def createEditor(self, parent: QWidget, option: Any, index: Any) -> QWidget:
        choice = Choice(self.name, zip(self.options, self.options, strict=True))
        choice.setParent(parent)
        choice.activated.connect(lambda: self._chosen(choice))
        QTimer.singleShot(0, choice, choice.showPopup)
        return choice

    def _chosen(self, choice: Choice) -> None:
        self.commitData.emit(choice)
        self.closeEditor.emit(choice, QStyledItemDelegate.EndEditHint.NoHint)


class Entries(QWidget):
    edited = Signal()

    def __init__(self, name: str, titles: Sequence[str], *, grows: bool = True) -> None:
        super().__init__()
        self.titles, self._blank = titles, [""] * len(titles)
        self.grid = grid = QTableWidget(0, len(titles))
        grid.setAccessibleName(name)
        grid.setHorizontalHeaderLabels(list(titles))
        grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        grid.verticalHeader().hide()
        grid.setTabKeyNavigation(False)
        grid.clicked.connect(lambda index: index.column() and grid.edit(index))
        grid.itemChanged.connect(lambda: self.edited.emit())
        layout = column(grid, grow=grid)
        if grows:
            remove = button("Remove row", lambda: grid.removeRow(grid.currentRow()))
            layout.addLayout(row(button("Add row", lambda: self.fill([*self.rows, self._blank])), remove, None))
        self.setLayout(layout)

    def offer(self, title: str, options: Sequence[str]) -> None:
        """Makes a column a list to choose from."""
        self._blank[at := self.titles.index(title)] = options[0]
        self.grid.setItemDelegateForColumn(at, _Options(self.grid, title, options))

    def fill(self, rows: Iterable[Sequence[str]], *, named: bool = False) -> None:
        """With `named`, the first column cannot be edited."""
        given = list(rows)
        self.grid.blockSignals(True)
        self.grid.setRowCount(len(given))
        for at, texts in enumerate(given):
            for place, text in enumerate(texts):
                self.grid.setItem(at, place, item := QTableWidgetItem(text))
                if named and not place:
                    item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
        self.grid.blockSignals(False)

    def cell(self, at: int, place: int) -> QTableWidgetItem:
        item = self.grid.item(at, place)
        assert item
        return item

    @property
    def rows(self) -> list[list[str]]:
        places = range(len(self.titles))
        return [[self.cell(at, place).text().strip() for place in places] for at in range(self.grid.rowCount())]
