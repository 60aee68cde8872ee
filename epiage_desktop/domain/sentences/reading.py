"""Notes on how a file was read."""

from epiage_desktop.domain.sentences.common import Sentences

SENTENCES: Sentences = {}
