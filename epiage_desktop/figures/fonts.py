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


@cache
def _font(file: str) -> FT2Font:
    return FT2Font(str(FOLDER / file))


@cache
def _printed(character: str) -> str:
    if character == "\n" or character in JOINERS:
        return character
    if character.isspace() and character != "\u00a0":
        return " "
    # Control and format characters are spelt out too: they would hide, or reorder the text around them.
    visible = unicodedata.category(character)[0] != "C"
    if visible and any(_font(file).get_char_index(ord(character)) for file in FAMILIES.values()):
        return character
    return f"[U+{ord(character):04X}]"


def printable(text: str) -> str:
    """The text as typed, with the Unicode number, such as [U+1200], of each character that cannot be drawn."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(map(_printed, text.replace("\r\n", "\n")))
