"""The main window: the list of pages, the page on show, and the status bar."""

import gc
import threading
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QPaintEvent
from PySide6.QtWidgets import QListWidget, QMainWindow, QProgressBar, QStackedWidget

from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.gui import theme
from epiage_desktop.gui.menus import add_menus
from epiage_desktop.gui.messages import report_error
from epiage_desktop.gui.pages.start import StartPage
from epiage_desktop.gui.session import Session, settings
from epiage_desktop.gui.widgets.basic import Banner, button, column, label, panel, row
from epiage_desktop.gui.widgets.page import Page
from epiage_desktop.gui.workspaces import Workspaces

PAGES = {
    "Start": "start",
    "Import": "imports",
    "Validate": "validate",
    "Methods": "methods",
    "Estimate": "estimate",
    "Cases": "cases",
    "Arrays": "arrays",
    "Controls": "controls",
    "History": "history",
}
# Imported behind the first window, which would otherwise wait a second for them.
LIBRARIES = tuple(f"epiage_desktop.gui.pages.{module}" for module in PAGES.values())


class MainWindow(QMainWindow):
    _loaded = Signal()

    def __init__(self, session: Session | None = None) -> None:
        super().__init__()
        theme.apply(self)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle, Qt.ConnectionType.QueuedConnection)
        self.session = session = session or Session(self)
        self.workspaces = Workspaces(self, session)
        self.pages: dict[str, Page] = {}
        self._loader: threading.Thread | None = None
        self.ready, self._reveal = False, ""
        self.list = QListWidget()
        self.list.setObjectName("pages")
        self.list.setAccessibleName("Pages")
        self.list.addItems(list(PAGES))
        self.list.setFixedWidth(self.fontMetrics().horizontalAdvance("Estimate") + 84)
        self.stack, self.notice = QStackedWidget(), Banner()
        layout = row(self.list, right := column(self.notice, self.stack, grow=self.stack), grow=right)
        layout.setSpacing(0)
        self.setCentralWidget(panel(layout))
        self._add_status_bar()
        add_menus(self, list(PAGES))
        self.setAcceptDrops(True)
        self.list.currentRowChanged.connect(self._show_page)
        self._loaded.connect(self._libraries_loaded)
        session.moved.connect(self.go)
        session.replaced.connect(self._start_over)
        session.jobs.failed.connect(lambda error: report_error(self, error))
        self._start_over()
        self.resize((self.screen().availableSize() - QSize(16, 48)).boundedTo(QSize(1366, 800)))
        if isinstance(geometry := settings().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)

    @property
    def page(self) -> Page:
        page = self.stack.currentWidget()
        assert isinstance(page, Page)
        return page

    def go(self, name: str, reveal: str = "") -> None:
        self._reveal = reveal
        if self.list.currentRow() == (at := list(PAGES).index(name)):
            self._show_page()
        self.list.setCurrentRow(at)

    def _restyle(self) -> None:
        theme.apply(self)

    def _show_page(self) -> None:
        name = list(PAGES)[self.list.currentRow()]
        if name == "Start":
            self.pages[name] = self.pages.get(name) or StartPage(self.session, self.workspaces)
        elif not self.ready:
            return
        elif name not in self.pages:
            module = import_module(f"epiage_desktop.gui.pages.{PAGES[name]}")
            self.pages[name] = getattr(module, f"{name}Page")(self.session)
        self.stack.addWidget(self.pages[name])
        self.stack.setCurrentWidget(self.pages[name])
        reveal, self._reveal = self._reveal, ""
        if reveal:
            self.page.reveal(reveal)

    def _start_over(self) -> None:
        for page in self.pages.values():
            page.hide()
            page.deleteLater()
        self.pages = {}
        workspace = self.session.workspace
        self.setWindowTitle(f"{workspace.path.stem if workspace.path else 'Unsaved workspace'} - EpiAge Desktop")
        practice = f"{SIMULATED}: this is a practice workspace. Nothing in it is a result for a real person."
        self.notice.say(practice if workspace.practice else "", "caution")
        self._where.setText(f"Saved as you go in {workspace.name}" if workspace.path else "Not saved in a file yet")
        self.go("Start")

    def _add_status_bar(self) -> None:
        jobs, bar = self.session.jobs, self.statusBar()
        self._doing, self._where = label(wrap=False), label(look="quiet", wrap=False)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Progress")
        self.progress.setMaximumWidth(220)
        cancel = button("Cancel", jobs.cancel, explain="Stops the work in hand. Nothing is changed. (Esc)")
        cancel.setStyleSheet("padding: 1px 12px")
        cancel.setShortcut(Qt.Key.Key_Escape)
        busy = panel(row(self._doing, self.progress, cancel))
        bar.addPermanentWidget(busy)
        bar.addPermanentWidget(self._where)
        bar.setMinimumHeight(busy.sizeHint().height() + 6)
        busy.hide()
        jobs.busy_changed.connect(busy.setVisible)
        jobs.progressed.connect(self._progressed)
        self.session.said.connect(lambda message: bar.showMessage(message, 20_000))

    def _progressed(self, share: float, doing: str) -> None:
        self._doing.setText(f"{doing[:70]}…")
        self.progress.setRange(0, 0 if share < 0 else 1000)
        self.progress.setValue(int(1000 * share))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._loader is None:
            self._loader = threading.Thread(target=self._load_libraries)
            QTimer.singleShot(30, self._loader.start)

    def _load_libraries(self) -> None:
        try:
            for library in LIBRARIES:
                import_module(library)
        finally:
            self._loaded.emit()

    def _libraries_loaded(self) -> None:
        self.ready = True
        gc.freeze()  # or each full collection would walk the libraries, and hold up the window
        self.session.jobs.warm_up()
        self._show_page()

    def take(self, paths: list[Path]) -> None:
        """Files dropped on the window."""
        if paths[0].suffix.lower() == ".epiage":
            self.workspaces.open(paths[0])
        elif not self.page.dropped(paths):
            from epiage_desktop.workflows.arrays.reading import looks_like_array
            from epiage_desktop.workflows.methods.methods import approved_methods

            approved = approved_methods(self.session.workspace)
            self.go("Arrays" if looks_like_array(paths[0]) else "Cases" if approved else "Import")
            self.page.dropped(paths)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        event.setAccepted(self.ready and bool(urls) and all(url.isLocalFile() for url in urls))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls()]
        QTimer.singleShot(0, self, lambda: self.take(paths))  # the program that was dragged from must not wait

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.workspaces.may_leave())
        if event.isAccepted():
            settings().setValue("geometry", self.saveGeometry())
            self.session.close()
