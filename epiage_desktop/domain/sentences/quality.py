"""Findings on wells, controls and replicates, and notes on repeated runs."""

from epiage_desktop.domain.sentences.common import Sentences

SENTENCES: Sentences = {}
