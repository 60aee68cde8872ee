"""The main window: the list of pages, the page on show, and the status bar."""

import gc
import threading
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.domain.measurement.platform import Platform
from epiage_desktop.gui.session.places import PageId, Target
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.session.settings import user_settings
from epiage_desktop.gui.shell.menus import add_menus
from epiage_desktop.gui.shell.pages import PAGE_NAMES, PageList, import_pages
from epiage_desktop.gui.shell.status_bar import StatusBar
from epiage_desktop.gui.start.page import StartPage
from epiage_desktop.gui.widgets.layouts import column, panel, row
from epiage_desktop.gui.widgets.notices import report_error
from epiage_desktop.gui.widgets.page import Page
from epiage_desktop.gui.widgets.text import Banner
from epiage_desktop.gui.widgets.theme import apply_theme
from epiage_desktop.gui.workspaces.commands import WorkspaceCommands

USUAL_SIZE = QSize(1366, 800)
ROOM_FOR_FRAME = QSize(16, 48)  # the title bar and the borders, which a window's size leaves out
LOADING_DELAY_MS = 30  # lets the first window reach the screen before the imports compete with it
PRACTICE_NOTICE = f"{SIMULATED}: this is a practice workspace. Nothing in it is a result for a real person."


class MainWindow(QMainWindow):
    _pages_imported = Signal()

    def __init__(self) -> None:
        super().__init__()
        apply_theme(self)
        self.session = Session(self)
        self.workspaces = WorkspaceCommands(self, self.session)
        self.ready = False  # until the pages are imported, only Start can be shown
        self._loader: threading.Thread | None = None
        self._pages: dict[PageId, Page] = {}  # each is built when it is first shown
        self._target: Target | None = None  # for the page that is shown next
        self._lay_out()
        add_menus(self, self.session, self.workspaces)
        self.setAcceptDrops(True)
        self._connect_signals()
        self._show_workspace()
        self._restore_geometry()

    def _lay_out(self) -> None:
        self._page_list = PageList(width=self.fontMetrics().horizontalAdvance(PAGE_NAMES[PageId.ESTIMATE]) + 84)
        self._stack = QStackedWidget()
        self.practice_notice = Banner()
        right_side = column(self.practice_notice, self._stack, grow=self._stack)
        layout = row(self._page_list, right_side, grow=right_side)
        layout.setSpacing(0)
        self.setCentralWidget(panel(layout))
        self.status_bar = StatusBar(self.session)
        self.setStatusBar(self.status_bar)
        self.status_bar.reserve_height()

    def _connect_signals(self) -> None:
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_scheme, Qt.ConnectionType.QueuedConnection)
        self._page_list.page_chosen.connect(self._show_chosen_page)
        self._pages_imported.connect(self._become_ready)
        self.session.page_requested.connect(self._go_to)
        self.session.workspace_replaced.connect(self._show_workspace)
        self.session.jobs.failed.connect(lambda error: report_error(self, error))

    def _restore_geometry(self) -> None:
        self.resize(USUAL_SIZE.boundedTo(self.screen().availableSize() - ROOM_FOR_FRAME))
        geometry = user_settings().value("geometry")
        if isinstance(geometry, QByteArray):
            self.restoreGeometry(geometry)

    def _follow_scheme(self) -> None:
        apply_theme(self)

    # Pages

    @property
    def page(self) -> Page:
        page = self._stack.currentWidget()
        assert isinstance(page, Page)
        return page

    def _go_to(self, page_id: PageId, target: Target | None = None) -> None:
        self._target = target
        self._page_list.choose(page_id)

    def _show_chosen_page(self) -> None:
        page_id = self._page_list.chosen
        if page_id is not PageId.START and not self.ready:
            return  # it is shown once the pages are imported
        if page_id not in self._pages:
            self._pages[page_id] = self._build_page(page_id)
            self._stack.addWidget(self._pages[page_id])
        self._stack.setCurrentWidget(self._pages[page_id])
        target = self._target
        self._target = None
        if target is not None:
            self.page.reveal(target)

    def _build_page(self, page_id: PageId) -> Page:
        if page_id is PageId.START:
            return StartPage(self.session, self.workspaces)
        page_class = import_pages()[page_id]
        return page_class(self.session)

    def _show_workspace(self) -> None:
        """Starts afresh, so that no page keeps anything of the workspace before."""
        for page in self._pages.values():
            page.hide()
            page.deleteLater()
        self._pages = {}
        workspace = self.session.workspace
        name = workspace.path.stem if workspace.path else "Unsaved workspace"
        self.setWindowTitle(f"{name} - EpiAge Desktop")
        self.practice_notice.show_text(PRACTICE_NOTICE if workspace.practice else "", "caution")
        self.status_bar.show_where_saved(workspace)
        self._go_to(PageId.START)

    # Loading, behind the first window

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._loader is None:
            self._loader = threading.Thread(target=self._import_pages)
            QTimer.singleShot(LOADING_DELAY_MS, self._loader.start)

    def _import_pages(self) -> None:
        try:
            import_pages()
        finally:
            self._pages_imported.emit()

    def _become_ready(self) -> None:
        self.ready = True
        gc.freeze()  # or each full collection would walk the libraries, and hold up the window
        self.session.jobs.start_workers()
        self._show_chosen_page()

    # Dropped files

    def receive_files(self, paths: list[Path]) -> None:
        from epiage_desktop.workflows.platforms.choice import platform_of_file

        if paths[0].suffix.lower() == ".epiage":
            self.workspaces.open(paths[0])
        else:  # in the child process, since a large workbook must be loaded whole to tell what it holds
            self.session.jobs.fetch(self, platform_of_file, paths[0], done=partial(self._hand_files_to_page, paths))

    def _hand_files_to_page(self, paths: list[Path], platform: Platform) -> None:
        from epiage_desktop.gui.platforms.importers import page_for_platform

        taken = self.page.receive_files(paths, platform)
        if not taken:
            self._go_to(page_for_platform(self.session.workspace, platform))
            self.page.receive_files(paths, platform)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        only_files = bool(urls) and all(url.isLocalFile() for url in urls)
        event.setAccepted(self.ready and only_files)

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls()]
        QTimer.singleShot(0, self, lambda: self.receive_files(paths))  # the program that they came from must not wait

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.workspaces.confirm_leaving())
        if event.isAccepted():
            user_settings().setValue("geometry", self.saveGeometry())
            self.session.close()
