"""The base of every frozen record."""

from typing import ClassVar

import msgspec


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Plain data that goes to and from JSON. A missing number is None, since JSON has no NaN."""

    KIND: ClassVar[str]
    """The name under which a workspace stores this type. It is part of the file format."""
