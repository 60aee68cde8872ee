"""Buttons."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from epiage_desktop.gui.widgets.text import tool_tip


class Button(QPushButton):
    def __init__(self, text: str, action: Callable[[], object], *, primary: bool = False, explain: str = "") -> None:
        super().__init__(text)
        self.setProperty("primary", primary)
        self.setToolTip(tool_tip(explain))
        self.setAutoDefault(False)
        self.clicked.connect(lambda: action())  # without the argument that Qt would pass


class MenuButton(QPushButton):
    def __init__(self, text: str, actions: Mapping[str, Callable[[], object]]) -> None:
        super().__init__(f"{text}  ")  # the spaces keep the text clear of the arrow
        self.setAutoDefault(False)
        menu = QMenu(self)
        for title, action in actions.items():
            menu.addAction(title, action)
        self.setMenu(menu)


def set_enabled(enabled: bool, *widgets: QWidget) -> None:
    for widget in widgets:
        widget.setEnabled(enabled)
