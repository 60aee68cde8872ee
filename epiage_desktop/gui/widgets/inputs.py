"""Lists to choose from, and fields to type in."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit

from epiage_desktop.domain.common.errors import Refusal

Option = tuple[str, Any]  # a text, and the value that it stands for

LARGEST_NUMBER = 1e6  # of a field that has no limit of its own
LEAST_DNA_NG = 0.001  # a method's least input must be more than nothing
LARGEST_CONTROL_VALUE = 125  # a known-age control's years, which also covers any percentage


def plain_options(names: Iterable[str]) -> list[Option]:
    """Each name stands for itself."""
    return [(name, name) for name in names]


class Choice(QComboBox):
    """A list of texts, each standing for a value."""

    def __init__(self, name: str, options: Iterable[Option] = (), value: Any = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaximumWidth(420)
        self._values: list[Any] = []
        self.offer(options)
        self.choose(value)

    @property
    def value(self) -> Any:
        if self.currentIndex() < 0:
            return None
        return self._values[self.currentIndex()]

    def offer(self, options: Iterable[Option]) -> None:
        """Keeps the present choice where it is still on offer. It sends no signal."""
        chosen = self.value
        options = list(options)
        with QSignalBlocker(self):
            self.clear()
            self._values = [value for _, value in options]
            self.addItems([text for text, _ in options])
            self.choose(chosen)

    def choose(self, value: Any) -> None:
        """A value that is not on offer changes nothing."""
        if value in self._values:
            self.setCurrentIndex(self._values.index(value))

    def choose_silently(self, value: Any) -> None:
        with QSignalBlocker(self):
            self.choose(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past a list must not change it


class Field(QLineEdit):
    def __init__(self, name: str, value: str | float | None = "", hint: str = "", *, secret: bool = False) -> None:
        super().__init__(value if isinstance(value, str) else number_text(value))
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        if secret:
            self.setEchoMode(QLineEdit.EchoMode.Password)

    @property
    def value(self) -> str:
        return self.text().strip()

    def number(self, least: float = 0, most: float = LARGEST_NUMBER) -> float:
        return parse_number(self.value, self.accessibleName(), least, most)

    def optional_number(self, least: float = 0, most: float = LARGEST_NUMBER) -> float | None:
        return parse_optional_number(self.value, self.accessibleName(), least, most)


class TextBox(QPlainTextEdit):
    """A field of several lines."""

    def __init__(self, name: str, text: str, height: int, hint: str = "") -> None:
        super().__init__(text, tabChangesFocus=True, placeholderText=hint)
        self.setAccessibleName(name)
        self.setMaximumHeight(height)

    @property
    def value(self) -> str:
        return self.toPlainText().strip()


def parse_number(text: str, name: str, least: float = 0, most: float = LARGEST_NUMBER) -> float:
    """Takes a decimal point or a decimal comma. `name` is what the refusal calls the number."""
    with suppress(ValueError):
        number = float(text.replace(",", "."))
        if least <= number <= most:
            return number
    raise Refusal(f"{name} must be a number from {least:g} to {most:,.0f}.")


def parse_optional_number(text: str, name: str, least: float = 0, most: float = LARGEST_NUMBER) -> float | None:
    return parse_number(text, name, least, most) if text else None


def number_text(number: float | None) -> str:
    return "" if number is None else f"{number:g}"
