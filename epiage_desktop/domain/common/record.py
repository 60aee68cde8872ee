"""The base of every frozen record, and the format number that its content needs.

Ids and signatures are hashes of encoded records, so a stored record is never migrated and its fields never change.
It grows by a last field that defaults to `msgspec.UNSET`, which is not encoded, or by a new tagged type.
"""

from typing import ClassVar

import msgspec

FORMAT = 2  # the newest format of workspaces, method files and bundles that this release reads and writes


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Plain data that goes to and from JSON. A missing number is None, since JSON has no NaN."""

    KIND: ClassVar[str]
    """The name under which a workspace stores this type. It is part of the file format."""

    SINCE: ClassVar[int] = 1
    """The format that brought this type."""

    ADDED: ClassVar[dict[str, int]] = {}
    """The fields that came later than the type, each with the format that brought it."""


def format_needed(content: object) -> int:
    """The oldest format that can hold this record, or these records."""
    if isinstance(content, Record):
        values = msgspec.structs.asdict(content)
        formats_of_fields = [since for name, since in content.ADDED.items() if values[name] is not msgspec.UNSET]
        return max(content.SINCE, *formats_of_fields, format_needed(values))
    if isinstance(content, dict):
        return format_needed(tuple(content.values()))
    if isinstance(content, tuple):
        return max((format_needed(part) for part in content if isinstance(part, Record | dict | tuple)), default=1)
    return 1
