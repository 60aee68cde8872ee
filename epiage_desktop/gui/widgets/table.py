"""A table that sorts, filters and copies, and stays smooth at a quarter of a million rows."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QLocale, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView, QWidget

from epiage_desktop.domain.common.wording import counted
from epiage_desktop.gui.widgets.inputs import Field
from epiage_desktop.gui.widgets.layouts import column, row
from epiage_desktop.gui.widgets.table_model import TableModel
from epiage_desktop.gui.widgets.text import Label
from epiage_desktop.reports.layout.csv_table import csv_text
from epiage_desktop.reports.layout.document import Table, cell_text

NO_ROW = -1
UNSORTED = -1

# A column's width is judged by the longest of its first and last cells, since measuring all would take seconds.
FIRST_ROWS_MEASURED = 60
LAST_ROWS_MEASURED = 20
WIDTH_ALLOWANCE = 1.04  # the text with the most letters is not always the widest
BOLD_WIDTH_ALLOWANCE = 1.15
# In pixels:
WIDEST_COLUMN = 380  # the tool tip has the rest
SORT_ARROW_WIDTH = 10
CELL_PADDING = 16
NUMBER_PADDING = 10
LEAST_STRETCHED_WIDTH = 150


class TableView(QWidget):
    """Rows are always named by their place in the table that was shown, however it is sorted."""

    selected = Signal(int)  # or NO_ROW

    def __init__(self, name: str, *, searchable: bool = False) -> None:
        super().__init__()
        self.model = TableModel(self)
        self.view = QTableView()
        self.view.setAccessibleName(name)
        self.view.setModel(self.model)
        self._set_up_rows()
        self._set_up_header()
        self._add_action("Copy", QKeySequence(QKeySequence.StandardKey.Copy), self.copy_selection)
        self._add_action("Copy the whole table", QKeySequence("Ctrl+Shift+C"), self.copy_all)
        self._add_action("Sort by this column", QKeySequence("Ctrl+Space"), self._sort_by_current_column)
        self.search = Field(f"Search {name}", hint="Search")
        self.search.setClearButtonEnabled(searchable)
        self.search.textChanged.connect(self._rearrange)
        self._row_count = Label(look="quiet", wrap=False)
        self._note = Label(look="quiet")
        self.setLayout(column(row(self.search, self._row_count), self.view, self._note, grow=self.view))
        self._note.hide()
        if not searchable:
            self.hide_search()

    def _set_up_rows(self) -> None:
        view = self.view
        view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        view.setAlternatingRowColors(True)
        view.setShowGrid(False)
        view.setWordWrap(False)
        view.setTabKeyNavigation(False)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        view.verticalHeader().hide()
        view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + 8)
        view.selectionModel().currentRowChanged.connect(lambda: self.selected.emit(self.current_row))

    def _set_up_header(self) -> None:
        header = self.view.horizontalHeader()
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(UNSORTED, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._rearrange)

    def _add_action(self, text: str, keys: QKeySequence, command: Callable[[], None]) -> None:
        action = QAction(text, self.view, shortcut=keys, shortcutContext=Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(lambda: command())
        self.view.addAction(action)

    def hide_search(self) -> None:
        self.search.hide()
        self._row_count.hide()

    def wrap_text(self) -> None:
        """For a few rows of long text."""
        self.view.setWordWrap(True)
        self.view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view.horizontalHeader().sectionResized.connect(self.view.resizeRowsToContents)

    @property
    def table(self) -> Table:
        return self.model.table

    @property
    def current_row(self) -> int:
        position = self.view.currentIndex().row()
        return self.model.order[position] if position >= 0 else NO_ROW

    @property
    def selected_rows(self) -> list[int]:
        spans = self.view.selectionModel().selection()
        positions: set[int] = set()
        for number in range(spans.count()):
            span = spans.at(number)
            positions.update(range(span.top(), span.bottom() + 1))
        return [self.model.order[position] for position in sorted(positions)]

    def show_table(self, table: Table, widest_column: int = WIDEST_COLUMN) -> None:
        """Selects nothing, and sends no signal."""
        self._arrange(table)
        for number in range(len(table.columns)):
            self.view.setColumnWidth(number, min(self._width_needed(number), widest_column))
        ends_in_text = bool(table.columns) and not self.model.is_numeric[-1]
        if ends_in_text:
            self.view.setColumnWidth(len(table.columns) - 1, LEAST_STRETCHED_WIDTH)
        self.view.horizontalHeader().setStretchLastSection(ends_in_text)
        self._note.setText(table.note)
        self._note.setVisible(bool(table.note))

    def _width_needed(self, column_number: int) -> int:
        table = self.table
        heading = table.columns[column_number]
        metrics = self.view.fontMetrics()
        rows = (*table.rows[:FIRST_ROWS_MEASURED], *table.rows[-LAST_ROWS_MEASURED:])
        longest = max((cell_text(cells[column_number], heading.decimals) for cells in rows), key=len, default="")
        allowance = BOLD_WIDTH_ALLOWANCE if table.bold_rows else WIDTH_ALLOWANCE
        cell_width = int(metrics.horizontalAdvance(longest) * allowance)
        title_width = metrics.horizontalAdvance(heading.title) + SORT_ARROW_WIDTH
        width = max(cell_width, title_width) + CELL_PADDING
        if self.model.is_numeric[column_number]:
            width += NUMBER_PADDING
        return width

    def select(self, row_number: int) -> None:
        """A row that the search hides is not selected."""
        if row_number in self.model.order:
            index = self.model.index(self.model.order.index(row_number), 0)
            self.view.setCurrentIndex(index)
            self.view.scrollTo(index)

    def copy_selection(self) -> None:
        self._copy(self.selected_rows or self.model.order)

    def copy_all(self) -> None:
        self._copy(self.model.order)

    def _copy(self, row_numbers: Sequence[int]) -> None:
        """Tab-separated with its headings, in this computer's decimal sign, as Excel pastes it."""
        titles = [heading.title for heading in self.table.columns]
        rows = [self.table.rows[number] for number in row_numbers]
        QApplication.clipboard().setText(csv_text(titles, rows, "\t", QLocale.system().decimalPoint()))

    @property
    def _is_descending(self) -> bool:
        return self.view.horizontalHeader().sortIndicatorOrder() == Qt.SortOrder.DescendingOrder

    def _sort_by_current_column(self) -> None:
        """Ascending, and the second time descending."""
        header = self.view.horizontalHeader()
        current_column = self.view.currentIndex().column()
        if header.sortIndicatorSection() == current_column and not self._is_descending:
            header.setSortIndicator(current_column, Qt.SortOrder.DescendingOrder)
        else:
            header.setSortIndicator(current_column, Qt.SortOrder.AscendingOrder)

    def _rearrange(self) -> None:
        row_before = self.current_row
        self._arrange(self.table)
        self.select(row_before)
        if self.current_row != row_before:
            self.selected.emit(self.current_row)

    def _arrange(self, table: Table) -> None:
        search_words = self.search.text().casefold().split()
        sort_column = self.view.horizontalHeader().sortIndicatorSection()
        self.model.arrange(table, search_words, sort_column, self._is_descending)
        rows_on_show = len(self.model.order)
        all_rows = counted(len(table.rows), "row")
        self._row_count.setText(all_rows if rows_on_show == len(table.rows) else f"{rows_on_show:,} of {all_rows}")
