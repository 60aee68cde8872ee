"""A method applied to samples: an age with its interval, or the reason for none. NumPy alone."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from epiage_desktop.domain.casework.estimate import Estimate
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.method.method import LEVELS, Method
from epiage_desktop.domain.quality.finding import status_of
from epiage_desktop.domain.quality.sample import ONE_WELL, Sample, Scheme
from epiage_desktop.science.calibration.intervals import ends
from epiage_desktop.science.common.metrics import Floats
from epiage_desktop.science.models.predict import predict
from epiage_desktop.science.results.profile_checks import profile_findings
from epiage_desktop.science.results.sample_checks import age_findings, sample_findings


def estimate(method: Method, sample: Sample, level: int = 95, casework: bool = False) -> Estimate:
    return estimates(method, [sample], level, casework)[0]


def estimates(
    method: Method, samples: Sequence[Sample], level: int = 95, casework: bool = False
) -> tuple[Estimate, ...]:
    """Each sample gets the same result, to the last bit, as it would alone."""
    if level not in LEVELS:
        raise Refusal(f"Intervals are validated at 80, 90 and 95%, not at {level}%.")
    values = _table_of_means(samples, method.envelope.sites)
    ages = predict(method.model, values, method.envelope.sites).tolist()
    results = []
    for sample, age, on_profile in zip(samples, ages, profile_findings(method, values), strict=True):
        findings = (*sample.findings, *on_profile, *sample_findings(method, sample, casework))
        if status_of(findings) == "withheld":
            results.append(Estimate(sample.name, age=None, level=level, findings=findings))
            continue
        result = _with_interval(method, sample, age, level)
        results.append(replace(result, findings=(*findings, *age_findings(method, age, result.scheme))))
    return tuple(results)


def unchecked_estimate(method: Method, sample: Sample, level: int) -> Estimate:
    """The arithmetic alone, for comparing with a reported age. It is no result, since no check has had its say."""
    values = _table_of_means([sample], method.model.sites)
    if np.isnan(values).any():
        return Estimate(sample.name, age=None, level=level)
    return _with_interval(method, sample, float(predict(method.model, values)[0]), level)


def _table_of_means(samples: Sequence[Sample], sites: Sequence[str]) -> Floats:
    """Samples x sites, with NaN where there is no usable value."""
    values = np.array([[sample.means.get(site, np.nan) for site in sites] for sample in samples], float)
    values[~np.isfinite(values)] = np.nan
    return values.reshape(len(samples), len(sites))


def _with_interval(method: Method, sample: Sample, age: float, level: int) -> Estimate:
    scheme = _richest_scheme(method, sample)
    lower = upper = None
    if scheme:
        lower, upper = ends(age, method.interval(scheme, level), method.youngest, method.oldest)
    return Estimate(sample.name, age=max(age, 0.0), lower=lower, upper=upper, level=level, scheme=scheme)


def _richest_scheme(method: Method, sample: Sample) -> Scheme | None:
    """Of the validated schemes, the one with the most replicates that the sample has."""
    for scheme in reversed(method.schemes):
        if scheme == ONE_WELL or sample.has(scheme, method.model.sites):
            return scheme
    return None
