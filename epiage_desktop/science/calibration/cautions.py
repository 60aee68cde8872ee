"""What a validation warns of: a weak method or donor set, and donors whose records deserve a look."""

from collections.abc import Sequence

import numpy as np

from epiage_desktop.domain.common.messages import Message, joined, message
from epiage_desktop.domain.method.approval import DONORS_FOR_APPROVAL
from epiage_desktop.domain.method.assessment import HeldOut, Outlier
from epiage_desktop.domain.method.method import Method
from epiage_desktop.science.common.metrics import Floats
from epiage_desktop.science.donors.donors import Donors
from epiage_desktop.science.models.envelope import distances

NARROW_SPAN = 30  # years between the 5th and 95th percentiles of the donors' ages
OUTLYING = 5.5  # times the median error: 3.7 standard deviations of a normal law
LEAST_HALF_WIDTH = 1e-9  # keeps a division finite for a perfect model


def cautions_on(ages: Floats, informative: bool) -> tuple[Message, ...]:
    """`ages` has one for each donor."""
    cautions = []
    if not informative:
        cautions.append(message("caution.uninformative"))
    if len(ages) < DONORS_FOR_APPROVAL:
        cautions.append(message("caution.few-donors", count=len(ages), advised=DONORS_FOR_APPROVAL))
    low, high = np.quantile(ages, [0.05, 0.95])
    if high - low < NARROW_SPAN:
        cautions.append(message("caution.narrow-ages", low=low, high=high))
    return tuple(cautions)


def outliers_among(donors: Donors, held_out: Sequence[HeldOut], method: Method) -> tuple[Outlier, ...]:
    """Those with a far larger error than the others, or a profile outside the envelope. The worst error is first."""
    # Errors grow with age, so each is measured in widths of its own interval.
    interval = method.interval(method.schemes[-1])
    half_widths = np.array([interval.half_width(donor.estimate) for donor in held_out])
    scaled_errors = np.abs([donor.error for donor in held_out]) / np.maximum(half_widths, LEAST_HALF_WIDTH)
    has_large_error = scaled_errors > OUTLYING * np.median(scaled_errors)
    has_far_profile = distances(method.envelope, donors.people.values, donors.sites) > method.envelope.limit

    outliers = []
    for place in np.argsort(-scaled_errors, kind="stable"):
        donor = held_out[place]
        reasons = []
        if has_large_error[place]:
            reasons.append(_large_error(donor))
        if has_far_profile[place]:
            reasons.append(message("outlier.far-profile"))
        if reasons:
            outliers.append(Outlier(donor.donor, age=donor.age, estimate=donor.estimate, reason=joined(reasons)))
    return tuple(outliers)


def _large_error(donor: HeldOut) -> Message:
    if donor.error > 0:
        return message("outlier.too-old", years=donor.error)
    return message("outlier.too-young", years=-donor.error)
