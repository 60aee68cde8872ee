"""The start of a table: its separator, which way it lies, and the lines above its probes."""

import re
from dataclasses import dataclass

from epiage_desktop.domain.arrays.probes import probe_name
from epiage_desktop.domain.common.wording import first_names
from epiage_desktop.readers.arrays.table_stream import NoTable, TableStream, decode
from epiage_desktop.readers.arrays.values import read_number
from epiage_desktop.readers.files.separators import SEPARATORS, SPACE, possible_splits

GLANCE = 20_000  # bytes of a line that show what it is
# Before the first probe. A GEO series matrix of thousands of samples has a hundred lines there, of megabytes each.
MOST_LINES_ABOVE = 5_000
MOST_BYTES_ABOVE = 100_000_000

# A header of samples in rows names probes in at least this many cells, and this share of them. A manifest's row names
# one or two, among its annotation.
LEAST_PROBES_IN_A_HEADER = 3
LEAST_SHARE_OF_PROBES = 1 / 5

SHOWN_LINES = 7  # of a file that names no probe
SHOWN_BYTES = 400
LABEL_BYTES = 40  # of a line, which hold the label that GEO starts it with

PROBE_MENTION = re.compile(rb"cg\d{8}|ch\.[\dxy]+\.\d|rs\d|ctl_|nv-", re.IGNORECASE)
SECTION_TITLE = re.compile(rb'"?\[([A-Za-z ]+)\]"?[\s,;|]*')  # of a GenomeStudio Final Report
GEO_MARKS = (b"!", b'"!')
GEO_TABLE_END = b"!series_matrix_table_end"
GEO_FACTS = (b"!sample_title", b"!sample_geo", b"!sample_char", b"!sample_platform", b"!sample_source", b"!sample_org")


@dataclass(frozen=True)
class TableStart:
    separator: str
    wide: bool  # samples in rows; the stream then stands at the header, and otherwise at the first probe
    line: int  # the number of that line
    lines_above: list[bytes]
    probe_column: int = 0

    @property
    def is_series_matrix(self) -> bool:
        return any(line.lower().startswith(b"!series_matrix_table_begin") for line in self.lines_above)

    @property
    def is_final_report(self) -> bool:
        return any(SECTION_TITLE.fullmatch(line) for line in self.lines_above)


def find_start(stream: TableStream) -> TableStart:
    """Reads up to the first line that names a probe."""
    lines_above: list[bytes] = []
    line_number = 0
    bytes_above = 0
    in_group_section = False  # a Final Report may hold group means as well as samples
    while len(lines_above) < MOST_LINES_ABOVE and bytes_above < MOST_BYTES_ABOVE:
        line = stream.read_line(GLANCE)
        if not line:
            break
        line_number += 1
        start = None if in_group_section else _start_at(line, line_number, lines_above)
        if start:
            stream.put_back(line)
            return start
        if not line.endswith(b"\n"):
            line += stream.read_line()
        if section := SECTION_TITLE.fullmatch(line):
            in_group_section = b"group" in section[1].lower()
        if not in_group_section:
            bytes_above += len(line)
            if _is_worth_keeping(line):
                lines_above.append(line)
    raise NoTable(_why_no_table(lines_above), stream.file, stream.place())


def geo_label(line: bytes) -> bytes:
    """The start of the line, in lower case and without its quotation mark."""
    return line[:LABEL_BYTES].lower().lstrip(b'"')


def _is_worth_keeping(line: bytes) -> bool:
    if not line.strip(f' \r\n"{SEPARATORS}'.encode()):
        return False
    label = geo_label(line)
    return label.startswith(GEO_FACTS) or not label.startswith(b"!sample_")


def _start_at(line: bytes, line_number: int, lines_above: list[bytes]) -> TableStart | None:
    """None unless a cell of the line is a probe's name."""
    if line.startswith(GEO_MARKS) or not PROBE_MENTION.search(line, 0, GLANCE):
        return None
    for separator, cells in possible_splits(line[:GLANCE].decode("latin-1")):
        probes = _probes_by_column(cells)
        if _is_header_of_probes(probes, cells):
            return TableStart(separator, wide=True, line=line_number, lines_above=lines_above)
        if separator == SPACE and all(read_number(cell) is None for cell in cells[-2:]):
            return None  # a sentence that mentions a probe
        if probes:
            column = _probe_column(probes, cells)
            return TableStart(separator, wide=False, line=line_number, lines_above=lines_above, probe_column=column)
    return None


def _probes_by_column(cells: list[str]) -> dict[int, str]:
    probes = {}
    for column, cell in enumerate(cells):
        if probe := probe_name(cell):
            probes[column] = probe
    return probes


def _methylation_probes(probes: dict[int, str]) -> list[str]:
    """Not the SNPs, which annotation also names."""
    return [probe for probe in probes.values() if probe.startswith(("cg", "ch"))]


def _is_header_of_probes(probes: dict[int, str], cells: list[str]) -> bool:
    has_several = len(set(_methylation_probes(probes))) >= LEAST_PROBES_IN_A_HEADER
    return has_several and len(probes) > len(cells) * LEAST_SHARE_OF_PROBES


def _probe_column(probes: dict[int, str], cells: list[str]) -> int:
    """Where EPICv2's names stand both with and without their suffix, the one with it, which tells twins apart."""
    candidates = _methylation_probes(probes) or list(probes.values())
    columns = [column for column, probe in probes.items() if probe == candidates[0]]
    return max(columns, key=lambda column: len(cells[column]))


def _why_no_table(lines: list[bytes]) -> str:
    if not lines:
        return "the file is empty."
    if len(lines) > 1 and lines[-1].lower().startswith(GEO_TABLE_END) and b"id_ref" in geo_label(lines[-2]):
        return "this series matrix has no table of values. GEO keeps them in the series' supplementary files."
    table_lines = [line for line in lines if not line.startswith((b"!", b"#", b"["))]
    rows = [_rough_cells(line) for line in table_lines[:SHOWN_LINES]]
    contents = f"Its columns are {first_names(rows[0] if rows else [])}"
    if len(rows) > 1:
        contents += f"; its rows, {first_names([row[0] for row in rows[1:]])}"
    return f"no probe of a methylation array, such as cg00000292, is named here. {contents}."


def _rough_cells(line: bytes) -> list[str]:
    text = decode(line[:SHOWN_BYTES]).strip("\r\n")
    return [cell.strip('" ') for cell in re.split(f"[{SEPARATORS}]", text)]
