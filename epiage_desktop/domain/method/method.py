"""A method: a model with all that is needed to apply it, and to know when not to."""

from itertools import product
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.platform import ARRAY, PYROSEQUENCING, Platform
from epiage_desktop.domain.method.model import Model
from epiage_desktop.domain.quality.limits import Repeatability
from epiage_desktop.domain.quality.sample import Scheme

LEVELS = (80, 90, 95)
FEWEST_DONORS = 20  # a 95% interval cannot be set from fewer errors

Procedure = Literal["calibrated", "published", "hand-picked", "baseline", "equation", "calibrated equation"]
NonNegative = Annotated[float, Meta(ge=0)]
Positive = Annotated[float, Meta(gt=0)]


def platform_with(clock: str) -> Platform:
    """Format 1 stores no platform: a method that names a clock is for arrays."""
    return ARRAY if clock else PYROSEQUENCING


class Statistic(Record, frozen=True):
    """A measured figure with its 95% confidence interval."""

    value: float
    low: float
    high: float


class Accuracy(Record, frozen=True):
    """Errors in years on donors who had no part in any choice. An error is the estimate less the true age."""

    donors: int
    mad: Statistic  # mean absolute error
    median: Statistic  # median absolute error
    rmse: Statistic
    bias: Statistic  # mean error
    r: float | None


class Interval(Record, frozen=True):
    """The estimate plus or minus (base + per_year x estimate), for one replicate scheme and level."""

    scheme: Scheme
    level: int
    base: NonNegative
    per_year: NonNegative
    mad: NonNegative | None = None  # the error to expect with this scheme

    def half_width(self, age: float) -> float:
        return self.base + self.per_year * max(age, 0)


class Envelope(Record, frozen=True):
    """The profiles that were validated: their centre, their covariance, and how far from it a sample may lie.

    The covariance is the sum of each axis times itself, plus each site's own variance on the diagonal.
    """

    sites: tuple[str, ...]
    centre: tuple[float, ...]
    axes: tuple[tuple[float, ...], ...]
    variances: tuple[Positive, ...]
    limit: Positive  # a Mahalanobis distance

    def __post_init__(self) -> None:
        if len({len(self.sites), len(self.centre), len(self.variances), *map(len, self.axes)}) > 1:
            raise ValueError("the envelope's lists differ in length")


class Method(Record, frozen=True, kw_only=True):
    """Holds no donor's name or birth date, and nothing about approval: that lives in the workspace."""

    KIND: ClassVar[str] = "method"

    format: int = 1  # part of every id, so it stays 1; a method file states the format that it needs
    name: str
    assay: Assay
    tissue: str
    procedure: Procedure
    description: str  # the model in words, such as "MQR on CpG6 + CpG7^2"
    model: Model  # its `sites` are those that a sample must have
    clock: str = ""  # the array clock that it rests on, if any
    youngest: float  # the validated ages
    oldest: float
    accuracy: Accuracy
    coverage: float  # percent of held-out donors inside their 95% interval
    intervals: tuple[Interval, ...]
    envelope: Envelope
    min_dna_ng: float | None = None  # the least input validated; None if the lab recorded none
    data_hashes: tuple[str, ...] = ()
    repeatability: Repeatability = Repeatability()  # the donors' scatter, which sets the limits for discordance
    informative: bool = True  # it did clearly better than guessing the donors' median age
    simulated: bool = False
    software: str = ""

    def __post_init__(self) -> None:
        model_sites, envelope_sites = set(self.model.sites), set(self.envelope.sites)
        if not model_sites or not model_sites <= envelope_sites <= set(self.assay.site_names):
            raise ValueError("the model, the envelope and the assay do not share their sites")
        if not 0 <= self.youngest <= self.oldest:
            raise ValueError("the validated ages are out of order")
        present = sorted((interval.scheme, interval.level) for interval in self.intervals)
        needed = list(product(self.schemes, LEVELS))
        if not present or present != needed:
            raise ValueError("each replicate scheme needs one interval at each of 80, 90 and 95%")

    @property
    def platform(self) -> Platform:
        return platform_with(self.clock)

    @property
    def donors(self) -> int:
        return self.accuracy.donors

    @property
    def mad(self) -> float:
        """The error to expect on new people."""
        return self.accuracy.mad.value

    @property
    def schemes(self) -> tuple[Scheme, ...]:
        """The replicate schemes that have an interval, leanest first."""
        return tuple(sorted({interval.scheme for interval in self.intervals}))

    def interval(self, scheme: Scheme, level: int = 95) -> Interval:
        return next(interval for interval in self.intervals if interval.scheme == scheme and interval.level == level)
