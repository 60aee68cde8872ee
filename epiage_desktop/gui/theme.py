"""The window's look, in the system's light or dark scheme."""

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

TONES = {  # on a light and on a dark background
    "good": ("#1d6b45", "#6fd3a0"),
    "caution": ("#8a4b00", "#f2b45a"),
    "bad": ("#a8281e", "#ff8f85"),
    "accent": ("#17507e", "#8ec1ee"),
    "quiet": ("#555c66", "#aab1bb"),
}
# The word itself always shows, so that no status rests on its colour alone.
STATUS_TONES = {
    **dict.fromkeys(("ok", "passed", "pass", "approved", "issued", "control passed"), "good"),
    **dict.fromkeys(("review", "check", "draft", "doubtful", "incomplete", "control review", "drift"), "caution"),
    **dict.fromkeys(("withheld", "failed", "fail", "control failed"), "bad"),
    **dict.fromkeys(("excluded", "retired"), "quiet"),
}


def is_dark() -> bool:
    return QApplication.palette().color(QPalette.ColorRole.Window).lightness() < 128


def colour(tone: str) -> QColor:
    return QColor(TONES[tone][is_dark()])


def apply(window: QWidget) -> None:
    """On the window, not the application: a page would be styled anew at each step of being put together."""
    accent, quiet = colour("accent").name(), colour("quiet").name()
    banners = "".join(f'QLabel[banner="{tone}"] {{ border-left: 4px solid {colour(tone).name()}; }}' for tone in TONES)
    window.setStyleSheet(f"""
        QLabel[look="title"] {{ font-size: 17pt; font-weight: 600; color: {accent}; }}
        QLabel[look="heading"] {{ font-size: 11pt; font-weight: 600; }}
        QLabel[look="quiet"] {{ color: {quiet}; }}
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
