"""One table of an array file, as bytes that are read once."""

import io
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Text, message, sentence
from epiage_desktop.readers.files.grid import join_places
from epiage_desktop.readers.files.text import text_of

LONGEST_LINE = 32_000_000  # bytes; a sample's row of a million betas at full precision has 20 million


class FilePart(NamedTuple):
    """Where in its file a table lies. Both are empty if it is the whole file."""

    member: str = ""  # of an archive
    sheet: str = ""  # of a workbook

    @property
    def location(self) -> Text:
        if not self.sheet:
            return self.member
        if not self.member:
            return message("array-file.sheet", sheet=self.sheet)
        return message("array-file.sheet-in-archive", member=self.member, sheet=self.sheet)

    @property
    def place(self) -> str:
        """For a refusal."""
        return sentence(self.location)

    @property
    def name(self) -> str:
        """As a `Source` stores it."""
        return self.place if self.member else self.sheet


class NoTable(Refusal):
    """Nothing here names a probe. In an archive or a workbook, another part may."""


class TableStream:
    """Its line ends each hold a line feed."""

    def __init__(self, blocks: Iterator[bytes], file: str, part: FilePart) -> None:
        self.file = file
        self.part = part
        self._later_blocks = blocks
        self._block = io.BytesIO()

    def place(self, spot: str = "") -> str:
        return join_places(self.part.place, spot)

    def refusal(self, cause: str, spot: str = "") -> Refusal:
        return Refusal(cause, self.file, self.place(spot))

    def read_piece(self) -> bytes:
        """Up to the end of the line or of a block, whichever is first. Empty at the end of the table."""
        piece = self._block.readline()
        while not piece:
            block = next(self._later_blocks, None)
            if block is None:
                break
            self._block = io.BytesIO(block)
            piece = self._block.readline()
        return piece

    def read_line(self, enough: int = LONGEST_LINE) -> bytes:
        """A line, or at least `enough` of its start."""
        line = bytearray()
        while len(line) < enough and not line.endswith(b"\n"):
            piece = self.read_piece()
            if not piece:
                break
            line += piece
        self.check_line_length(len(line))
        return bytes(line)

    def check_line_length(self, length: int) -> None:
        if length >= LONGEST_LINE:
            raise self.refusal(f"a line is longer than the limit of {LONGEST_LINE // 10**6} MB.")

    def put_back(self, data: bytes) -> None:
        self._block = io.BytesIO(data + self._block.read())

    def remaining_blocks(self) -> Iterator[bytes]:
        return chain([self._block.read()], self._later_blocks)


def decode(data: bytes) -> str:
    """For names and headings. Empty if the bytes are no text."""
    if data.isascii():
        return data.decode()
    return text_of(data) or ""
