"""A small table that the user types into."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QTableWidget, QTableWidgetItem, QWidget

from epiage_desktop.gui.widgets.buttons import Button
from epiage_desktop.gui.widgets.inputs import Choice
from epiage_desktop.gui.widgets.layouts import STRETCH, column, row

CHOSEN_VALUE = Qt.ItemDataRole.UserRole  # where a cell keeps the value that its text stands for


class _ChoiceEditor(QStyledItemDelegate):
    def __init__(self, grid: QTableWidget, name: str, texts: Mapping[Any, str]) -> None:
        super().__init__(grid)
        self._grid = grid
        self._name = name
        self._texts = texts

    def displayText(self, value: Any, locale: Any) -> str:
        return f"{value}  ▾"

    def createEditor(self, parent: QWidget, option: Any, index: Any) -> QWidget:
        choice = Choice(self._name, [(text, value) for value, text in self._texts.items()])
        choice.setParent(parent)
        choice.activated.connect(lambda: self._finish(choice))
        QTimer.singleShot(0, choice, choice.showPopup)
        return choice

    def setModelData(self, editor: QWidget, model: Any, index: Any) -> None:
        assert isinstance(editor, Choice)
        cell = self._grid.itemFromIndex(index)
        text = editor.currentText()  # first, since any change to the cell sets the editor back to the cell's text
        with QSignalBlocker(self._grid):  # one edit, one signal
            cell.setData(CHOSEN_VALUE, editor.value)
        cell.setText(text)

    def _finish(self, choice: Choice) -> None:
        self.commitData.emit(choice)
        self.closeEditor.emit(choice, QStyledItemDelegate.EndEditHint.NoHint)


class Entries(QWidget):
    """A cell holds what was typed in it, or, in a column of choices, the value that was chosen.

    With `fixed_rows`, no row can be added or removed, and the first column names the rows and cannot be edited.
    """

    edited = Signal()

    def __init__(self, name: str, titles: Sequence[str], *, fixed_rows: bool = False) -> None:
        super().__init__()
        self._titles = titles
        self._fixed_rows = fixed_rows
        self._choices: dict[int, Mapping[Any, str]] = {}  # by column
        self.grid = QTableWidget(0, len(titles))
        self.grid.setAccessibleName(name)
        self.grid.setHorizontalHeaderLabels(list(titles))
        self.grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.grid.verticalHeader().hide()
        self.grid.setTabKeyNavigation(False)
        self.grid.clicked.connect(self._edit_clicked_cell)
        self.grid.itemChanged.connect(lambda: self.edited.emit())
        layout = column(self.grid, grow=self.grid)
        if not fixed_rows:
            layout.addLayout(row(Button("Add row", self._add_row), Button("Remove row", self._remove_row), STRETCH))
        self.setLayout(layout)

    def offer(self, column_number: int, texts: Mapping[Any, str]) -> None:
        """Makes a column a list to choose from. `texts` has the text of each value; a new row gets the first."""
        self._choices[column_number] = texts
        editor = _ChoiceEditor(self.grid, self._titles[column_number], texts)
        self.grid.setItemDelegateForColumn(column_number, editor)

    def fill(self, rows: Iterable[Sequence[Any]]) -> None:
        """It sends no signal."""
        rows = list(rows)
        with QSignalBlocker(self.grid):
            self.grid.setRowCount(len(rows))
            for row_number, values in enumerate(rows):
                for column_number, value in enumerate(values):
                    self.grid.setItem(row_number, column_number, self._new_cell(column_number, value))

    @property
    def rows(self) -> list[list[Any]]:
        return [self._values_in(row_number) for row_number in range(self.grid.rowCount())]

    def is_ticked(self, row_number: int) -> bool:
        return self._cell(row_number, 0).checkState() == Qt.CheckState.Checked

    def set_ticked(self, row_number: int, ticked: bool) -> None:
        self._cell(row_number, 0).setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)

    def _new_cell(self, column_number: int, value: Any) -> QTableWidgetItem:
        if column_number in self._choices:
            cell = QTableWidgetItem(self._choices[column_number].get(value, str(value)))
            cell.setData(CHOSEN_VALUE, value)
        else:
            cell = QTableWidgetItem(value)
        if self._fixed_rows and column_number == 0:
            cell.setFlags(cell.flags() & ~Qt.ItemFlag.ItemIsEditable)
        return cell

    def _cell(self, row_number: int, column_number: int) -> QTableWidgetItem:
        cell = self.grid.item(row_number, column_number)
        assert cell
        return cell

    def _values_in(self, row_number: int) -> list[Any]:
        values = []
        for column_number in range(len(self._titles)):
            cell = self._cell(row_number, column_number)
            values.append(cell.data(CHOSEN_VALUE) if column_number in self._choices else cell.text().strip())
        return values

    def _edit_clicked_cell(self, index: QModelIndex) -> None:
        if index.column() > 0:  # a click in the first column selects the row, or ticks it
            self.grid.edit(index)

    def _add_row(self) -> None:
        blank = [""] * len(self._titles)
        for column_number, texts in self._choices.items():
            blank[column_number] = next(iter(texts))
        self.fill([*self.rows, blank])

    def _remove_row(self) -> None:
        self.grid.removeRow(self.grid.currentRow())
