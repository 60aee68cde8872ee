"""Picking the lines of wanted probes out of a table, as bytes. This is where an array file's time goes."""

import re
from collections.abc import Collection, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from epiage_desktop.domain.arrays.probes import PROBE
from epiage_desktop.readers.arrays.table_start import GEO_TABLE_END, SECTION_TITLE, TableStart, geo_label
from epiage_desktop.readers.arrays.table_stream import TableStream
from epiage_desktop.readers.arrays.tall_header import filled_width, headings_in, heads_the_probes
from epiage_desktop.readers.files.separators import SPACE

CUT_OFF = "the file is cut off. Copy or download it again."
START_OF_A_PROBE_NAME = re.compile(rb'"?c(g\d*)?')

# The eight digits of a name such as cg00000292 are compared at once, as one 64-bit word.
WORD = 8
CG = b"cg"
CG_NAME_LENGTH = len(CG) + WORD

ProbeLine = tuple[int, str, bytes]  # its number, its probe and its bytes


class ProbeLines:
    """Goes once through a table's lines. Afterwards `probe_count` is how many of them name a probe."""

    def __init__(self, stream: TableStream, start: TableStart, header: list[str] | None = None) -> None:
        self.probe_count = 0
        self._stream = stream
        self._start = start
        self._header = header
        self._probe_in = _probe_pattern(start).match
        self._lines_read = start.line - 1
        self._unfinished_line = b""
        self._table_ended = False

    def matching(self, wanted: Collection[str] | None) -> Iterator[ProbeLine]:
        """The lines whose probe is wanted. None wants all."""
        wanted_words = _digits_as_words(wanted or ())
        for block in self._stream.remaining_blocks():
            if self._table_ended:
                continue  # an archive's checksum is at its end
            ends = _line_ends(block)
            indexes = range(len(ends)) if wanted is None else _lines_worth_a_look(block, ends, wanted_words)
            yield from self._matching_in_block(block, ends, indexes, wanted)
        yield from self._last_line()

    def _matching_in_block(
        self, block: bytes, ends: NDArray[np.intp], indexes: Sequence[int], wanted: Collection[str] | None
    ) -> Iterator[ProbeLine]:
        other_lines = 0  # a line that is not looked at names a probe
        for index in indexes:
            line = block[ends[index - 1] : ends[index]] if index else self._unfinished_line + block[: ends[0]]
            number = self._lines_read + index + 1
            if match := self._probe_in(line):
                probe = match[1].lower().decode()
                if wanted is None or probe in wanted:
                    yield number, probe, line
            elif self._ends_table(line, number):
                self.probe_count += index - other_lines
                self._table_ended = True
                return
            else:
                other_lines += 1
        self.probe_count += len(ends) - other_lines
        self._lines_read += len(ends)
        self._unfinished_line = block[ends[-1] :] if len(ends) else self._unfinished_line + block
        self._stream.check_line_length(len(self._unfinished_line))

    def _last_line(self) -> Iterator[ProbeLine]:
        """A probe's line with no line end is given whether it is wanted or not, since it may be cut off."""
        if self._table_ended:
            return
        line = self._unfinished_line
        number = self._lines_read + 1
        if match := self._probe_in(line):
            self.probe_count += 1
            yield number, match[1].lower().decode(), line
        elif START_OF_A_PROBE_NAME.fullmatch(line):
            raise self._stream.refusal(CUT_OFF, f"line {number}")
        if self._start.is_series_matrix and not self._ends_table(line, number):
            raise self._stream.refusal(f"the line !series_matrix_table_end is missing: {CUT_OFF}")

    def _ends_table(self, line: bytes, number: int) -> bool:
        if geo_label(line).startswith(GEO_TABLE_END) or SECTION_TITLE.fullmatch(line):
            return True
        if self._is_another_header(line):
            cause = "a second header starts here. Give each table as a file of its own."
            raise self._stream.refusal(cause, f"line {number}")
        return False

    def _is_another_header(self, line: bytes) -> bool:
        """The rows below one would be put down to the first header's samples. The same header may come again."""
        header = self._header
        if not header or len(line) <= 2 * len(header):  # too short for a name and a separator in each cell
            return False
        cells = headings_in(line, self._start)
        if cells == header or not heads_the_probes(cells, self._start) or filled_width(cells) < filled_width(header):
            return False
        names = [cell for cell in cells[self._start.probe_column + 1 :] if cell]
        return any(name in header or name[0].isalpha() for name in names)


def _probe_pattern(start: TableStart) -> re.Pattern[bytes]:
    """Matches a line up to the end of its probe's name, which is group 1."""
    gap = " +" if start.separator == SPACE else re.escape(start.separator)
    cell = rf'(?:"[^"\n]*"|[^"\n{start.separator}])*+{gap}'
    padding = r"[ \"'\xc2\xa0]*"  # spaces, quotation marks and the bytes of a no-break space
    return re.compile(rf" *(?:{cell}){{{start.probe_column}}}{padding}({PROBE})".encode(), re.IGNORECASE)


def _digits_as_words(probes: Collection[str]) -> NDArray[np.uint64]:
    """Sorted, and ending in the largest word there is, so that a search never runs off the end."""
    digits = b"".join(probe.encode()[len(CG) :] for probe in probes if len(probe) == CG_NAME_LENGTH)
    return np.sort(np.frombuffer(digits + b"\xff" * WORD, np.uint64))


def _line_ends(block: bytes) -> NDArray[np.intp]:
    """Just past each line feed. They are rare, so the bytes are searched a word at a time."""
    marks = np.empty(len(block) // WORD + 1, np.uint64)
    marks[-1] = 0
    np.equal(np.frombuffer(block, np.uint8), ord("\n"), out=marks.view(bool)[: len(block)])
    marked_words = np.flatnonzero(marks != 0)
    marked_bytes = np.flatnonzero(marks[marked_words].view(bool))  # counted through those words alone
    return WORD * marked_words[marked_bytes // WORD] + marked_bytes % WORD + 1


def _lines_worth_a_look(block: bytes, ends: NDArray[np.intp], wanted_words: NDArray[np.uint64]) -> Sequence[int]:
    """All of a block's lines but those that start with a cg name that is not wanted."""
    if len(ends) < 2 or len(block) < 2 * WORD:
        return range(len(ends))
    data = np.frombuffer(block, np.uint8)
    word_at = np.ndarray(len(block) - WORD + 1, np.uint64, block, strides=(1,))  # the word that starts at each byte
    name_starts = ends[:-1] + (data[ends[:-1]] == ord('"'))
    safe_starts = np.minimum(name_starts, len(block) - CG_NAME_LENGTH)
    digits = word_at[safe_starts + len(CG)]
    is_cg = (safe_starts == name_starts) & (data[safe_starts] == CG[0]) & (data[safe_starts + 1] == CG[1])
    is_wanted = wanted_words[np.searchsorted(wanted_words, digits)] == digits
    later_lines = np.flatnonzero(is_wanted | ~is_cg) + 1
    return [0, *later_lines.tolist()]  # the first began in the block before
