"""A file's tables as streams of text, whether it is plain, gzipped, zipped or a workbook."""

import codecs
import io
import time
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, cast

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.progress import Progress
from epiage_desktop.readers.arrays.table_stream import FilePart, NoTable, TableStream
from epiage_desktop.readers.files.kinds import FileKind, kind_of

BLOCK = 1 << 20  # fits the processor's cache, so that the search for line ends never waits for memory
DEEPEST = 2  # archives around an archive: a workbook, gzipped, in a zip archive
PROGRESS_SECONDS = 0.05
NEARLY_DONE = 0.99

DAMAGED = "the archive is cut off or corrupt. Copy or download it again."
NOT_TEXT = "this is not text or a workbook. Save the betas as CSV UTF-8."
NOT_TABLES = {
    FileKind.IDAT: "this is a raw IDAT file. Export its betas with GenomeStudio, minfi or SeSAMe.",
    FileKind.PDF: "this is a PDF, not a table of betas.",
    FileKind.R_DATA: "this is an R data file. Save the betas with write.csv.",
    FileKind.OTHER_ARCHIVE: "this kind of archive cannot be read. Unpack it, or use gzip or zip.",
}

PartBlocks = tuple[FilePart, Iterator[bytes]]


def table_streams(path: Path, progress: Progress) -> Generator[TableStream, None, None]:
    """Each must be read before the next is asked for."""
    with refusing_read_errors(path.name), path.open("rb") as file:
        size = max(path.stat().st_size, 1)

        def report() -> None:
            progress(min(file.tell() / size, NEARLY_DONE), f"Reading {path.name}")

        for part, blocks in _parts(file, path.name, member="", depth=0):
            yield TableStream(_watched(blocks, path.name, report), path.name, part)


@contextmanager
def refusing_read_errors(file: str) -> Iterator[None]:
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


def _watched(blocks: Iterator[bytes], file: str, report: Callable[[], None]) -> Iterator[bytes]:
    report_due = 0.0
    with refusing_read_errors(file):
        for block in blocks:
            if time.monotonic() >= report_due:
                report()
                report_due = time.monotonic() + PROGRESS_SECONDS
            yield block


def _parts(stream: IO[bytes], file: str, member: str, depth: int) -> Iterator[PartBlocks]:
    start = stream.read(BLOCK)
    stream.seek(0)
    kind = kind_of(start)
    if kind in (FileKind.GZIP, FileKind.ZIP) and depth > DEEPEST:
        raise Refusal("the archives are packed one inside another. Unpack them first.", file, member)
    if kind is FileKind.GZIP:
        yield from _gzipped_parts(stream, file, member, depth)
    elif kind is FileKind.ZIP:
        yield from _zipped_parts(stream, file, member, depth)
    elif kind is FileKind.XLS:
        from epiage_desktop.readers.arrays.workbooks import xls_parts

        yield from xls_parts(stream, file, member)
    elif kind is FileKind.UTF_16:
        yield FilePart(member), _recoded(stream, "utf-16", "utf-8")
    elif kind is FileKind.TEXT:
        yield FilePart(member), _text_blocks(stream, start)
    else:
        yield FilePart(member), _refusing_blocks(NoTable(NOT_TABLES.get(kind, NOT_TEXT), file, member))


def _text_blocks(stream: IO[bytes], start: bytes) -> Iterator[bytes]:
    has_old_mac_line_ends = b"\r" in start[:-1] and b"\n" not in start
    if has_old_mac_line_ends:
        return _recoded(stream, "latin-1", "latin-1")  # which changes no other byte
    if start.startswith(codecs.BOM_UTF8):
        stream.seek(len(codecs.BOM_UTF8))
    return iter(partial(stream.read, BLOCK), b"")


def _refusing_blocks(refusal: NoTable) -> Iterator[bytes]:
    """Refuses only when it is read, so that the other members of an archive still are."""
    yield b""
    raise refusal


def _recoded(stream: IO[bytes], source: str, target: str) -> Iterator[bytes]:
    """With a line feed for every kind of line end."""
    with io.TextIOWrapper(stream, source) as text:
        while block := text.read(BLOCK):
            yield block.encode(target)


def _gzipped_parts(stream: IO[bytes], file: str, member: str, depth: int) -> Iterator[PartBlocks]:
    from isal.igzip import IGzipFile

    with IGzipFile(fileobj=stream) as unpacked:  # type: ignore[no-untyped-call]
        yield from _parts(cast(IO[bytes], unpacked), file, member, depth + 1)


def _zipped_parts(stream: IO[bytes], file: str, member: str, depth: int) -> Iterator[PartBlocks]:
    from zipfile import ZipFile

    with ZipFile(stream) as archive:
        if "xl/workbook.xml" in archive.namelist():
            from epiage_desktop.readers.arrays.workbooks import xlsx_parts

            yield from xlsx_parts(stream, file, member)
            return
        for entry in archive.infolist():
            is_hidden = entry.filename.rpartition("/")[2].startswith(".")  # macOS adds one for each file
            if entry.is_dir() or is_hidden:
                continue
            try:
                unpacked = archive.open(entry)
            except RuntimeError as error:  # which includes a compression method that Python lacks
                cause = "the archive has a password, or a compression that cannot be read. Unpack it first."
                raise Refusal(cause, file, entry.filename) from error
            with unpacked:
                yield from _parts(unpacked, file, entry.filename, depth + 1)
