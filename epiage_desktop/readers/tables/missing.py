"""How people and programs write that a cell has no value."""

from functools import lru_cache

from epiage_desktop.domain.common.names import letters_and_digits

# Words are compared by their letters and digits, so that N/A, n.a. and #N/A are one.
PLACEHOLDER_WORDS = {"na", "nan", "nd", "null", "none"}
PLACEHOLDER_MARKS = "-‐‑‒–—―−_.…?*%/\\'\" \xa0"  # not "###" or "+", which stand for something
NO_RESULT_WORDS = {"div0", "missing", "unknown", "noresult", "nosignal", "nosignals"}


def is_placeholder(text: str) -> bool:
    """Whether the cell is empty, or holds only what is written in place of nothing."""
    return not text.strip().strip(PLACEHOLDER_MARKS) or letters_and_digits(text) in PLACEHOLDER_WORDS


@lru_cache(maxsize=256)
def is_missing(text: str) -> bool:
    """Whether the cell is a placeholder, or says that a value was sought and not obtained."""
    return is_placeholder(text) or letters_and_digits(text) in NO_RESULT_WORDS
