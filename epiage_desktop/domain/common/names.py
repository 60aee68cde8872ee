"""People's names in records, and comparing what people type."""

import re
import unicodedata
from enum import Enum
from typing import Annotated


class Personal(Enum):
    """How a field can identify someone. Erasure and anonymous reports rewrite these fields, and no others."""

    NAME = "the field is a person's name"
    MENTION = "the field may mention a person"


PersonName = Annotated[str, Personal.NAME]
"""The name of a donor, a sample or a well."""

FreeText = Annotated[str, Personal.MENTION]
"""Words that the product did not choose, such as a reason, a note or a file's name."""


def folded(text: str) -> str:
    """The text with no difference of letter case, spacing or Unicode composition."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def plain_words(text: str) -> str:
    """The text's letters and digits in lower case, without accents, and with one space between words."""
    decomposed = unicodedata.normalize("NFD", folded(text))
    unaccented = "".join(character for character in decomposed if not unicodedata.combining(character))
    return " ".join(re.findall(r"[^\W_]+", unaccented))


def letters_and_digits(text: str) -> str:
    """As `plain_words`, with no spaces."""
    return plain_words(text).replace(" ", "")
