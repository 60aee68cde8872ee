"""The reference people whom the models are fitted to, and those who are set aside to test them."""

from collections.abc import Sequence

import numpy as np

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.method.method import FEWEST_DONORS
from epiage_desktop.domain.method.ranking import Part
from epiage_desktop.domain.quality.sample import Sample
from epiage_desktop.science.donors.people import People, people_of

FEWEST_HELD_OUT = 2  # for a correlation


def split_reference(reference: Sequence[Sample], sites: Sequence[str], hold_out: int, seed: int) -> dict[Part, People]:
    """The parts "reference" and "held-out". A part with nobody in it is absent."""
    _check_split(len(reference), hold_out, seed)
    if not reference:
        return {}
    people = people_of(reference, sites)
    people = people.take(np.lexsort((people.ages, *people.values.T)))  # so that a file's order changes no fit
    if hold_out == 0:
        return {"reference": people}
    shuffled = np.random.default_rng(seed).permutation(len(reference))
    return {
        "reference": people.take(np.sort(shuffled[hold_out:])),
        "held-out": people.take(np.sort(shuffled[:hold_out])),
    }


def _check_split(reference_count: int, hold_out: int, seed: int) -> None:
    if seed < 0:
        raise Refusal("The seed must be 0 or more.")
    if hold_out != 0 and not FEWEST_HELD_OUT <= hold_out <= reference_count - FEWEST_DONORS:
        raise Refusal(
            f"{hold_out} of {reference_count} reference people cannot be held out: "
            f"that takes at least {FEWEST_HELD_OUT}, and {FEWEST_DONORS} must be left to fit the models to."
        )
