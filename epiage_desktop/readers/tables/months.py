"""The month that the words of a date name, in the languages that labs write in."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import Literal

from epiage_desktop.domain.common.names import plain_words

LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "sv", "da", "nb", "fi", "ro", "hu", "id")
# A word that starts as one of these languages' abbreviations does, such as "Febuary" or "marca", may be that month.
LANGUAGES_OF_STEMS = ("en", "de", "fr", "es")
OTHER_NAMES = {"mrz": 3}  # how German Windows abbreviates March
SHORTEST_NAME = 3  # letters; a shorter word is "de", "of" or the end of "15th"
FILLERS = {"the", "del", "den", "dia"}

Width = Literal["abbreviated", "wide"]
Context = Literal["format", "stand-alone"]
WIDTHS: tuple[Width, ...] = ("abbreviated", "wide")
CONTEXTS: tuple[Context, ...] = ("format", "stand-alone")


def month_named(words: Iterable[str]) -> int | None:
    """From 1 to 12, or None if there is none or it would be a guess. The words are as `plain_words` gives them."""
    sure: set[int] = set()
    doubtful_words = set()
    for word in words:
        if len(word) < SHORTEST_NAME or word in FILLERS:
            continue
        is_month = word in _months_by_name()
        is_weekday = word in _weekday_names()
        if is_month and not is_weekday:
            sure |= _months_by_name()[word]
        elif is_month or not is_weekday:
            doubtful_words.add(word)
    if sure:
        return _only(sure)
    # "mar" is March, and also Tuesday in French and Spanish. It is the month only if no other word could be.
    if len(doubtful_words) == 1:
        return _only(_months_by_stem(doubtful_words.pop()))
    return None


def _only(months: set[int]) -> int | None:
    return min(months) if len(months) == 1 else None


def _months_by_stem(word: str) -> set[int]:
    """By the longest stem, since "jui" starts both "juin" and "juil"."""
    for length in range(len(word), SHORTEST_NAME - 1, -1):
        if word[:length] in _stems():
            return _stems()[word[:length]]
    return set()


@cache
def _months_by_name() -> dict[str, set[int]]:
    from babel.dates import get_month_names

    months = defaultdict(set, {name: {month} for name, month in OTHER_NAMES.items()})
    for language, width, context in product(LANGUAGES, WIDTHS, CONTEXTS):
        for month, name in get_month_names(width, context, language).items():
            months[plain_words(name)].add(month)
    return dict(months)


@cache
def _stems() -> dict[str, set[int]]:
    from babel.dates import get_month_names

    months = defaultdict(set)
    for language in LANGUAGES_OF_STEMS:
        for month, name in get_month_names("abbreviated", "format", language).items():
            abbreviation = plain_words(name)
            months[abbreviation].add(month)
            months[abbreviation[:SHORTEST_NAME]].add(month)
    return dict(months)


@cache
def _weekday_names() -> set[str]:
    from babel.dates import get_day_names

    names: set[str] = set()
    for language, width, context in product(LANGUAGES, WIDTHS, CONTEXTS):
        for name in get_day_names(width, context, language).values():
            names.update(plain_words(name).split())
    return names
