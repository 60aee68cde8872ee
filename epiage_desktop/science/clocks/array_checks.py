"""Reasons to doubt or withhold an array under every clock: is it a human methylation profile, on the right scale?"""

import math
from typing import NamedTuple

import numpy as np

from epiage_desktop.domain.arrays.array import ArraySample
from epiage_desktop.domain.common.messages import message
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.science.common.metrics import Floats

HUMAN = ("homo sapiens", "human")
FEWEST_REFERENCE_PROBES = 30  # for a correlation to mean anything
LEAST_CORRELATION = 0.8
# A correlation cannot see that every beta is too near 0.5, or too far from it. The contrast can.
LEAST_CONTRAST = 0.6
MOST_CONTRAST = 1.6
# Normalised betas stray a little outside 0 to 1. Values further out may never have been betas.
LOWEST_NORMALISED = -0.05
HIGHEST_NORMALISED = 1.05
ASSUMED_SCATTER = 0.3  # where too few reference probes were measured to tell
LEAST_SUM_OF_SQUARES = 1e-12  # so that betas that are all alike get a correlation of zero


class Likeness(NamedTuple):
    """How one sample compares with the reference means."""

    correlation: float | None  # None with too few reference probes
    contrast: float  # the slope of its betas on the means
    scatter: float  # the root mean square of (beta - m) / sqrt(m(1 - m)), where m is the mean


def likeness_to_reference(betas: Floats, means: Floats) -> Likeness:
    """Both hold one value for each reference probe. A missing beta is NaN."""
    measured = ~np.isnan(betas)
    betas = betas[measured]
    means = means[measured]
    if len(betas) < FEWEST_REFERENCE_PROBES:
        return Likeness(correlation=None, contrast=1.0, scatter=ASSUMED_SCATTER)
    centred_means = means - means.mean()
    centred_betas = betas - betas.mean()
    sum_of_products = float(centred_means @ centred_betas)
    squares_of_means = float(centred_means @ centred_means)
    squares_of_betas = max(float(centred_betas @ centred_betas), LEAST_SUM_OF_SQUARES)
    return Likeness(
        correlation=sum_of_products / math.sqrt(squares_of_means * squares_of_betas),
        contrast=sum_of_products / squares_of_means,
        scatter=math.sqrt(np.mean((betas - means) ** 2 / (means * (1 - means)))),
    )


def array_findings(sample: ArraySample, likeness: Likeness) -> list[Finding]:
    if sample.fault:
        return [Finding("withheld", "scale", sample.fault)]
    findings = []
    organism = sample.facts.get("organism", "human")
    if folded(organism) not in HUMAN:
        findings.append(Finding("withheld", "organism", message("array.other-organism", organism=organism)))
    if finding := _profile_finding(likeness):
        findings.append(finding)
    if sample.rescaled_from:
        findings.append(_rescaling_finding(*sample.rescaled_from))
    if sample.undetected:
        findings.append(Finding("ok", "undetected", message("array.undetected-probes", count=sample.undetected)))
    return findings


def _profile_finding(likeness: Likeness) -> Finding | None:
    if likeness.correlation is None:
        return Finding("review", "profile", message("array.unchecked-profile", fewest=FEWEST_REFERENCE_PROBES))
    if likeness.correlation < LEAST_CORRELATION:
        # Rounded down, so that a correlation under the limit is never shown as the limit itself.
        correlation = math.floor(likeness.correlation * 1000 + 1e-6) / 1000
        text = message("array.low-correlation", correlation=correlation, limit=LEAST_CORRELATION)
        return Finding("withheld", "profile", text)
    if not LEAST_CONTRAST <= likeness.contrast <= MOST_CONTRAST:
        return Finding("withheld", "contrast", message("array.wrong-contrast", contrast=likeness.contrast))
    return None


def _rescaling_finding(low: float, high: float) -> Finding:
    if low < LOWEST_NORMALISED or high > HIGHEST_NORMALISED:
        return Finding("review", "rescaled", message("array.rescaled-from-afar", low=low, high=high))
    return Finding("ok", "rescaled", message("array.rescaled", low=low, high=high))
