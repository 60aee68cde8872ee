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
}
