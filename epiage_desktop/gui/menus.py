"""The menu bar. Its dialogs are imported when they are first opened."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from epiage_desktop.gui.workspaces import recent

if TYPE_CHECKING:
    from epiage_desktop.gui.main_window import MainWindow


def add_menus(window: MainWindow, pages: list[str]) -> None:
    session, workspaces = window.session, window.workspaces

    def add(menu: QMenu, text: str, chosen: Callable[..., object], *arguments: object, keys: str = "") -> None:
        action = menu.addAction(text)
        action.setShortcut(QKeySequence(keys))
        action.triggered.connect(lambda: chosen(*arguments))

    def dialog(module: str, name: str) -> None:
        getattr(import_module(f"epiage_desktop.gui.{module}"), name)(window, session)

    def list_recent() -> None:
        lately.clear()
        for path in recent():
            add(lately, str(path).replace("&", "&&"), workspaces.open, path)

    menu = window.menuBar().addMenu("&File")
    add(menu, "&New workspace…", workspaces.new, keys="Ctrl+N")
    add(menu, "&Open workspace…", workspaces.open, keys="Ctrl+O")
    lately = menu.addMenu("Open &recent")
    lately.aboutToShow.connect(list_recent)
    add(menu, "&Save workspace…", workspaces.save_as, keys="Ctrl+S")
    menu.addSeparator()
    add(menu, "&Import files…", session.go, "Import", "files", keys="Ctrl+I")
    add(menu, "&Paste a table", session.go, "Import", "paste", keys="Ctrl+Shift+V")
    add(menu, "New &case…", session.go, "Cases", "new", keys="Ctrl+K")
    menu.addSeparator()
    add(menu, "&Back up", workspaces.back_up, keys="Ctrl+B")
    add(menu, "Res&tore a backup…", workspaces.restore)
    menu.addSeparator()
    add(menu, "&Quit", window.close, keys="Ctrl+Q")

    menu = window.menuBar().addMenu("&Go")
    for number, page in enumerate(pages, 1):
        add(menu, page, session.go, page, keys=f"Ctrl+{number}")

    menu = window.menuBar().addMenu("&Lab")
    add(menu, "&Details and reports…", dialog, "dialogs.lab", "edit_lab")
    add(menu, "&Control limits…", dialog, "dialogs.limits", "edit_limits")
    add(menu, "&Assays…", dialog, "dialogs.assays", "edit_assays")
    add(menu, "&Users…", dialog, "dialogs.users", "edit_users")
    add(menu, "Sign &out", dialog, "dialogs.users", "sign_out")
    menu.addSeparator()
    add(menu, "&Erase a donor…", dialog, "dialogs.records", "erase")
    add(menu, "&Recompute a disclosure bundle…", dialog, "dialogs.records", "recompute_bundle")

    menu = window.menuBar().addMenu("&Help")
    add(menu, "&Manual", dialog, "dialogs.help", "show_manual", keys="F1")
    add(menu, "Open the &example", workspaces.example)
    add(menu, "Save the example's &files…", dialog, "dialogs.help", "save_example")
    add(menu, "&Self-test", dialog, "dialogs.help", "run_selftest")
    add(menu, "&About", dialog, "dialogs.help", "show_about")
