"""A small table that the user types into."""

from collections.abc import Iterable, Mapping, Sequence

from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from epiage_desktop.gui.widgets.basic import Choice, button, column, row


class Entries(QWidget):
    """A column named in `choices` is a list to choose from; the others are text."""

    def __init__(
        self,
        name: str,
        titles: Sequence[str],
        choices: Mapping[str, Sequence[str]] | None = None,
        *,
        grows: bool = True,
    ) -> None:
        super().__init__()
        self.titles, self.choices = titles, choices or {}
        self.grid = grid = QTableWidget(0, len(titles))
        grid.setAccessibleName(name)
        grid.setHorizontalHeaderLabels(list(titles))
        grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        grid.verticalHeader().hide()
        grid.setTabKeyNavigation(False)
        layout = column(grid, grow=grid)
        if grows:
            remove = button("Remove row", lambda: grid.removeRow(grid.currentRow()))
            layout.addLayout(row(button("Add row", lambda: self.add([""] * len(titles))), remove, None))
        self.setLayout(layout)

    def fill(self, rows: Iterable[Sequence[str]]) -> None:
        self.grid.setRowCount(0)
        for texts in rows:
            self.add(texts)

    def add(self, texts: Sequence[str]) -> None:
        at = self.grid.rowCount()
        self.grid.insertRow(at)
        for place, (title, text) in enumerate(zip(self.titles, texts, strict=True)):
            if options := self.choices.get(title):
                self.grid.setCellWidget(at, place, Choice(title, zip(options, options, strict=True), text))
            else:
                self.grid.setItem(at, place, QTableWidgetItem(text))

    def cell(self, at: int, place: int) -> QTableWidgetItem:
        item = self.grid.item(at, place)
        assert item
        return item

    @property
    def rows(self) -> list[list[str]]:
        self.grid.setCurrentCell(-1, -1)  # takes in a cell that is still being typed

        def text(at: int, place: int) -> str:
            widget = self.grid.cellWidget(at, place)
            return widget.currentText() if isinstance(widget, Choice) else self.cell(at, place).text().strip()

        return [[text(at, place) for place in range(len(self.titles))] for at in range(self.grid.rowCount())]
