"""Labels, buttons, fields and layouts."""

import html
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QSizePolicy,
    QSplitter,
    QTabWidget,
    QWidget,
)

from epiage_desktop.domain.common.errors import Refusal

Part = QWidget | QLayout | None  # None is stretch
Tone = Literal["good", "caution", "bad", "accent"]


def tip(text: str) -> str:
    """A tool tip that wraps, and shows its text as typed."""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>" if text else ""


def label(text: str = "", look: Literal["", "title", "heading", "quiet"] = "", *, wrap: bool = True) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("look", look)
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    if wrap:
        made.setMinimumWidth(1)  # a long name must not widen the window
    return made


class Banner(QLabel):
    """A message in the page, hidden while it has nothing to say."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setWordWrap(True)
        self.setMinimumWidth(1)
        self.setProperty("look", "banner")
        self.hide()

    def say(self, text: str, tone: Tone = "accent") -> None:
        self.setText(text)
        self.setProperty("banner", tone)
        self.style().polish(self)
        self.setVisible(bool(text))

    def refuse(self, refusal: Refusal) -> None:
        self.say(sentence(refusal), "bad")


def sentence(refusal: Refusal) -> str:
    text = str(refusal)
    return text if refusal.file else text[:1].upper() + text[1:]


def button(text: str, clicked: Callable[[], object], *, primary: bool = False, explain: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setProperty("primary", primary)
    made.setToolTip(tip(explain))
    made.setAutoDefault(False)
    made.clicked.connect(lambda: clicked())
    return made


def menu_button(text: str, actions: Iterable[tuple[str, Callable[[], object]]]) -> QPushButton:
    made = QPushButton(f"{text}  ")
    made.setAutoDefault(False)
    menu = QMenu(made)
    for name, chosen in actions:
        menu.addAction(name, chosen)
    made.setMenu(menu)
    return made


class Choice(QComboBox):
    """A list of texts, each standing for a value."""

    def __init__(self, name: str, options: Iterable[tuple[str, Any]] = (), value: Any = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaximumWidth(420)
        self._values: list[Any] = []
        self.offer(options)
        self.choose(value)

    def offer(self, options: Iterable[tuple[str, Any]]) -> None:
        """Keeps the present choice where it is still on offer. It sends no signal."""
        chosen, pairs = self.value, list(options)
        self.blockSignals(True)
        self.clear()
        self._values = [value for _, value in pairs]
        self.addItems([text for text, _ in pairs])
        self.choose(chosen)
        self.blockSignals(False)

    def choose(self, value: Any) -> None:
        if value in self._values:
            self.setCurrentIndex(self._values.index(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past a list must not change it

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self.currentIndex() >= 0 else None


class Field(QLineEdit):
    def __init__(self, name: str, value: str | float | None = "", hint: str = "", *, secret: bool = False) -> None:
        super().__init__(value if isinstance(value, str) else typed(value))
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        if secret:
            self.setEchoMode(QLineEdit.EchoMode.Password)

    @property
    def value(self) -> str:
        return self.text().strip()

    def optional_number(self, least: float = 0, most: float = 1e6) -> float | None:
        return self.number(least, most) if self.value else None

    def number(self, least: float = 0, most: float = 1e6) -> float:
        return typed_number(self.value, self.accessibleName(), least, most)


def typed_number(text: str, name: str, least: float = 0, most: float = 1e6) -> float:
    with suppress(ValueError):
        if least <= (number := float(text.replace(",", "."))) <= most:
            return number
    raise Refusal(f"{name} must be a number from {least:g} to {most:,.0f}.")


def typed(number: float | None) -> str:
    return "" if number is None else f"{number:g}"


def _box(direction: QBoxLayout.Direction, parts: Iterable[Part], grow: Part) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(8)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part, int(part is grow))
        else:
            box.addLayout(part, int(part is grow))
    return box


def row(*parts: Part, grow: Part = None) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, grow)


def column(*parts: Part, grow: Part = None) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, grow)


def panel(part: QWidget | QLayout, margin: int = 0) -> QWidget:
    made, layout = QWidget(), column(part, grow=part)
    layout.setContentsMargins(margin, margin, margin, margin)
    made.setLayout(layout)
    return made


def split(*parts: QWidget | QLayout, shares: Iterable[int] = (1, 1), vertical: bool = False) -> QSplitter:
    made = QSplitter(Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal)
    made.setChildrenCollapsible(False)
    made.setHandleWidth(8)
    made.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
    for part in parts:
        made.addWidget(panel(part))
    made.setSizes([share * 1000 for share in shares])
    return made


def tabs(*pages: tuple[str, QWidget | QLayout]) -> QTabWidget:
    made = QTabWidget()
    for title, part in pages:
        made.addTab(panel(part, 8), title)
    return made
