"""All that decides how wells become samples, apart from the wells themselves."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from epiage_desktop.domain.quality.decision import Decision, WellId
from epiage_desktop.domain.quality.limits import Limits, Repeatability
from epiage_desktop.science.quality.controls import AgeModel


@dataclass(frozen=True, kw_only=True)
class Rules:
    limits: Limits = field(default_factory=Limits)
    decisions: Sequence[Decision] = ()
    ages: Mapping[str, float] = field(default_factory=dict)  # by name, from the age sheets
    join: bool | None = None  # for a name repeated across run files: True joins, False asks, None withholds
    scatter: Repeatability | None = None  # None takes it from these very samples
    model: AgeModel | None = None  # for known-age controls
    casework: bool = False  # an instrument's plate needs controls and quality flags
    strict: bool = False  # so does a plain table
    only: Collection[WellId] | None = None  # one case's wells; the controls always count
