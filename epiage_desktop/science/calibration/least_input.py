"""The least DNA input that a method is validated for."""

from collections.abc import Sequence
from math import inf

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Message, message
from epiage_desktop.domain.quality.sample import Sample


def least_input(donors: Sequence[Sample], stated_ng: float | None) -> tuple[float | None, list[Message]]:
    """What the lab states, or else the least that a donor had. If the donors' records overrule the lab, a note too."""
    recorded = [donor.dna_ng for donor in donors if donor.dna_ng]
    if stated_ng is None:
        return min(recorded, default=None), []
    if not 0 < stated_ng < inf:
        raise Refusal("The least DNA input must be more than 0 ng.")
    # A donor with no record may have had as little as the lab states.
    if len(recorded) == len(donors) and stated_ng < min(recorded):
        return min(recorded), [message("validation.least-input-raised", stated=stated_ng, least=min(recorded))]
    return stated_ng, []
