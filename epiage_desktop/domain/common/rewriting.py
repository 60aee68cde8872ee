"""Rewriting the fields of a record that can identify a person, which their types mark."""

from functools import cache
from typing import Any, TypeVar, get_args, get_type_hints

from msgspec.structs import replace

from epiage_desktop.domain.common.names import Personal
from epiage_desktop.domain.common.record import Record

Content = TypeVar("Content")


class Rewriter:
    """Walks a record and all that it holds. It changes nothing until a subclass says how."""

    def rewrite_name(self, name: str) -> str:
        return name

    def rewrite_text(self, text: str) -> str:
        return text

    def rewrite_record(self, record: Record) -> Record:
        """Called on each record before its fields are walked."""
        return record

    def rewrite(self, content: Content) -> Content:
        """`content` is a record, or a text that may mention people."""
        rewritten: Content = self._walk(content, Personal.MENTION)
        return rewritten

    def _walk(self, content: Any, mark: Personal | None) -> Any:
        if isinstance(content, str) and mark:
            return self.rewrite_name(content) if mark is Personal.NAME else self.rewrite_text(content)
        if isinstance(content, Record):
            record = self.rewrite_record(content)
            marks = _marks_of_fields(type(record))
            return replace(record, **{name: self._walk(getattr(record, name), marks[name]) for name in marks})
        if isinstance(content, dict):
            return {key: self._walk(value, mark) for key, value in content.items()}
        if isinstance(content, tuple) and not _holds_numbers(content):
            return tuple(self._walk(part, mark) for part in content)
        return content


def _holds_numbers(values: tuple[object, ...]) -> bool:
    """A validation holds a hundred thousand, which need no walk."""
    return bool(values) and isinstance(values[0], int | float)


@cache
def _marks_of_fields(record_type: type[Record]) -> dict[str, Personal | None]:
    types = get_type_hints(record_type, include_extras=True)
    return {name: _mark_in(types[name]) for name in record_type.__struct_fields__}


def _mark_in(field_type: object) -> Personal | None:
    """Also inside a union, a tuple or a dict."""
    if isinstance(field_type, Personal):
        return field_type
    for inner_type in get_args(field_type):
        if mark := _mark_in(inner_type):
            return mark
    return None
