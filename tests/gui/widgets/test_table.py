import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from epiage_desktop.gui.widgets.table import TableView
from epiage_desktop.reports.layout.document import Column, Table, columns, status_column
from tests.gui.analyst import coloured_cells


@pytest.fixture
def people(qtbot):
    view = TableView("Test")
    qtbot.addWidget(view)
    view.show_table(Table("", columns("Name", "Age"), [("b", 100), ("=A1", 9), ("c", None)]))
    return view


def test_a_table_sorts_by_value_and_copies_as_text(people):
    people.view.horizontalHeader().setSortIndicator(1, Qt.SortOrder.AscendingOrder)
    people.copy_selection()
    assert QApplication.clipboard().text() == "Name\tAge\n'=A1\t9\nb\t100\nc\t\n"


def test_empty_cells_stay_last_in_descending_order(people):
    people.view.horizontalHeader().setSortIndicator(1, Qt.SortOrder.DescendingOrder)
    assert people.model.order == [0, 1, 2]


def test_the_selected_row_stays_the_same_when_it_moves(people):
    people.select(0)
    people.view.horizontalHeader().setSortIndicator(1, Qt.SortOrder.AscendingOrder)
    assert (people.current_row, people.view.currentIndex().row()) == (0, 1)


def test_only_the_status_column_is_coloured_whatever_its_title(qtbot):
    view = TableView("Test")
    qtbot.addWidget(view)
    view.show_table(Table("", [Column("Status"), status_column("Zustand")], [("ok", "withheld"), ("failed", "ok")]))
    assert coloured_cells(view) == {("Zustand", "withheld", "bad"), ("Zustand", "ok", "good")}
