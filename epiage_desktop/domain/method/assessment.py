"""How well one procedure does on donors who had no part in any of its choices."""

from collections.abc import Iterable

from epiage_desktop.domain.common.messages import Message, Person, Text, message
from epiage_desktop.domain.common.names import PersonName
from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.method.method import Accuracy, Method, Statistic
from epiage_desktop.domain.quality.sample import Scheme

A_CONTROL = message("left-out.control")
A_CONTROL_IN_FORMAT_1 = "A control."


class HeldOut(Record, frozen=True):
    """One donor's estimate from the mean of all their wells, by a fit that never saw them."""

    donor: PersonName
    age: float
    estimate: float
    lower: float | None  # of the 95% interval; None is an open end
    upper: float | None

    @property
    def error(self) -> float:
        return self.estimate - self.age


class Outlier(Record, frozen=True):
    """A donor whose records deserve a look. They stay in every fit and every figure."""

    donor: PersonName
    age: float
    estimate: float
    reason: Text


class LeftOut(Record, frozen=True):
    donor: PersonName
    reason: Text

    @property
    def is_control(self) -> bool:
        return self.reason in (A_CONTROL, A_CONTROL_IN_FORMAT_1)


def left_out_notes(people: Iterable[LeftOut]) -> list[Message]:
    return [
        message("left-out.note", donor=Person(person.donor), reason=person.reason)
        for person in people
        if not person.is_control
    ]


class Coverage(Record, frozen=True):
    """Percent of donors inside an interval that was set without them."""

    level: int
    inside: Statistic


class Group(Record, frozen=True):
    """The figures for an age band, a replicate scheme, or everyone."""

    label: str  # such as "40 to 59" or "2x1"
    accuracy: Accuracy
    coverage: tuple[Coverage, ...]  # at 80, 90 and 95%
    width: float | None  # the mean width of the closed 95% intervals; None if all are open
    scheme: Scheme | None = None


class LearningPoint(Record, frozen=True):
    count: int  # donors, or PCRs
    mad: float
    projected: bool = False  # extrapolated from the measured points


class Assessment(Record, frozen=True, kw_only=True):
    method: Method
    how: Text  # how these figures were measured, in a few sentences for the report
    overall: Group
    by_age: tuple[Group, ...]  # by true age
    by_estimate: tuple[Group, ...]  # by thirds of the estimated ages
    by_scheme: tuple[Group, ...]
    bias_per_year: Statistic  # slope of the error on true age; below 0, the young read old and the old young
    held_out: tuple[HeldOut, ...]
    outliers: tuple[Outlier, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    by_donors: tuple[LearningPoint, ...] = ()  # the learning curve; empty for a model that learns nothing from donors
    by_pcrs: tuple[LearningPoint, ...] = ()  # one run of each; empty unless donors had two or more PCRs
    cautions: tuple[Text, ...] = ()  # such as a small or narrow donor set


class Choices(Record, frozen=True):
    """What the published procedure picks when the donors are resampled, in percent of resamples."""

    resamples: int
    sites: dict[str, float]
    families: dict[str, float]
    same_model: float  # the very model that all donors together pick
    distinct_models: int
