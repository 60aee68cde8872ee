"""Bytes to text."""


def text_of(data: bytes, encoding: str = "") -> str | None:
    from charset_normalizer import from_bytes

    # Left free, the library takes Western names for other alphabets. Its test for odd text misjudges tables.
    allowed = [encoding] if encoding else ["utf_8", "utf_16", "cp1252"]
    fitting = from_bytes(data, cp_isolation=allowed, threshold=10, enable_fallback=False)
    # Whatever is valid UTF-8 is also valid cp1252, which the library may rank higher.
    best = min(fitting, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    return None if best is None else str(best)
