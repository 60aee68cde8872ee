"""The fonts that ship with the app, and what is printed for a character that they lack."""

import unicodedata
from functools import cache

from matplotlib.ft2font import FT2Font

from epiage_desktop.bundled import bundled

FOLDER = bundled("resources", "fonts")
BOLD = "NotoSans-Bold.ttf"
FAMILIES = {  # in the order in which they are tried
    "Noto Sans": "NotoSans-Regular.ttf",
    "Noto Sans Arabic": "NotoSansArabic-Regular.ttf",
    "Noto Sans Hebrew": "NotoSansHebrew-Regular.ttf",
    "Noto Sans Devanagari": "NotoSansDevanagari-Regular.ttf",
    "Noto Sans Thai": "NotoSansThai-Regular.ttf",
    "Noto Sans Math": "NotoSansMath-Regular.ttf",
    "WenQuanYi Micro Hei": "wqy-microhei.ttc",
}
JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and Indic names
NO_BREAK_SPACE = "\u00a0"


def printable(text: str) -> str:
    """The text as typed, with the Unicode number, such as [U+1200], of each character that cannot be drawn."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(_printed(character) for character in text.replace("\r\n", "\n"))


@cache
def _printed(character: str) -> str:
    if character == "\n" or character in JOINERS:
        return character
    if character.isspace() and character != NO_BREAK_SPACE:
        return " "
    # Control and format characters are spelt out too: they would hide, or reorder the text around them.
    is_control = unicodedata.category(character).startswith("C")
    if is_control or not _has_glyph(character):
        return f"[U+{ord(character):04X}]"
    return character


def _has_glyph(character: str) -> bool:
    return any(_font(file).get_char_index(ord(character)) for file in FAMILIES.values())


@cache
def _font(file: str) -> FT2Font:
    return FT2Font(str(FOLDER / file))
