"""Numbers, flags and names, as people and instruments write them."""

import re
import unicodedata
from functools import lru_cache

from epiage_desktop.domain.common.names import letters_and_digits
from epiage_desktop.domain.measurement.plate import Quality
from epiage_desktop.readers.files.grid import Date, Exponent

MAX_NAME = 200
NO_RESULT = {"", "na", "nan", "nd", "null", "none", "div0", "missing", "unknown", "noresult", "nosignal", "nosignals"}
NUMBER = re.compile(r"([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d{1,2})?) ?(.*)", re.ASCII | re.DOTALL)
PLACE = re.compile(r"([A-P]) ?[-:]?0?(\d\d?)", re.ASCII | re.IGNORECASE)
QUALITIES: dict[str, Quality] = {
    **dict.fromkeys(("passed", "pass", "ok", "good", "blue"), "passed"),
    **dict.fromkeys(("check", "uncertain", "warning", "yellow"), "check"),
    **dict.fromkeys(("failed", "fail", "failure", "red"), "failed"),
    **dict.fromkeys((*NO_RESULT, "notanalyzed", "notanalysed"), "unknown"),
}
ANSWERS = {
    **dict.fromkeys(("yes", "y", "true", "1", "10", "ja", "oui", "si", "wahr", "vrai"), True),
    **dict.fromkeys(("no", "n", "false", "0", "00", "nein", "non", "falsch", "faux"), False),
}


class BadCell(Exception):
    """The cause alone; whoever reads the table adds the file and the cell."""


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def is_empty(text: str) -> bool:
    return letters_and_digits(text) in NO_RESULT


def split_number(text: str) -> tuple[float, str] | None:
    """A number and whatever follows it. No quantity here reaches 1,000, so a comma is a decimal mark."""
    if len(text) > 60:
        return None
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")
    match = NUMBER.fullmatch(text.lower().removeprefix("'"))
    return (float(match[1].replace(",", ".")), match[2]) if match else None


def is_number(text: str) -> bool:
    return (found := split_number(text)) is not None and found[1] in ("", "%")


def quantity(text: str, what: str, units: tuple[str, ...]) -> tuple[float, str] | None:
    """A number with one of `units` or with none, or None for no result."""
    if isinstance(text, Date):
        raise BadCell(f"the spreadsheet has turned this {what} into a date ({text}). Type the number again.")
    if (found := split_number(text)) and (not found[1] or found[1] in units):
        return found
    if is_empty(text):
        return None
    raise BadCell(f"{quoted(text)} is not a number, and the {what} must be one. For no result, leave the cell empty.")


@lru_cache(maxsize=64)
def quality(text: str) -> Quality:
    if found := QUALITIES.get(letters_and_digits(text)):
        return found
    raise BadCell(f"{quoted(text)} is not a quality. Write Passed, Check or Failed.")


def answer(text: str) -> bool | None:
    if letters_and_digits(text) in ANSWERS or is_empty(text):
        return ANSWERS.get(letters_and_digits(text))
    raise BadCell(f"{quoted(text)} is neither yes nor no.")


def name(text: str) -> str:
    if isinstance(text, Date | Exponent):
        kind = "date" if isinstance(text, Date) else "number"
        raise BadCell(f"the spreadsheet has turned this name into a {kind} ({text}). Format it as text, and retype it.")
    if len(text) > MAX_NAME:
        raise BadCell(f"the name is longer than the limit of {MAX_NAME} characters.")
    return unicodedata.normalize("NFC", text)


def place(text: str) -> str:
    """A well as the instrument names it: a01 is A1."""
    return f"{match[1].upper()}{int(match[2])}" if (match := PLACE.fullmatch(text)) else str(text)
