"""Labels, banners and tool tips."""

import html
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Text, sentence
from epiage_desktop.gui.widgets.theme import Tone, restyle

Look = Literal["", "title", "heading", "quiet", "banner"]


def tool_tip(text: str) -> str:
    """A tool tip that wraps, and shows its text as typed."""
    if not text:
        return ""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>"


def without_shortcut(text: str) -> str:
    """For users' text on a button or in a menu, where Qt takes & to mark a shortcut."""
    return text.replace("&", "&&")


def refusal_text(refusal: Refusal) -> str:
    """With a capital, unless it starts with a file's name."""
    text = str(refusal)
    if refusal.file:
        return text
    return text[:1].upper() + text[1:]


class Label(QLabel):
    def __init__(self, text: str = "", look: Look = "", *, wrap: bool = True) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        self.setProperty("look", look)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        if wrap:
            self.setMinimumWidth(1)  # a long name must not widen the window


class Banner(Label):
    """A message in the page, hidden while it has nothing to say."""

    def __init__(self) -> None:
        super().__init__(look="banner")
        self.hide()

    def show_text(self, text: Text, tone: Tone = "accent") -> None:
        self.setText(sentence(text))
        restyle(self, banner=tone)
        self.setVisible(bool(text))

    def show_refusal(self, refusal: Refusal) -> None:
        self.show_text(refusal_text(refusal), "bad")

    def dismiss(self) -> None:
        self.show_text("")
