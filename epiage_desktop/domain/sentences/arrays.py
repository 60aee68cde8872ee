"""Findings and notes on arrays and their clocks."""

from epiage_desktop.domain.sentences.common import Sentences

SENTENCES: Sentences = {}
