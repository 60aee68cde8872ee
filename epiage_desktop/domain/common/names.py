"""Comparing what people type."""

import unicodedata


def folded(text: str) -> str:
    """The text with no difference of letter case, spacing or Unicode composition."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
