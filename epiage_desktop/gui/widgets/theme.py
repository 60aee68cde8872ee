"""The window's look, in the system's light or dark scheme."""

from typing import Literal, NamedTuple

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

Tone = Literal["good", "caution", "bad", "accent", "quiet"]


class Shades(NamedTuple):
    on_light: str
    on_dark: str


TONES: dict[Tone, Shades] = {
    "good": Shades("#1d6b45", "#6fd3a0"),
    "caution": Shades("#8a4b00", "#f2b45a"),
    "bad": Shades("#a8281e", "#ff8f85"),
    "accent": Shades("#17507e", "#8ec1ee"),
    "quiet": Shades("#555c66", "#aab1bb"),
}
# By the codes of samples, readings, wells, controls, criteria, methods and cases. The word itself always shows, so
# that no status rests on its colour alone.
STATUS_TONES: dict[str, Tone] = {
    "ok": "good",
    "pass": "good",
    "passed": "good",
    "control passed": "good",
    "approved": "good",
    "issued": "good",
    "review": "caution",
    "check": "caution",
    "doubtful": "caution",
    "incomplete": "caution",
    "control review": "caution",
    "drift": "caution",
    "draft": "caution",
    "withheld": "bad",
    "fail": "bad",
    "failed": "bad",
    "control failed": "bad",
    "excluded": "quiet",
    "retired": "quiet",
}
MIDDLE_LIGHTNESS = 128  # of 255


def is_dark() -> bool:
    return QApplication.palette().color(QPalette.ColorRole.Window).lightness() < MIDDLE_LIGHTNESS


def colour(tone: Tone) -> QColor:
    shades = TONES[tone]
    return QColor(shades.on_dark if is_dark() else shades.on_light)


def restyle(widget: QWidget, **properties: object) -> None:
    """Sets properties that the style sheet selects by. Qt does not look at them again by itself."""
    for name, value in properties.items():
        widget.setProperty(name, value)
    widget.style().polish(widget)


def apply_theme(window: QWidget) -> None:
    """On the window, not the application: a page would be styled anew at each step of being put together."""
    banners = "".join(f'QLabel[banner="{tone}"] {{ border-left: 4px solid {colour(tone).name()}; }}' for tone in TONES)
    window.setStyleSheet(f"""
        QLabel[look="title"] {{ font-size: 17pt; font-weight: 600; color: {colour("accent").name()}; }}
        QLabel[look="heading"] {{ font-size: 11pt; font-weight: 600; }}
        QLabel[look="quiet"] {{ color: {colour("quiet").name()}; }}
        QLabel[look="banner"] {{ padding: 7px 10px; background: palette(base); }}
        {banners}
        QPushButton {{ padding: 5px 12px; }}
        QPushButton[primary="true"]:enabled {{
            background: #17507e; color: white; border: 2px solid #17507e; border-radius: 3px; padding: 4px 12px; }}
        QPushButton[primary="true"]:hover {{ background: #1f66a0; }}
        QPushButton[primary="true"]:focus {{ border-color: #e9a23b; }}
        QListWidget#pages {{ border: none; background: #14324d; color: #e8edf2; font-size: 11pt; outline: 0; }}
        QListWidget#pages::item {{ padding: 10px 14px; border-left: 4px solid transparent; }}
        QListWidget#pages::item:hover {{ background: #1b4265; }}
        QListWidget#pages::item:selected {{ background: #235683; color: white; border-left-color: white; }}
        QListWidget#pages::item:selected:focus {{ border-left-color: #e9a23b; }}
    """)
