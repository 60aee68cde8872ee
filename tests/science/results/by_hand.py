"""A SIMULATED method whose answers can be worked out by hand."""

from epiage_desktop.domain.measurement.assay import Assay, Site
from epiage_desktop.domain.method.method import LEVELS, Accuracy, Envelope, Interval, Method, Statistic
from epiage_desktop.domain.method.model import Polynomial
from epiage_desktop.domain.quality.sample import Replicate, Sample, Scheme

SITES = ("A", "B", "C")
ERROR = Statistic(3.0, 2.0, 4.0)


def intervals(scheme, half_width):
    return tuple(Interval(scheme, level, base=half_width, per_year=0.0) for level in LEVELS)


# The age is the value at A. Each site scatters by 5 points about its centre, so a distance of 6 is 30 points.
METHOD = Method(
    name="SIMULATED",
    assay=Assay("SIMULATED", tuple(map(Site, SITES))),
    tissue="blood",
    procedure="equation",
    description="age = A",
    model=Polynomial(("A",), 0.0, (1.0,), (0.0,)),
    youngest=20.0,
    oldest=60.0,
    accuracy=Accuracy(100, ERROR, ERROR, ERROR, ERROR, 0.9),
    coverage=95.0,
    intervals=intervals(Scheme(1, 1), 8.0) + intervals(Scheme(2, 1), 6.0),
    envelope=Envelope(SITES, centre=(40.0, 50.0, 80.0), axes=(), variances=(25.0, 25.0, 25.0), limit=6.0),
    min_dna_ng=10.0,
)


def sample(values=(40.0, 50.0, 80.0), pcrs=1, **facts):
    means = {site: value for site, value in zip(SITES, values, strict=True) if value is not None}
    wells = tuple(Replicate(str(pcr), "1", means) for pcr in range(pcrs))
    return Sample("X", means, wells, **({"tissue": "blood", "dna_ng": 10.0} | facts))


def verdicts(estimate):
    return [(finding.status, finding.code) for finding in estimate.findings]
