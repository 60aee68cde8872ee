"""The lab's quality limits."""

from typing import ClassVar

from epiage_desktop.domain.record import Record


class Limits(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "limits"

    detection_p: float = 0.01  # an array probe above this counts as missing
