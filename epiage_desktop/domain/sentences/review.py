"""Decisions, and notes on the samples of a set."""

from epiage_desktop.domain.sentences.common import Sentences

SENTENCES: Sentences = {
    "decision.accept": "Accepted",
    "decision.exclude": "Excluded",
    "decision.replace": "Replaced by a re-run",
    "decision.join": "Joined as further runs",
    "decision.join-as-pcr": "Joined as further PCRs",
    "decision.separate": "Kept apart as different samples",
    "decision.role": "Said what the well holds",
    "decision.undo": "Undid a decision",
    "decision.on-samples": ("{action}: {count:,} sample", "{action}: {count:,} samples"),
    "decision.findings-accepted": "Accepted findings on “{sample}”",
    "about.wells": "{samples}, {wells}",
    "about.sites-of-wells": "{samples}, {sites} of {wells}",
    "sample.no-age": "It has no age, in its file or under this very name in an age sheet.",
    "ages.not-measured": (
        "{count:,} name with an age but no measurements",
        "{count:,} names with an age but no measurements",
    ),
}
