"""Notes and cautions of a validation, and why a donor was left out."""

from epiage_desktop.domain.sentences.common import Sentences

SENTENCES: Sentences = {
    "left-out.control": "A control.",
    "left-out.note": "Left out: “{donor}”. {reason}",
}
