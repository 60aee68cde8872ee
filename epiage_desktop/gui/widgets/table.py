"""A table that sorts, filters and copies, and stays smooth at a quarter of a million rows."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QLocale, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QAction, QFont, QKeySequence
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView, QWidget

from epiage_desktop.domain.common.wording import counted
from epiage_desktop.gui import theme
from epiage_desktop.gui.widgets.basic import Field, column, label, row, tip
from epiage_desktop.reports.layout.csv_table import Cell, csv_text
from epiage_desktop.reports.layout.document import Table, shown

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
STATUS_COLUMNS = ("Status", "Quality", "Verdict", "State")
WIDEST = 380  # pixels; the tool tip has the rest
TOP = QModelIndex()
# Qt asks for seven roles a cell at every paint, and comparing enums is slow.
DISPLAY, TOOL_TIP, ALIGNMENT, FOREGROUND, FONT = (
    role.value
    for role in (Role.DisplayRole, Role.ToolTipRole, Role.TextAlignmentRole, Role.ForegroundRole, Role.FontRole)
)
RIGHT = (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter).value
LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value
TERMS = {
    "MAD": "Mean absolute deviation: how many years an estimate is off, on average.",
    "RMSE": "Root mean square error: like MAD, but a few large errors weigh more.",
    "r": "Pearson's correlation of estimated with true age. 1 is a perfect line.",
    "Bias": "The mean of estimated less true age. Above 0, people read too old.",
    "Inside": "Coverage: the share of people whose true age lies inside their interval.",
    "Scheme": "PCRs x sequencing runs of each PCR.",
    "CI": "Confidence interval: how far the figure beside it could be off, with so many donors.",
}


class _Rows(QAbstractTableModel):
    """Sorts and filters a list of row numbers itself; a proxy model would call Python for every comparison."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.table = Table("", (), ())
        self.order: list[int] = []
        self.numeric: list[bool] = []
        self.texts: list[str] = []
        self.bold = QFont()
        self.bold.setBold(True)

    def arrange(self, table: Table, words: Sequence[str], by: int, descending: bool) -> None:
        self.beginResetModel()
        rows = table.rows
        if table is not self.table:
            self.table, self.texts = table, []
            self.numeric = [
                any(isinstance(cells[at], int | float) for cells in rows[:200]) for at in range(len(table.columns))
            ]
        order = list(range(len(rows)))
        if words:
            worded = [at for at, numeric in enumerate(self.numeric) if not numeric]
            self.texts = self.texts or [" ".join([str(cells[at] or "") for at in worded]).casefold() for cells in rows]
            for word in words:
                order = [number for number in order if word in self.texts[number]]
        if 0 <= by < len(table.columns):
            cells: list[Any] = [each[by] for each in rows]
            numbers = sorted((n for n in order if isinstance(cells[n], int | float)), key=cells.__getitem__)
            texts = sorted((n for n in order if isinstance(cells[n], str)), key=lambda n: cells[n].casefold())
            order = (numbers + texts)[:: -1 if descending else 1] + [n for n in order if cells[n] is None]
        self.order = order
        self.endResetModel()

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.order)

    def columnCount(self, parent: Index = TOP) -> int:
        return len(self.table.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.table.columns):
            return None
        title = self.table.columns[section].title
        if role == TOOL_TIP:
            return tip(" ".join(TERMS[word] for word in title.replace(",", " ").split() if word in TERMS) or title)
        if role == ALIGNMENT:
            return RIGHT if self.numeric[section] else LEFT
        return self._spaced(section, title) if role == DISPLAY else None

    def _spaced(self, at: int, text: str) -> str:
        """Keeps a number clear of the text that starts right beside it."""
        return f"{text}   " if self.numeric[at] else text

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == ALIGNMENT:
            return RIGHT if self.numeric[index.column()] else LEFT
        if role == FONT:
            return self.bold if self.order[index.row()] in self.table.strong else None
        if role not in (DISPLAY, TOOL_TIP, FOREGROUND):
            return None
        heading = self.table.columns[index.column()]
        cell = self.table.rows[self.order[index.row()]][index.column()]
        if role == FOREGROUND:
            tone = heading.title in STATUS_COLUMNS and theme.STATUS_TONES.get(str(cell))
            return theme.colour(tone) if tone else None
        text = shown(cell, heading.decimals)
        return self._spaced(index.column(), text) if role == DISPLAY else tip(text)


class TableView(QWidget):
    """Rows are always named by their place in the table that was shown, however it is sorted."""

    selected = Signal(int)  # -1 for none
    activated = Signal(int)

    def __init__(self, name: str, *, filtered: bool = False) -> None:
        super().__init__()
        self._rows = _Rows(self)
        self.view = view = QTableView()
        view.setAccessibleName(name)
        view.setModel(self._rows)
        view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        view.setAlternatingRowColors(True)
        view.setShowGrid(False)
        view.setWordWrap(False)
        view.setTabKeyNavigation(False)
        view.verticalHeader().hide()
        view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + 8)
        header = view.horizontalHeader()
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._rearrange)
        view.selectionModel().currentRowChanged.connect(lambda: self.selected.emit(self.current))
        view.activated.connect(lambda: self.activated.emit(self.current))
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for text, keys, chosen in (
            ("Copy", QKeySequence(QKeySequence.StandardKey.Copy), self.copy),
            ("Copy the whole table", QKeySequence("Ctrl+Shift+C"), lambda: self.copy(whole=True)),
            ("Sort by this column", QKeySequence("Ctrl+Space"), self._sort_by_current),
        ):
            action = QAction(text, view, shortcut=keys, shortcutContext=Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(lambda _=False, chosen=chosen: chosen())
            view.addAction(action)
        self.filter = Field(f"Search {name}", hint="Search")
        self.filter.setClearButtonEnabled(filtered)
        self.filter.textChanged.connect(self._rearrange)
        self._count, self._note = label(look="quiet", wrap=False), label(look="quiet")
        self.setLayout(column(row(self.filter, self._count), view, self._note, grow=view))
        if not filtered:
            self.hide_search()
        self._note.hide()

    def hide_search(self) -> None:
        self.filter.hide()
        self._count.hide()

    @property
    def table(self) -> Table:
        return self._rows.table

    @property
    def current(self) -> int:
        at = self.view.currentIndex().row()
        return self._rows.order[at] if at >= 0 else -1

    @property
    def selection(self) -> list[int]:
        spans = self.view.selectionModel().selection()
        places = {at for i in range(spans.count()) for at in range(spans.at(i).top(), spans.at(i).bottom() + 1)}
        return [self._rows.order[at] for at in sorted(places)]

    def show_table(self, table: Table, widest_allowed: int = WIDEST) -> None:
        """Selects nothing, and sends no signal."""
        self._arrange(table)
        metrics = self.view.fontMetrics()
        for at, heading in enumerate(table.columns):
            texts = (shown(cells[at], heading.decimals) for cells in (*table.rows[:60], *table.rows[-20:]))
            widest = metrics.horizontalAdvance(max(texts, key=len, default="")) * (1.15 if table.strong else 1.04)
            self.view.setColumnWidth(
                at,
                min(
                    int(max(widest, metrics.horizontalAdvance(heading.title) + 10)) + 16 + 10 * self._rows.numeric[at],
                    widest_allowed,
                ),
            )
        if not all(self._rows.numeric[-1:]):
            self.view.setColumnWidth(len(table.columns) - 1, 150)  # it stretches to what is left
        self.view.horizontalHeader().setStretchLastSection(not all(self._rows.numeric[-1:]))
        self._note.setText(table.note)
        self._note.setVisible(bool(table.note))

    def wrap(self) -> None:
        """For a few rows of long text."""
        self.view.setWordWrap(True)
        self.view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view.horizontalHeader().sectionResized.connect(self.view.resizeRowsToContents)

    def select(self, number: int) -> None:
        if number in self._rows.order:
            index = self._rows.index(self._rows.order.index(number), 0)
            self.view.setCurrentIndex(index)
            self.view.scrollTo(index)

    def copy(self, *, whole: bool = False) -> None:
        """Tab-separated with its headings, in this computer's decimal sign, as Excel pastes it."""
        point = QLocale.system().decimalPoint()
        numbers = self._rows.order if whole else self.selection or self._rows.order
        rows: list[Sequence[Cell]] = [self.table.rows[number] for number in numbers]
        QApplication.clipboard().setText(csv_text([each.title for each in self.table.columns], rows, "\t", point))

    def _sort_by_current(self) -> None:
        header, at = self.view.horizontalHeader(), self.view.currentIndex().column()
        again = header.sortIndicatorSection() == at and header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder
        header.setSortIndicator(at, Qt.SortOrder.DescendingOrder if again else Qt.SortOrder.AscendingOrder)

    def _rearrange(self) -> None:
        current = self.current
        self._arrange(self.table)
        self.select(current)
        if self.current != current:
            self.selected.emit(self.current)

    def _arrange(self, table: Table) -> None:
        header = self.view.horizontalHeader()
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        self._rows.arrange(table, self.filter.text().casefold().split(), header.sortIndicatorSection(), descending)
        left, whole = len(self._rows.order), counted(len(table.rows), "row")
        self._count.setText(whole if left == len(table.rows) else f"{left:,} of {whole}")
