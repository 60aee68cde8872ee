"""What kind of file some bytes are. A file is known by its first bytes, and never by its name."""

import re
from enum import Enum, auto


class FileKind(Enum):
    ZIP = auto()  # an xlsx workbook is one
    XLS = auto()  # so is a workbook of any age that is locked with a password
    GZIP = auto()
    OTHER_ARCHIVE = auto()
    PDF = auto()
    PICTURE = auto()
    DATABASE = auto()
    IDAT = auto()
    R_DATA = auto()
    UTF_16 = auto()
    OTHER_BINARY = auto()
    TEXT = auto()


# The first that fits holds. "IDAT" and "RDX" need the byte after them, since a table's title may start so.
SIGNATURES = {
    FileKind.ZIP: rb"PK\x03\x04|PK\x05\x06",
    FileKind.XLS: rb"\xd0\xcf\x11\xe0",
    FileKind.GZIP: rb"\x1f\x8b",
    FileKind.OTHER_ARCHIVE: rb"BZh9|\xfd7zXZ|7z\xbc\xaf|Rar!|.{257}ustar(\x00|  \x00)",
    FileKind.PDF: rb"%PDF",
    FileKind.PICTURE: rb"\x89PNG|\xff\xd8\xff",
    FileKind.DATABASE: rb"SQLite format",
    FileKind.IDAT: rb"IDAT[\x00-\x08]",
    FileKind.R_DATA: rb"X\n\x00\x00\x00|RDX\d\n",
    FileKind.UTF_16: rb"\xff\xfe|\xfe\xff",
    FileKind.OTHER_BINARY: rb"[^\x00]{0,999}\x00",  # a zero among the first thousand bytes
}


def kind_of(start: bytes) -> FileKind:
    """`start` is the file, or at least its first thousand bytes."""
    for kind, signature in SIGNATURES.items():
        if re.match(signature, start, re.DOTALL):
            return kind
    return FileKind.TEXT
