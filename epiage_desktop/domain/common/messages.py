"""Findings, notes and history entries as data, and the one place where they become sentences."""

from __future__ import annotations

import gettext
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from msgspec.structs import asdict, replace

from epiage_desktop.domain.common.names import FreeText, PersonName
from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.sentences import SENTENCES

Language = gettext.NullTranslations
"""A gettext catalogue. An entry's context is a message's code, and its id is the English."""

ENGLISH = Language()


class Person(Record, frozen=True, tag="person"):
    """The name of a donor or a sample, as an argument of a message."""

    SINCE: ClassVar[int] = 2

    name: PersonName


class Message(Record, frozen=True, tag="message"):
    """The code of a sentence in `domain.sentences`, with a value for each of its braces."""

    SINCE: ClassVar[int] = 2

    code: str
    arguments: dict[str, Argument] = {}

    def __hash__(self) -> int:
        return hash((self.code, frozenset(self.arguments.items())))

    def __str__(self) -> str:
        return sentence(self)


Text = FreeText | Message
"""A plain string is what a user typed, or a sentence that format 1 stored. It shows as it is."""

Part = Text | Person
Argument = Part | int | float | tuple[Part, ...] | None


def message(code: str, /, **arguments: Argument) -> Message:
    for name, value in arguments.items():
        if isinstance(value, float):
            arguments[name] = float(value)  # NumPy's floats cannot be stored
    return Message(code, arguments)


def quoted(name: str) -> Message:
    """A person's name in quotation marks."""
    return message("quoted", name=Person(name))


def joined(parts: Iterable[Part], separator: str = " ") -> Text:
    """The parts that are not empty, one after another. It is empty if they all are."""
    filled = tuple(part for part in parts if part)
    if not filled:
        return ""
    return message("joined", parts=filled, separator=separator)


def listing(parts: Iterable[Part], most: int = 8) -> Text:
    """Each part once, as in "A, B and C" or "A, B and 12 more". It is empty if there are none."""
    distinct = [part for part in dict.fromkeys(parts) if part]
    if len(distinct) > most:
        shown = distinct[: most - 1]
        distinct = [*shown, message("list.more", count=len(distinct) - len(shown))]
    if len(distinct) < 2:
        return joined(distinct)
    return message("list.and", first=joined(distinct[:-1], ", "), last=distinct[-1])


def first_few(parts: Sequence[Part], most: int = 5) -> Text:
    """Names or headings from a file, as in `"A", "B" and others`. A long one is cut short."""
    shown = joined((message("as-written", text=part) for part in parts[:most]), ", ")
    return message("list.and-others", first=shown) if len(parts) > most else shown


def sentence(text: Part, language: Language = ENGLISH) -> str:
    if isinstance(text, str):
        return text
    if isinstance(text, Person):
        return text.name
    values: dict[str, object] = {}
    for name, argument in text.arguments.items():
        if isinstance(argument, tuple):
            separator = str(text.arguments["separator"])
            values[name] = separator.join(sentence(part, language) for part in argument)
        elif isinstance(argument, Message | Person):
            values[name] = sentence(argument, language)
        elif argument is None:
            values[name] = float("nan")  # which JSON stores as null
        else:
            values[name] = argument
    if text.code not in SENTENCES:  # from a later release
        return " ".join([text.code, *(f"{name}={value}" for name, value in values.items())])
    return _template(text, language).format_map(values)


def _template(text: Message, language: Language) -> str:
    english = SENTENCES[text.code]
    if isinstance(english, str):
        return language.pgettext(text.code, english)
    singular, plural = english
    count = text.arguments["count"]
    assert isinstance(count, int)
    return language.npgettext(text.code, singular, plural, count)


def in_sentences(content: Any) -> Any:
    """Records, or a dict or tuple of them, with every message as its English. For files that other programs read."""
    if isinstance(content, Message):
        return sentence(content)
    if isinstance(content, Record):
        return replace(content, **in_sentences(asdict(content)))
    if isinstance(content, dict):
        return {key: in_sentences(value) for key, value in content.items()}
    if isinstance(content, tuple | list):
        return tuple(in_sentences(part) for part in content)
    return content
