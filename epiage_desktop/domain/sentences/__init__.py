"""The English of every message, by its code. Workspaces store the codes, so a released one keeps its arguments.

Braces are those of `str.format`. A pair is the singular and the plural, between which the argument `count` chooses.
"""

from epiage_desktop.domain.sentences import (
    arrays,
    common,
    history,
    importing,
    quality,
    reading,
    results,
    review,
    validation,
    wells,
)
from epiage_desktop.domain.sentences.common import Sentences

SUBJECTS = (common, reading, importing, quality, review, wells, validation, arrays, results, history)
SENTENCES: Sentences = {code: english for subject in SUBJECTS for code, english in subject.SENTENCES.items()}
