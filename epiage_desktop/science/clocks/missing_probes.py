"""What a clock's missing probes mean for an age: a note, a doubt, or no age at all."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from epiage_desktop.domain.arrays.clock import Clock, ProbeReference
from epiage_desktop.domain.common.messages import Message, joined, message
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.science.clocks.ages import MONTHS_PER_YEAR, transformed, years

MOST_FILLED = 10  # percent of a clock's probes
MOST_NAMED = 3  # probes in one finding
# EPICv2 with its twins merged and its poor probes filtered has as few probes as EPIC, and is taken for it.
UNCERTAIN_PLATFORMS = ("", "EPIC")
NORMAL_95 = 1.96  # standard deviations either way that hold 19 values in 20
LEAST_REACH = 0.1  # years, so that a doubt is never shown as 0.0
LOWEST_TRANSFORMABLE_AGE = -1 + 1e-9  # Horvath's transform takes the logarithm of age + 1


class KnownGaps(NamedTuple):
    """Missing probes that the array never had."""

    platform: str  # the latest that lacks any of them
    probes: set[str]


def known_gaps(clock: Clock, missing: set[str], stated_platform: str, reference: ProbeReference) -> KnownGaps:
    """Where the platform is uncertain, its gaps count only if every one of them is missing."""
    latest_platform = ""
    probes: set[str] = set()
    for platform, dropped in reference.gaps.items():  # oldest first; a later platform keeps the earlier gaps
        gaps = clock.weights.keys() & dropped
        is_stated = stated_platform.startswith(platform)
        is_implied = stated_platform in UNCERTAIN_PLATFORMS and gaps <= missing
        if (is_stated or is_implied) and gaps & missing:
            latest_platform = platform
            probes |= gaps & missing
    return KnownGaps(latest_platform, probes)


def reason_not_to_fill(clock: Clock, missing: Sequence[str]) -> Finding | None:
    total = len(clock.weights)
    if 100 * len(missing) > MOST_FILLED * total:
        share = len(missing) / total
        text = message("clock-age.too-many-missing", missing=len(missing), total=total, share=share, limit=MOST_FILLED)
        return Finding("withheld", "probes", text)
    without_mean = [probe for probe in missing if probe not in clock.means]
    if without_mean:
        return Finding("withheld", "no means", _no_means_message(without_mean))
    return None


def _no_means_message(probes: Sequence[str]) -> Message:
    named = joined(probes[:MOST_NAMED], ", ")
    if len(probes) > MOST_NAMED:
        return message("clock-age.no-means-for-many", probes=named, more=len(probes) - MOST_NAMED)
    return message("clock-age.no-means", probes=named)


def fill_finding(clock: Clock, missing: Sequence[str], gaps: KnownGaps, reach: float) -> Finding:
    """A note if only the platform's known gaps were filled, and otherwise a doubt. `reach` is from `fill_reach`."""
    filled = len(missing)
    total = len(clock.weights)
    share = filled / total
    beyond = filled - len(gaps.probes)
    if beyond == 0:
        text = message("clock-age.filled-known-gaps", filled=filled, total=total, share=share, platform=gaps.platform)
        return Finding("ok", "known gaps", text)
    if gaps.probes:
        text = message(
            "clock-age.filled-beyond-gaps",
            filled=filled,
            total=total,
            share=share,
            beyond=beyond,
            platform=gaps.platform,
            years=reach,
        )
    else:
        text = message("clock-age.filled", filled=filled, total=total, share=share, years=reach)
    return Finding("review", "filled", text)


def fill_reach(clock: Clock, missing: Sequence[str], age: float, scatter: float) -> float:
    """How many years the fills could move an age, 19 times in 20.

    Each missing beta is taken to stray from its mean m as the sample's measured ones do: by `scatter` x sqrt(m(1 - m)).
    With weights w, the score then strays by `scatter` x sqrt(sum of w²m(1 - m)).
    """
    variance = sum(clock.weights[probe] ** 2 * clock.means[probe] * (1 - clock.means[probe]) for probe in missing)
    shift = NORMAL_95 * scatter * math.sqrt(variance)
    score = np.array([age * MONTHS_PER_YEAR if clock.unit == "months" else age])
    if clock.adult_age is not None:
        score = transformed(np.maximum(score, LOWEST_TRANSFORMABLE_AGE), clock.adult_age)
    shifted_age = float(years(score + shift, clock.adult_age, clock.unit)[0])
    return max(shifted_age - age, LEAST_REACH)
