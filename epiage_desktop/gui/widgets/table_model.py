"""A table's rows as Qt asks for them: filtered, sorted, aligned and coloured."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QFont

from epiage_desktop.gui.widgets import theme
from epiage_desktop.gui.widgets.text import tool_tip
from epiage_desktop.reports.layout.csv_table import Cell
from epiage_desktop.reports.layout.document import Table, cell_text

Index = QModelIndex | QPersistentModelIndex

NO_TABLE = Table("", (), ())
NO_PARENT = QModelIndex()
ROWS_TO_JUDGE_BY = 200  # a column is numeric if there is a number among its first cells

# Plain numbers, since Qt asks for seven roles a cell at every paint, and comparing enums is slow.
DISPLAY = Qt.ItemDataRole.DisplayRole.value
TOOL_TIP = Qt.ItemDataRole.ToolTipRole.value
ALIGNMENT = Qt.ItemDataRole.TextAlignmentRole.value
FOREGROUND = Qt.ItemDataRole.ForegroundRole.value
FONT = Qt.ItemDataRole.FontRole.value
RIGHT = (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter).value
LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value

GLOSSARY = {
    "MAD": "Mean absolute deviation: how many years an estimate is off, on average.",
    "RMSE": "Root mean square error: like MAD, but a few large errors weigh more.",
    "r": "Pearson's correlation of estimated with true age. 1 is a perfect line.",
    "Bias": "The mean of estimated less true age. Above 0, people read too old.",
    "Inside": "Coverage: the share of people whose true age lies inside their interval.",
    "Scheme": "PCRs x sequencing runs of each PCR.",
    "CI": "Confidence interval: how far the figure beside it could be off, with so many donors.",
}


def _explanation_of(title: str) -> str:
    words = title.replace(",", " ").split()
    return " ".join(GLOSSARY[word] for word in words if word in GLOSSARY) or title


def _is_numeric(table: Table, column: int) -> bool:
    return any(isinstance(cells[column], int | float) for cells in table.rows[:ROWS_TO_JUDGE_BY])


class TableModel(QAbstractTableModel):
    """Sorts and filters a list of row numbers itself; a proxy model would call Python for every comparison."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.table = NO_TABLE
        self.order: list[int] = []  # the table's rows that are on show, from the top
        self.is_numeric: list[bool] = []  # for each column
        self._search_texts: list[str] = []  # for each row, made at the first search
        self._bold = QFont()
        self._bold.setBold(True)

    def arrange(self, table: Table, search_words: Sequence[str], sort_column: int, descending: bool) -> None:
        self.beginResetModel()
        if table is not self.table:
            self.table = table
            self.is_numeric = [_is_numeric(table, column) for column in range(len(table.columns))]
            self._search_texts = []
        order = self._rows_with(search_words)
        if 0 <= sort_column < len(table.columns):
            order = self._sorted(order, sort_column, descending)
        self.order = order
        self.endResetModel()

    def _rows_with(self, words: Sequence[str]) -> list[int]:
        """Numeric columns are not searched."""
        if words and not self._search_texts:
            text_columns = [column for column, is_numeric in enumerate(self.is_numeric) if not is_numeric]
            for cells in self.table.rows:
                texts = [str(cells[column] or "") for column in text_columns]
                self._search_texts.append(" ".join(texts).casefold())
        rows = list(range(len(self.table.rows)))
        for word in words:
            rows = [row for row in rows if word in self._search_texts[row]]
        return rows

    def _sorted(self, rows: list[int], column: int, descending: bool) -> list[int]:
        """Numbers come before texts. Empty cells stay last either way."""
        cells: list[Any] = [row_cells[column] for row_cells in self.table.rows]
        with_numbers = [row for row in rows if isinstance(cells[row], int | float)]
        with_texts = [row for row in rows if isinstance(cells[row], str)]
        empty = [row for row in rows if cells[row] is None]
        with_numbers.sort(key=cells.__getitem__)
        with_texts.sort(key=lambda row: cells[row].casefold())
        filled = with_numbers + with_texts
        if descending:
            filled.reverse()
        return filled + empty

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.order)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.table.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.table.columns):
            return None
        title = self.table.columns[section].title
        if role == DISPLAY:
            return self._padded(section, title)
        if role == TOOL_TIP:
            return tool_tip(_explanation_of(title))
        if role == ALIGNMENT:
            return self._alignment(section)
        return None

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == DISPLAY:
            return self._padded(index.column(), self._text(index))
        if role == ALIGNMENT:
            return self._alignment(index.column())
        if role == FONT:
            return self._bold if self.order[index.row()] in self.table.bold_rows else None
        if role == FOREGROUND:
            return self._status_colour(index)
        if role == TOOL_TIP:
            return tool_tip(self._text(index))
        return None

    def _cell(self, index: Index) -> Cell:
        return self.table.rows[self.order[index.row()]][index.column()]

    def _text(self, index: Index) -> str:
        return cell_text(self._cell(index), self.table.columns[index.column()].decimals)

    def _alignment(self, column: int) -> int:
        return RIGHT if self.is_numeric[column] else LEFT

    def _padded(self, column: int, text: str) -> str:
        """Keeps a number clear of the text that starts right beside it."""
        return f"{text}   " if self.is_numeric[column] else text

    def _status_colour(self, index: Index) -> QColor | None:
        if not self.table.columns[index.column()].is_status:
            return None
        tone = theme.STATUS_TONES.get(str(self._cell(index)))
        return theme.colour(tone) if tone else None
