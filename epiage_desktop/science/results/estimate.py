"""A method applied to samples: an age with its interval, or the reason for none. NumPy alone."""

from collections.abc import Iterator, Sequence

import numpy as np

from epiage_desktop.domain.casework.estimate import Estimate
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.measurement.tissue import ASSUMED, tissue_of
from epiage_desktop.domain.method.method import LEVELS, Method
from epiage_desktop.domain.quality.finding import Finding, status_of
from epiage_desktop.domain.quality.sample import Sample, Scheme
from epiage_desktop.science.calibration.intervals import ends
from epiage_desktop.science.common.metrics import Floats
from epiage_desktop.science.models.envelope import distances, reversals
from epiage_desktop.science.models.predict import predict

FAR_BETTER = 30  # a fall in squared distance; a sound profile's reversal does not come near it

REVERSED = Finding(
    "withheld",
    "reversed",
    "The profile fits the method far better with its CpGs in reverse order. Check the position-to-CpG map.",
)
FRACTIONS = Finding(
    "withheld",
    "scale",
    "The profile fits the method far better at 100 times its scale: it seems to hold fractions, not percent.",
)


def estimate(method: Method, sample: Sample, level: int = 95, casework: bool = False) -> Estimate:
    return estimates(method, [sample], level, casework)[0]


def estimates(
    method: Method, samples: Sequence[Sample], level: int = 95, casework: bool = False
) -> tuple[Estimate, ...]:
    """Each sample gets the same result, to the last bit, as it would alone."""
    if level not in LEVELS:
        raise Refusal(f"Intervals are validated at 80, 90 and 95%, not at {level}%.")
    sites = method.envelope.sites
    values = np.array([[sample.means.get(site, np.nan) for site in sites] for sample in samples], float)
    values = values.reshape(len(samples), len(sites))
    values[~np.isfinite(values)] = np.nan
    ages = predict(method.model, values, sites).tolist()
    richest_first = method.schemes[::-1]
    results = []
    for sample, age, profile in zip(samples, ages, _profile_findings(method, values), strict=True):
        findings = (*sample.findings, *profile, *_sample_findings(method, sample, casework))
        if status_of(findings) == "withheld":
            results.append(Estimate(sample.name, None, level=level, findings=findings))
            continue
        scheme = next((scheme for scheme in richest_first if _has(sample, scheme, method.model.sites)), None)
        lower = upper = None
        if scheme:
            lower, upper = ends(age, method.interval(scheme, level), method.youngest, method.oldest)
        findings += tuple(_age_findings(method, age, scheme))
        results.append(Estimate(sample.name, max(age, 0.0), lower, upper, level, scheme, findings))
    return tuple(results)


def _has(sample: Sample, scheme: Scheme, sites: Sequence[str]) -> bool:
    if len(sample.replicates) <= 1 or scheme == Scheme(1, 1):
        return scheme == Scheme(1, 1)
    return sample.has(scheme, sites)


def _profile_findings(method: Method, values: Floats) -> list[list[Finding]]:
    findings: list[list[Finding]] = [[] for _ in values]
    rows_by_gaps: dict[bytes, list[int]] = {}
    for row, gaps in enumerate(np.isnan(values)):
        rows_by_gaps.setdefault(gaps.tobytes(), []).append(row)
    for rows in rows_by_gaps.values():
        group = values[rows]
        absent = {site for site, value in zip(method.envelope.sites, group[0], strict=True) if np.isnan(value)}
        if missing := tuple(site for site in method.model.sites if site in absent):
            text = f"The method needs {', '.join(missing)}, for which there is no usable value."
            found = [(at, Finding("withheld", "missing-site", text, missing)) for at in range(len(rows))]
        else:
            found = list(_misfits(method, group))
        for at, finding in found:
            findings[rows[at]].append(finding)
    return findings


def _misfits(method: Method, values: Floats) -> Iterator[tuple[int, Finding]]:
    """The rows that the method cannot vouch for. All rows have their gaps at the same sites."""
    envelope = method.envelope

    def distance(table: Floats) -> Floats:
        present = np.flatnonzero(~np.isnan(table[0]))
        return distances(envelope, table[:, present], [envelope.sites[column] for column in present])

    own = distance(values)
    backwards = fractions = np.zeros(len(values), bool)
    if not method.clock:
        for order in reversals(envelope.sites, method.assay):
            other = distance(values[:, order])
            backwards = backwards | (other < envelope.limit) & (other < own / 2) & (own**2 - other**2 > FAR_BETTER)
        fractions = (np.nanmax(values, axis=1) <= 1.05) & (distance(100 * values) < own)
    for at in np.flatnonzero(fractions | backwards | ~(own <= envelope.limit)).tolist():
        far = (
            f"The {'clock age' if method.clock else 'profile'} is far from all those that the method was validated on "
            f"(distance {own[at]:.1f}; the limit is {envelope.limit:.1f})."
        )
        yield at, FRACTIONS if fractions[at] else REVERSED if backwards[at] else Finding("withheld", "far-profile", far)


def _sample_findings(method: Method, sample: Sample, casework: bool) -> Iterator[Finding]:
    stated = sample.tissue.strip()
    if tissue_of(stated) != tissue_of(method.tissue):
        is_what = f"The sample is {stated}" if stated else f"No tissue is stated, which is taken to mean {ASSUMED}"
        yield Finding("withheld", "other-tissue", f"{is_what}, and the method was validated for {method.tissue}.")
    elif not stated:
        yield Finding("ok", "assumed-tissue", f"The tissue was assumed to be {ASSUMED}.")
    if sample.single_source is False:
        yield Finding("withheld", "mixture", "The sample is a mixture; the method was validated on one person's DNA.")
    least = method.min_dna_ng
    if sample.dna_ng is None:
        if casework:
            yield Finding("review", "unknown-input", "The DNA input is not known.")
    elif least is None:
        if casework:
            text = f"The method records no least DNA input, so it is not known whether {sample.dna_ng:g} ng is enough."
            yield Finding("review", "unvalidated-input", text)
    elif sample.dna_ng < least:
        text = f"The DNA input of {sample.dna_ng:g} ng is below the {least:g} ng that the method was validated for."
        yield Finding("withheld", "low-input", text)


def _age_findings(method: Method, age: float, scheme: Scheme | None) -> Iterator[Finding]:
    if not method.youngest <= age <= method.oldest:
        text = f"The estimate lies outside the validated ages, {method.youngest:g} to {method.oldest:g}."
        yield Finding("review", "beyond-ages", text)
    if scheme is None:
        text = f"There is no interval: the leanest validated scheme is {method.schemes[0]}, and the sample has less."
        yield Finding("review", "no-interval", text)
    if not method.informative:
        text = "In its validation, this method did no better than guessing the donors' median age."
        yield Finding("review", "uninformative", text)
