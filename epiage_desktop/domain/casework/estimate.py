"""The result for one sample."""

from epiage_desktop.domain.common.names import PersonName
from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.quality.finding import Finding, Status, status_of
from epiage_desktop.domain.quality.sample import Scheme


class Estimate(Record, frozen=True):
    sample: PersonName
    age: float | None  # None when withheld
    lower: float | None = None  # None is an open end, or no interval when `scheme` is None
    upper: float | None = None
    level: int = 95
    scheme: Scheme | None = None  # the validated scheme whose interval this is
    findings: tuple[Finding, ...] = ()  # the sample's own, and the method's

    @property
    def status(self) -> Status:
        return status_of(self.findings)
