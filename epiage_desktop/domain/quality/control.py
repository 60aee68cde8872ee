"""Controls, and how each did on its plate."""

from typing import Literal

from epiage_desktop.domain.common.messages import Text
from epiage_desktop.domain.common.names import FreeText, PersonName
from epiage_desktop.domain.common.record import Record

ControlKind = Literal["no-template", "unmethylated", "methylated", "intermediate", "known-age", "positive"]
KIND_NAMES: dict[ControlKind, str] = {
    "no-template": "No-template",
    "unmethylated": "Unmethylated (0%)",
    "methylated": "Methylated (100%)",
    "intermediate": "Intermediate",
    "known-age": "Known-age",
    "positive": "Positive",
}
Verdict = Literal["passed", "incomplete", "doubtful", "failed"]
"""Incomplete: a site has no result. Doubtful: a well with a result whose name may mean a no-template control."""


class Control(Record, frozen=True):
    name: PersonName  # a known-age control may be named after its donor
    kind: ControlKind
    expected: float | None = None  # percent for an intermediate control, years for a known-age one
    tolerance: float | None = None  # either way from `expected`; None takes the lab's limit for the kind


class ControlResult(Record, frozen=True):
    control: Control
    verdict: Verdict
    text: Text  # what was found, against which limit
    places: tuple[str, ...]  # of its wells
    means: dict[str, float]
    age: float | None = None  # a known-age control's estimate


class PlateCheck(Record, frozen=True):
    plate: str  # its id
    file: FreeText
    sha256: str
    run_date: str
    lot: str
    controls: tuple[ControlResult, ...]

    @property
    def failed(self) -> bool:
        return any(result.verdict == "failed" for result in self.controls)
