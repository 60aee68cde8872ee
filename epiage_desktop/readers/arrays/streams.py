"""A file's tables as streams of text, whether it is plain, gzipped, zipped or a workbook."""

import hashlib
import io
import threading
import time
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, cast

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.progress import Progress
from epiage_desktop.readers.files.text import text_of

BLOCK = 1 << 20  # fits the processor's cache, so that the search for line ends never waits for memory
LONGEST_LINE = 32_000_000
DEEPEST = 2  # a gzipped table in a zip archive

DAMAGED = "the archive is cut off or corrupt. Copy or download it again."
UNPACK = "this kind of archive cannot be read. Unpack it, or use gzip or zip."
NOT_TABLES = {
    b"IDAT": "this is a raw IDAT file. Export its betas with GenomeStudio, minfi or SeSAMe.",
    b"%PDF": "this is a PDF, not a table of betas.",
    b"X\n\0\0\0": "this is an R data file. Save the betas with write.csv.",
    b"RDX": "this is an R data file. Save the betas with write.csv.",
    b"BZh9": UNPACK,
    b"\xfd7zXZ": UNPACK,
    b"7z\xbc\xaf": UNPACK,
    b"Rar!": UNPACK,
}


class NoTable(Refusal):
    """Nothing here names a probe. In an archive or a workbook, another part may."""


class Text:
    """One table's bytes, with line ends that hold a line feed."""

    def __init__(self, blocks: Iterator[bytes], file: str, part: str) -> None:
        self.file, self.part = file, part
        self._blocks = blocks
        self._block = io.BytesIO()

    def place(self, spot: str = "") -> str:
        return ", ".join(filter(None, (self.part, spot)))

    def refusal(self, cause: str, spot: str = "") -> Refusal:
        return Refusal(cause, self.file, self.place(spot))

    def piece(self) -> bytes:
        """Up to the end of the line or of a block, whichever is first. Empty at the end of the table."""
        while not (piece := self._block.readline()) and (block := next(self._blocks, None)) is not None:
            self._block = io.BytesIO(block)
        return piece

    def line(self, enough: int = LONGEST_LINE) -> bytes:
        """A line, or at least `enough` of its start."""
        line = bytearray()
        while len(line) < enough and not line.endswith(b"\n") and (piece := self.piece()):
            line += piece
        self.check_length(len(line))
        return bytes(line)

    def check_length(self, length: int) -> None:
        if length >= LONGEST_LINE:
            raise self.refusal(f"a line is longer than the limit of {LONGEST_LINE // 10**6} MB.")

    def unread(self, data: bytes) -> None:
        self._block = io.BytesIO(data + self._block.read())

    def blocks(self) -> Iterator[bytes]:
        """All that is left."""
        return chain([self._block.read()], self._blocks)


def decoded(data: bytes) -> str:
    return data.decode() if data.isascii() else text_of(data) or ""


def texts(path: Path, progress: Progress) -> Generator[Text, None, None]:
    """Each must be read before the next is asked for."""
    with _explained(path.name), path.open("rb") as file:
        size, due = max(path.stat().st_size, 1), 0.0

        def watched(blocks: Iterator[bytes]) -> Iterator[bytes]:
            nonlocal due
            with _explained(path.name):
                for block in blocks:
                    if time.monotonic() >= due:
                        progress(min(file.tell() / size, 0.99), f"Reading {path.name}")
                        due = time.monotonic() + 0.05
                    yield block

        for part, blocks in _parts(file, path.name, "", 0):
            yield Text(watched(blocks), path.name, part)


@contextmanager
def _explained(file: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        raise Refusal("the UTF-16 text is cut off or damaged.", file) from error
    except Exception as error:
        if isinstance(error, OSError) and error.strerror:
            raise Refusal(f"the file cannot be opened ({error.strerror}).", file) from error
        from zipfile import BadZipFile

        from isal.isal_zlib import error as inflate_error

        if isinstance(error, OSError | EOFError | BadZipFile | zlib.error | inflate_error):
            raise Refusal(DAMAGED, file) from error
        raise


def _parts(stream: IO[bytes], file: str, part: str, depth: int) -> Iterator[tuple[str, Iterator[bytes]]]:
    start = stream.read(BLOCK)
    stream.seek(0)
    if start.startswith((b"\x1f\x8b", b"PK\x03\x04", b"PK\x05\x06")) and depth > DEEPEST:
        raise Refusal("the archives are packed one inside another. Unpack them first.", file, part)
    if start.startswith(b"\x1f\x8b"):
        from isal.igzip import IGzipFile

        with IGzipFile(fileobj=stream) as unpacked:  # type: ignore[no-untyped-call]
            yield from _parts(cast(IO[bytes], unpacked), file, part, depth + 1)
    elif start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        yield from _zipped(stream, file, part, depth)
    elif start.startswith(b"\xd0\xcf\x11\xe0"):
        from epiage_desktop.readers.arrays.sheets import xls_sheets

        yield from xls_sheets(stream, file)
    elif start.startswith((b"\xff\xfe", b"\xfe\xff")):
        yield part, _recoded(stream, "utf-16", "utf-8")
    elif b"\0" in start[:1000] or start.startswith(tuple(NOT_TABLES)):
        yield part, _refused(start, file, part)
    elif b"\r" in start[:-1] and b"\n" not in start:
        yield part, _recoded(stream, "latin-1", "latin-1")
    else:
        stream.seek(3 if start.startswith(b"\xef\xbb\xbf") else 0)
        yield part, iter(partial(stream.read, BLOCK), b"")


def _refused(start: bytes, file: str, part: str) -> Iterator[bytes]:
    """Refuses when it is read, so that the other members of an archive still are."""
    other = UNPACK if start[257:262] == b"ustar" else "this is not text or a workbook. Save the betas as CSV UTF-8."
    yield from ()
    raise NoTable(next((cause for mark, cause in NOT_TABLES.items() if start.startswith(mark)), other), file, part)


def _recoded(stream: IO[bytes], source: str, target: str) -> Iterator[bytes]:
    with io.TextIOWrapper(stream, source) as text:
        while block := text.read(BLOCK):
            yield block.encode(target)


def _zipped(stream: IO[bytes], file: str, part: str, depth: int) -> Iterator[tuple[str, Iterator[bytes]]]:
    from zipfile import ZipFile

    with ZipFile(stream) as archive:
        if "xl/workbook.xml" in archive.namelist():
            from epiage_desktop.readers.arrays.sheets import xlsx_sheets

            yield from ((f"{part} {name}".strip(), blocks) for name, blocks in xlsx_sheets(archive, file))
            return
        for member in archive.infolist():
            if member.is_dir() or member.filename.rpartition("/")[2].startswith("."):
                continue
            try:
                opened = archive.open(member)
            except RuntimeError as error:  # which includes a compression method that Python lacks
                cause = "the archive has a password, or a compression that cannot be read. Unpack it first."
                raise Refusal(cause, file, member.filename) from error
            with opened:
                yield from _parts(opened, file, member.filename, depth + 1)


@contextmanager
def hashing(path: Path, progress: Progress) -> Iterator[Callable[[], str]]:
    """Hashes the file on another core while the block reads it. Call what it gives for the SHA-256."""
    from concurrent.futures import ThreadPoolExecutor, wait

    stop = threading.Event()

    def stamp() -> tuple[int, int]:
        return path.stat().st_size, path.stat().st_mtime_ns

    def work() -> str:
        digest = hashlib.sha256()
        with path.open("rb") as file:
            while not stop.is_set() and (block := file.read(32 * BLOCK)):
                digest.update(block)
        return digest.hexdigest()

    def result() -> str:
        while wait([future], 0.1).not_done:
            progress(0.99, f"Hashing {path.name}")
        if stamp() != before:
            raise Refusal("the file changed while it was read. Wait until it is written in full.", path.name)
        return future.result()

    with _explained(path.name), ThreadPoolExecutor(1) as pool:
        before, future = stamp(), pool.submit(work)
        try:
            yield result
        finally:
            stop.set()
