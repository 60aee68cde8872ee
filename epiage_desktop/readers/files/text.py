"""Bytes to text."""

USUAL_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # left free, the library takes Western names for other alphabets
ANY_ODDNESS = 10  # turns off the library's test for odd text, which misjudges tables


def text_of(data: bytes, encoding: str = "") -> str | None:
    """None if the bytes are not text in `encoding`, or in a usual one where none is named."""
    from charset_normalizer import from_bytes

    allowed = [encoding] if encoding else USUAL_ENCODINGS
    matches = from_bytes(data, cp_isolation=allowed, threshold=ANY_ODDNESS, enable_fallback=False)
    # Whatever is valid UTF-8 is also valid cp1252, which the library may rank higher.
    best = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    return None if best is None else str(best)
