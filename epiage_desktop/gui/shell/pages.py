"""The list of pages."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QListWidget

from epiage_desktop.gui.session.places import PageId
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets.page import Page

PAGE_NAMES = {  # in the order of the list and of the Go menu
    PageId.START: "Start",
    PageId.IMPORT: "Import",
    PageId.VALIDATE: "Validate",
    PageId.METHODS: "Methods",
    PageId.ESTIMATE: "Estimate",
    PageId.CASES: "Cases",
    PageId.ARRAYS: "Arrays",
    PageId.CONTROLS: "Controls",
    PageId.HISTORY: "History",
}


def import_pages() -> dict[PageId, Callable[[Session], Page]]:
    """Every page but Start. The first call takes about a second, for the libraries that they need."""
    from epiage_desktop.gui.arrays.page import ArraysPage
    from epiage_desktop.gui.cases.page import CasesPage
    from epiage_desktop.gui.controls.page import ControlsPage
    from epiage_desktop.gui.estimate.page import EstimatePage
    from epiage_desktop.gui.history.page import HistoryPage
    from epiage_desktop.gui.importing.page import ImportPage
    from epiage_desktop.gui.methods.page import MethodsPage
    from epiage_desktop.gui.validate.page import ValidatePage

    return {
        PageId.IMPORT: ImportPage,
        PageId.VALIDATE: ValidatePage,
        PageId.METHODS: MethodsPage,
        PageId.ESTIMATE: EstimatePage,
        PageId.CASES: CasesPage,
        PageId.ARRAYS: ArraysPage,
        PageId.CONTROLS: ControlsPage,
        PageId.HISTORY: HistoryPage,
    }


class PageList(QListWidget):
    page_chosen = Signal()

    def __init__(self, width: int) -> None:
        super().__init__()
        self.setObjectName("pages")  # for the style sheet
        self.setAccessibleName("Pages")
        self.addItems(list(PAGE_NAMES.values()))
        self.setFixedWidth(width)
        self.currentRowChanged.connect(lambda: self.page_chosen.emit())

    @property
    def chosen(self) -> PageId:
        return list(PAGE_NAMES)[self.currentRow()]

    def choose(self, page: PageId) -> None:
        """It signals even if that page was chosen already."""
        row = list(PAGE_NAMES).index(page)
        if row == self.currentRow():
            self.page_chosen.emit()
        else:
            self.setCurrentRow(row)
