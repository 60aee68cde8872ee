"""Whether a sample's values look like those that a method was validated on. Tables have the envelope's sites."""

import numpy as np
from numpy.typing import NDArray

from epiage_desktop.domain.common.messages import joined, message
from epiage_desktop.domain.method.method import Envelope, Method
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.science.common.metrics import Floats
from epiage_desktop.science.models.envelope import distances, reversals

FAR_BETTER = 30  # a fall in squared distance; a sound profile's reversal does not come near it
LARGEST_FRACTION = 1.05

Flags = NDArray[np.bool_]


def profile_findings(method: Method, values: Floats) -> list[list[Finding]]:
    """For each row of `values`. Rows with their gaps at the same sites are judged together, for speed."""
    rows_by_gaps: dict[bytes, list[int]] = {}
    for row, gaps in enumerate(np.isnan(values)):
        rows_by_gaps.setdefault(gaps.tobytes(), []).append(row)
    findings: list[list[Finding]] = [[] for _ in values]
    for rows in rows_by_gaps.values():
        for row, finding in zip(rows, _judge_alike_rows(method, values[rows]), strict=True):
            if finding:
                findings[row].append(finding)
    return findings


def _judge_alike_rows(method: Method, values: Floats) -> list[Finding | None]:
    envelope = method.envelope
    absent = {site for site, value in zip(envelope.sites, values[0], strict=True) if np.isnan(value)}
    missing = tuple(site for site in method.model.sites if site in absent)
    if missing:
        text = message("estimate.missing-site", sites=joined(missing, ", "))
        return [Finding("withheld", "missing-site", text, missing) for _ in values]

    distance = _distances(envelope, values)
    as_fractions = as_reversed = np.zeros(len(values), bool)
    if not method.platform.site_is_age:
        as_fractions = _fits_as_fractions(envelope, values, distance)
        as_reversed = _fits_reversed(method, values, distance)
    findings: list[Finding | None] = []
    for row in range(len(values)):
        if as_fractions[row]:
            findings.append(Finding("withheld", "scale", message("estimate.fractions")))
        elif as_reversed[row]:
            findings.append(Finding("withheld", "reversed", message("estimate.reversed")))
        elif distance[row] <= envelope.limit:
            findings.append(None)
        else:
            findings.append(_far_finding(method, distance[row]))
    return findings


def _distances(envelope: Envelope, values: Floats) -> Floats:
    present = np.flatnonzero(~np.isnan(values[0]))
    return distances(envelope, values[:, present], [envelope.sites[column] for column in present])


def _fits_as_fractions(envelope: Envelope, values: Floats, distance: Floats) -> Flags:
    could_be_fractions = np.nanmax(values, axis=1) <= LARGEST_FRACTION
    return np.asarray(could_be_fractions & (_distances(envelope, 100 * values) < distance))


def _fits_reversed(method: Method, values: Floats, distance: Floats) -> Flags:
    fits = np.zeros(len(values), bool)
    for order in reversals(method.envelope.sites, method.assay):
        reversed_distance = _distances(method.envelope, values[:, order])
        is_inside = reversed_distance < method.envelope.limit
        is_far_better = (reversed_distance < distance / 2) & (distance**2 - reversed_distance**2 > FAR_BETTER)
        fits |= is_inside & is_far_better
    return fits


def _far_finding(method: Method, distance: float) -> Finding:
    if method.platform.site_is_age:
        text = message("estimate.far-clock-age", distance=distance, limit=method.envelope.limit)
    else:
        text = message("estimate.far-profile", distance=distance, limit=method.envelope.limit)
    return Finding("withheld", "far-profile", text)
