"""Numbers, flags and names, as people and instruments write them."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from epiage_desktop.domain.common.names import letters_and_digits
from epiage_desktop.domain.measurement.plate import Quality
from epiage_desktop.readers.files.grid import DateCell, ExponentCell
from epiage_desktop.readers.tables.missing import is_missing

MAX_NAME = 200  # characters
LONGEST_VALUE = 60  # characters of a number with its unit, or of a date; a longer cell is prose

NUMBER_AND_UNIT = re.compile(r"([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d{1,2})?) ?(.*)", re.ASCII | re.DOTALL)
WELL_PLACE = re.compile(r"(?P<letter>[A-P]) ?[-:]?0?(?P<number>\d\d?)", re.ASCII | re.IGNORECASE)
QUALITIES: dict[str, Quality] = {
    **dict.fromkeys(("passed", "pass", "ok", "good", "blue"), "passed"),
    **dict.fromkeys(("check", "uncertain", "warning", "yellow"), "check"),
    **dict.fromkeys(("failed", "fail", "failure", "red"), "failed"),
    **dict.fromkeys(("notanalyzed", "notanalysed"), "unknown"),
}
# By their letters and digits, so that "10" and "00" are 1.0 and 0.0.
YES = {"yes", "y", "true", "1", "10", "ja", "oui", "si", "wahr", "vrai"}
NO = {"no", "n", "false", "0", "00", "nein", "non", "falsch", "faux"}


class BadCell(Exception):
    """The cause alone; whoever reads the table adds the file and the cell."""


class Quantity(NamedTuple):
    value: float
    unit: str  # whatever follows the number, in lower case


def shortened(text: str) -> str:
    if len(text) <= LONGEST_VALUE:
        return str(text)
    return f"{text[: LONGEST_VALUE - 3]}..."


def in_quotes(text: str) -> str:
    return f'"{shortened(text)}"'


def split_number(text: str) -> Quantity | None:
    """None unless it starts with a number. No quantity here reaches 1,000, so a comma is a decimal mark."""
    if len(text) > LONGEST_VALUE:
        return None
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")
    match = NUMBER_AND_UNIT.fullmatch(text.lower().removeprefix("'"))
    if not match:
        return None
    return Quantity(float(match[1].replace(",", ".")), match[2])


def is_number(text: str) -> bool:
    quantity = split_number(text)
    return quantity is not None and quantity.unit in ("", "%")


def is_measurement(text: str) -> bool:
    """Whether it is a number that is more than digits. Digits alone may be a name or a heading."""
    return is_number(text) and not text.isdigit()


def read_quantity(text: str, what: str, units: Collection[str]) -> Quantity | None:
    """A number with one of `units` or with none, or None for no result."""
    if isinstance(text, DateCell):
        raise BadCell(f"the spreadsheet has turned this {what} into a date ({text}). Type the number again.")
    quantity = split_number(text)
    if quantity and (not quantity.unit or quantity.unit in units):
        return quantity
    if is_missing(text):
        return None
    raise BadCell(
        f"{in_quotes(text)} is not a number, and the {what} must be one. For no result, leave the cell empty."
    )


@lru_cache(maxsize=64)
def read_quality(text: str) -> Quality:
    word = letters_and_digits(text)
    if word in QUALITIES:
        return QUALITIES[word]
    if is_missing(text):
        return "unknown"
    raise BadCell(f"{in_quotes(text)} is not a quality. Write Passed, Check or Failed.")


def read_yes_or_no(text: str) -> bool | None:
    word = letters_and_digits(text)
    if word in YES:
        return True
    if word in NO:
        return False
    if is_missing(text):
        return None
    raise BadCell(f"{in_quotes(text)} is neither yes nor no.")


def read_name(text: str) -> str:
    if isinstance(text, DateCell | ExponentCell):
        kind = "date" if isinstance(text, DateCell) else "number"
        raise BadCell(f"the spreadsheet has turned this name into a {kind} ({text}). Format it as text, and retype it.")
    if len(text) > MAX_NAME:
        raise BadCell(f"the name is longer than the limit of {MAX_NAME} characters.")
    return unicodedata.normalize("NFC", text)


def read_well_place(text: str) -> str:
    """A well as the instrument names it: a01 is A1."""
    match = WELL_PLACE.fullmatch(text)
    if not match:
        return str(text)
    return f"{match['letter'].upper()}{int(match['number'])}"
