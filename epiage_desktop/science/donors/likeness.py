"""Whether the donors and the reference set belong together: one tissue, one unit and one order of sites."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Message, message
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.tissue import ASSUMED, tissue_of
from epiage_desktop.domain.quality.sample import Sample
from epiage_desktop.science.donors.people import People
from epiage_desktop.science.models.envelope import reversals

MOST_TISSUES_LISTED = 6  # a wrong column could give every donor a tissue of their own
MOST_SCALE_RATIO = 20  # fractions and percent are 100 times apart; labs and ages, a few times at the most
USUAL_MISFIT = 5  # percentage points by which the sites' offsets between two labs may scatter
REVERSED_GAIN = 2.5  # how many times better a reversed order must fit


def common_tissue(donors: Sequence[Sample], reference: Sequence[Sample]) -> str:
    """Everyone's tissue. A mix of tissues is refused."""
    counts = _count_tissues(donors, "donors") + _count_tissues(reference, "reference people")
    tissues = {tissue for tissue, _ in counts}
    if len(tissues) > 1:
        groups = [f"{tissue} ({count} {who})" for (tissue, who), count in counts.items()]
        mix = "; ".join(groups[:MOST_TISSUES_LISTED])
        raise Refusal(f"A method holds for one tissue, and these are mixed: {mix}. Validate each tissue on its own.")
    return tissues.pop()


def _count_tissues(samples: Sequence[Sample], who: str) -> Counter[tuple[str, str]]:
    """By tissue, and by the refusal's words for the people who have it."""
    counts: Counter[tuple[str, str]] = Counter()
    for stated, count in _stated_tissues(samples).items():
        label = who if stated else f"{who}, assumed since none is stated"
        counts[tissue_of(stated), label] += count
    return counts


def _stated_tissues(samples: Sequence[Sample]) -> Counter[str]:
    return Counter(sample.tissue.strip() for sample in samples)


def assumed_tissue_notes(donors: Sequence[Sample], reference: Sequence[Sample]) -> list[Message]:
    notes = []
    if count := _stated_tissues(donors)[""]:
        notes.append(message("validation.assumed-donor-tissue", count=count, tissue=ASSUMED))
    if count := _stated_tissues(reference)[""]:
        notes.append(message("validation.assumed-reference-tissue", count=count, tissue=ASSUMED))
    return notes


def check_same_unit(donors: People, reference: People, files: str) -> None:
    """Calibration would absorb a rescaled set and hide it, and the published models would be nonsense."""
    donor_level = np.abs(donors.values).mean()
    reference_level = np.abs(reference.values).mean()
    if max(donor_level, reference_level) > MOST_SCALE_RATIO * min(donor_level, reference_level):
        raise Refusal(
            f"the donors' values average {donor_level:.3g} and the reference set's {reference_level:.3g}, so one of "
            "them seems to hold fractions and the other percent. Declare the unit of each.",
            files,
        )


def check_same_order(donors: People, reference: People, sites: Sequence[str], assay: Assay | None, files: str) -> None:
    """Compares the donors' mean profile with the reference's at their mean age. Calibration would hide a reversal."""
    slopes, intercepts = np.polyfit(reference.ages, reference.values, 1)
    expected = intercepts + slopes * donors.ages.mean()
    measured = donors.values.mean(axis=0)
    # The spread, since an offset that all sites share says nothing of their order.
    misfit = np.std(measured - expected)
    for order in reversals(sites, assay):
        reversed_misfit = np.std(measured[order] - expected)
        if misfit > USUAL_MISFIT and reversed_misfit < misfit / REVERSED_GAIN:
            raise Refusal(
                "the donors match the reference set far better with their CpGs in reverse order, so one of the two "
                "sets seems to be reversed. Check the position-to-CpG map of each.",
                files,
            )
