"""A workbook's sheets as tab-separated text, a few rows at a time."""

import html
import re
from array import array
from collections.abc import Iterator
from functools import cache
from typing import IO
from xml.etree import ElementTree
from zipfile import ZipFile

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.readers.arrays.streams import BLOCK, LONGEST_LINE
from epiage_desktop.readers.files.grid import MAX_BYTES

DAMAGED = "the workbook is cut off or damaged. Save it again as xlsx or CSV."
MOST_TEXT = 200_000_000  # bytes of distinct texts; EPICv2 with all its annotation has about half of that

PREFIX = re.compile(rb"(</?)\w+:")
TEXT = re.compile(rb"<t(?: [^>]*)?>([^<]*)</t>")
PHONETIC = re.compile(rb"<rPh.*?</rPh>", re.DOTALL)
# A cell's column, its type, its value where that is all it holds, and otherwise its contents.
CELL = re.compile(
    rb'<c(?: r="([A-Z]{1,3})\d+"| t="(\w+)"|\s+[\w:]+="[^"]*")*+\s*(?:/>|>(?:<v>([^<]*)</v>|(.*?))</c>)', re.DOTALL
)
VALUE = re.compile(rb"<v(?: [^>]*)?>([^<]+)</v>")


def xls_sheets(stream: IO[bytes], file: str) -> Iterator[tuple[str, Iterator[bytes]]]:
    """The old format holds 65,536 rows at the most, so it is read whole."""
    from epiage_desktop.readers.files.containers import read_grids

    for grid in read_grids(stream.read(MAX_BYTES), file):
        width = max(map(len, grid.rows))
        rows = ([_quoted(cell.encode()) for cell in row] + [b""] * (width - len(row)) for row in grid.rows)
        if not grid.hidden:
            yield f"sheet {grid.sheet}", (b"\t".join(row) + b"\n" for row in rows)


def xlsx_sheets(archive: ZipFile, file: str) -> Iterator[tuple[str, Iterator[bytes]]]:
    """From the XML itself: openpyxl takes minutes over a whole array, and keeps every text as an object."""

    def listed(name: str, tag: str) -> list[dict[str, str]]:
        with archive.open(name) as part:
            found = ElementTree.fromstring(part.read(MAX_BYTES)).iterfind(f".//{{*}}{tag}")
            return [{key.rpartition("}")[2]: value for key, value in each.items()} for each in found]

    try:
        links = listed("xl/_rels/workbook.xml.rels", "Relationship")
        parts = {link["Id"]: "xl/" + link["Target"].removeprefix("/").removeprefix("xl/") for link in links}
        shared = [parts[link["Id"]] for link in links if link["Type"].endswith("/sharedStrings")]
        visible = (sheet for sheet in listed("xl/workbook.xml", "sheet") if sheet.get("state", "visible") == "visible")
        sheets = [(sheet["name"], parts[sheet["id"]]) for sheet in visible]
    except (KeyError, ElementTree.ParseError) as error:
        raise Refusal(DAMAGED, file) from error
    book = _Book(archive, file, shared)
    return ((f"sheet {name}", book.lines(part)) for name, part in sheets)


class _Book:
    def __init__(self, archive: ZipFile, file: str, shared: list[str]) -> None:
        self._archive, self._file, self._unread = archive, file, shared
        self._texts, self._ends = bytearray(), array("I", [0])

    def lines(self, part: str) -> Iterator[bytes]:
        try:
            while self._unread:
                yield from self._read_texts(self._unread.pop())
            width = 0
            for rows in self._elements(part, b"</row>"):
                lines = []
                for row in rows:
                    cells = self._cells(row)
                    width = max(width, len(cells))  # a row leaves out its last empty cells
                    lines.append(b"\t".join(cells) + b"\t" * (width - max(len(cells), 1)) + b"\n")
                yield b"".join(lines)
        except (LookupError, ValueError) as error:
            raise Refusal(DAMAGED, self._file) from error

    def _read_texts(self, part: str) -> Iterator[bytes]:
        """Yields nothing but empty blocks, so that progress shows and Cancel works meanwhile."""
        for items in self._elements(part, b"</si>"):
            for item in items:
                self._ends.extend([len(self._texts)] * item.count(b"<si/>"))
                self._texts += _text(item)
                self._ends.append(len(self._texts))
            if len(self._texts) + 4 * len(self._ends) > MOST_TEXT:
                raise Refusal(f"the workbook holds over {MOST_TEXT // 10**6} MB of text. Save it as CSV.", self._file)
            yield b""

    def _elements(self, part: str, end: bytes) -> Iterator[list[bytes]]:
        rest, prefixed = b"", None
        with self._archive.open(part) as xml:
            while block := xml.read(BLOCK):
                if prefixed is None:
                    prefixed = bool(re.search(rb"<\w+:(?:worksheet|sst)\b", block))
                *whole, rest = (PREFIX.sub(rb"\1", rest + block) if prefixed else rest + block).split(end)
                if len(rest) > LONGEST_LINE:
                    raise ValueError("an element never ends")
                yield whole
        if not rest.rstrip().endswith((b"sheet>", b"sst>", b"/>")):
            raise ValueError("the part is cut off")

    def _cells(self, row: bytes) -> list[bytes]:
        cells: list[bytes] = []
        for letters, kind, value, contents in CELL.findall(row):
            if kind == b"inlineStr":
                value = _text(contents)
            elif contents:
                value = found[1] if (found := VALUE.search(contents)) else b""
            if not value:
                cells += [] if letters else [b""]
                continue
            if kind == b"s":
                value = bytes(self._texts[self._ends[int(value)] : self._ends[int(value) + 1]])
            elif kind == b"str":
                value = _plain(value)
            elif kind == b"b":
                value = b"TRUE" if value == b"1" else b"FALSE"
            if letters and (column := _column(letters)) != len(cells):
                if column < len(cells):
                    raise ValueError("cells out of order")
                cells += [b""] * (column - len(cells))
            cells.append(value)
        return cells


@cache
def _column(letters: bytes) -> int:
    return 26 * (_column(letters[:-1]) + 1) + letters[-1] - ord("A") if letters else -1


def _text(xml: bytes) -> bytes:
    return _plain(b"".join(TEXT.findall(PHONETIC.sub(b"", xml) if b"<rPh" in xml else xml)))


def _plain(text: bytes) -> bytes:
    return text if text.isalnum() else _quoted(html.unescape(text.decode()).encode())


def _quoted(text: bytes) -> bytes:
    text = b" ".join(text.split())
    return b'"' + text.replace(b'"', b'""') + b'"' if b'"' in text else text
