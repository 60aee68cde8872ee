"""The menu bar."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from epiage_desktop.gui.session.places import PageId, Task
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.shell.late_dialogs import LateDialogs
from epiage_desktop.gui.shell.pages import PAGE_NAMES
from epiage_desktop.gui.widgets.text import without_shortcut
from epiage_desktop.gui.workspaces.commands import WorkspaceCommands
from epiage_desktop.gui.workspaces.recent import recent_workspaces


def add_menus(window: QMainWindow, session: Session, workspaces: WorkspaceCommands) -> None:
    bar = window.menuBar()
    dialogs = LateDialogs(window, session)
    _fill_file_menu(bar.addMenu("&File"), window, session, workspaces)
    _fill_go_menu(bar.addMenu("&Go"), session)
    _fill_lab_menu(bar.addMenu("&Lab"), dialogs)
    _fill_help_menu(bar.addMenu("&Help"), dialogs, workspaces)


def _add(menu: QMenu, text: str, command: Callable[[], object], keys: str = "") -> None:
    action = menu.addAction(text)
    action.setShortcut(QKeySequence(keys))
    action.triggered.connect(lambda: command())  # without the argument that Qt would pass


def _fill_file_menu(menu: QMenu, window: QMainWindow, session: Session, workspaces: WorkspaceCommands) -> None:
    _add(menu, "&New workspace…", workspaces.create, "Ctrl+N")
    _add(menu, "&Open workspace…", workspaces.choose_and_open, "Ctrl+O")
    recent_menu = menu.addMenu("Open &recent")
    recent_menu.aboutToShow.connect(lambda: _fill_recent_menu(recent_menu, workspaces))
    _add(menu, "&Save workspace…", workspaces.save, "Ctrl+S")
    menu.addSeparator()
    _add(menu, "&Import files…", partial(session.go_to, PageId.IMPORT, Task.CHOOSE_FILES), "Ctrl+I")
    _add(menu, "&Paste a table", partial(session.go_to, PageId.IMPORT, Task.PASTE_TABLE), "Ctrl+Shift+V")
    _add(menu, "New &case…", partial(session.go_to, PageId.CASES, Task.NEW_CASE), "Ctrl+K")
    menu.addSeparator()
    _add(menu, "&Back up", workspaces.back_up, "Ctrl+B")
    _add(menu, "Res&tore a backup…", workspaces.restore_backup)
    menu.addSeparator()
    _add(menu, "&Quit", window.close, "Ctrl+Q")


def _fill_recent_menu(menu: QMenu, workspaces: WorkspaceCommands) -> None:
    menu.clear()
    for path in recent_workspaces():
        _add(menu, without_shortcut(str(path)), partial(workspaces.open, path))


def _fill_go_menu(menu: QMenu, session: Session) -> None:
    for number, (page, name) in enumerate(PAGE_NAMES.items(), 1):
        _add(menu, name, partial(session.go_to, page), f"Ctrl+{number}")


def _fill_lab_menu(menu: QMenu, dialogs: LateDialogs) -> None:
    _add(menu, "&Details and reports…", dialogs.edit_lab)
    _add(menu, "&Control limits…", dialogs.edit_limits)
    _add(menu, "&Assays…", dialogs.edit_assays)
    _add(menu, "&Users…", dialogs.edit_users)
    _add(menu, "Sign &out", dialogs.sign_out)
    menu.addSeparator()
    _add(menu, "&Erase a donor…", dialogs.erase_donor)
    _add(menu, "&Recompute a disclosure bundle…", dialogs.recompute_bundle)


def _fill_help_menu(menu: QMenu, dialogs: LateDialogs, workspaces: WorkspaceCommands) -> None:
    _add(menu, "&Manual", dialogs.show_manual, "F1")
    _add(menu, "Open the &example", workspaces.open_example)
    _add(menu, "Save the example's &files…", dialogs.save_example_files)
    _add(menu, "&Self-test", dialogs.run_selftest)
    _add(menu, "&About", dialogs.show_about)
