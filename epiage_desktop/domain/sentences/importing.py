"""Notes and history entries of an import."""

from epiage_desktop.domain.sentences.common import Sentences

SENTENCES: Sentences = {}
