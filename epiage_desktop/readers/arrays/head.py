"""The start of a table: its separator, which way it lies, and the lines above its values."""

import re
from dataclasses import dataclass

from epiage_desktop.domain.arrays.probes import probe_name
from epiage_desktop.domain.common.wording import first_names
from epiage_desktop.readers.arrays.cells import number, split
from epiage_desktop.readers.arrays.streams import NoTable, Text, decoded

SEPARATORS = "\t;|, "  # in the order of trust: a comma may be a decimal one, and a space part of a name
GLANCE = 20_000  # bytes of a line that show what it is
MOST_LINES_ABOVE = 5_000
MOST_BYTES_ABOVE = 100_000_000
PREVIEW_ROWS = 50
PREVIEW_BYTES = 2_000_000

MENTION = re.compile(rb"cg\d{8}|ch\.[\dxy]+\.\d|rs\d|ctl_|nv-", re.IGNORECASE)
SECTION = re.compile(rb'"?\[([A-Za-z ]+)\]"?[\s,;|]*')
GEO_FACTS = (b"!sample_title", b"!sample_geo", b"!sample_char", b"!sample_platform", b"!sample_source", b"!sample_org")
PROBE_HEADING = re.compile(
    r"\W*(|id.?ref|(probe|cpg|cg|target|ilmn|illumina|site|marker|row)s?.?(id|name|marker|site)?s?|id|name|x|v1"
    r"|unnamed: 0|composite element ref)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Head:
    separator: str
    wide: bool  # samples in rows; the text then stands at the header, and otherwise at the first probe
    line: int  # the number of that line
    above: list[bytes]
    column: int = 0  # of the probe names

    @property
    def series_matrix(self) -> bool:
        return any(line.lower().startswith(b"!series_matrix_table_begin") for line in self.above)

    @property
    def final_report(self) -> bool:
        return any(map(SECTION.fullmatch, self.above))


def read_head(text: Text) -> Head:
    above: list[bytes] = []
    count = size = 0
    skipping = False
    while len(above) < MOST_LINES_ABOVE and size < MOST_BYTES_ABOVE and (line := text.line(GLANCE)):
        count += 1
        if not skipping and not line.startswith((b"!", b'"!')) and (head := _probe_line(line, count, above)):
            text.unread(line)
            return head
        line += b"" if line.endswith(b"\n") else text.line()
        if section := SECTION.fullmatch(line):  # a Final Report may hold group means as well as samples
            skipping = b"group" in section[1].lower()
        label = line[:40].lower().lstrip(b'"')
        if not skipping:
            size += len(line)
            if line.strip(b' \t\r\n,;|"') and (not label.startswith(b"!sample_") or label.startswith(GEO_FACTS)):
                above.append(line)
    raise NoTable(_no_probes(above), text.file, text.place())


def _probe_line(line: bytes, count: int, above: list[bytes]) -> Head | None:
    if not MENTION.search(line, 0, GLANCE):
        return None
    glance = line[:GLANCE].decode("latin-1")
    for separator in SEPARATORS:
        cells = split(glance, separator)
        names = {index: name for index, cell in enumerate(cells) if (name := probe_name(cell))}
        sites = [index for index, name in names.items() if name.startswith(("cg", "ch"))]
        if len({names[index] for index in sites}) > 2 and len(names) > len(cells) / 5:
            return Head(separator, True, count, above)
        if separator == " " and not any(number(cell) is not None for cell in cells[-2:]):
            return None  # a sentence that mentions a probe
        if names:
            first = (sites or list(names))[0]
            # Where EPICv2's names stand both with and without their suffix, the suffix tells twins apart.
            same = [index for index, name in names.items() if name == names[first]]
            return Head(separator, False, count, above, max(same, key=lambda index: len(cells[index])))
    return None


def _no_probes(lines: list[bytes]) -> str:
    if not lines:
        return "the file is empty."
    if lines[-1].lower().startswith(b"!series_matrix_table_end") and b"ID_REF" in lines[max(len(lines) - 2, 0)][:20]:
        return "this series matrix has no table of values. GEO keeps them in the series' supplementary files."
    table = [line[:400] for line in lines if not line.startswith((b"!", b"#", b"["))][:7]
    rows = [[cell.strip('" ') for cell in re.split(r"[\t;,|]", decoded(line).strip("\r\n"))] for line in table] or [[]]
    found = f"Its columns are {first_names(rows[0])}" + (
        f"; its rows, {first_names([row[0] for row in rows[1:]])}" * (len(rows) > 1)
    )
    return f"no probe of a methylation array, such as cg00000292, is named here. {found}."


def read_preview(text: Text, head: Head) -> list[list[str]]:
    """The first rows of probes, which stay to be read."""
    lines: list[bytes] = []
    while len(lines) < PREVIEW_ROWS and sum(map(len, lines)) < PREVIEW_BYTES and (line := text.line()):
        lines.append(line)
    text.unread(b"".join(lines))
    rows = (split(line.decode(errors="replace"), head.separator) for line in lines)
    return [row for row in rows if len(row) > head.column and probe_name(row[head.column])]


def find_header(text: Text, head: Head, preview: list[list[str]]) -> list[str]:
    """A heading for each column of the probes' rows."""
    width = max(map(filled_width, preview), default=0)
    candidates = []
    for line in head.above[-50:]:
        if line.startswith((b"!", b'"!')) or SECTION.fullmatch(line):
            continue
        cells = [cell.strip() for cell in split(decoded(line), head.separator)]
        if len(cells) == width - 1 and not is_probe_heading(cells[0]):  # R gives its row names no heading
            cells.insert(0, "")
        named = len(cells) > head.column and is_probe_heading(cells[head.column])
        values = sum(number(cell) is not None and not cell.isdigit() for cell in cells if cell)
        if sum(map(bool, cells)) >= width / 2 and len(cells) > head.column and (named or values < len(cells) / 2):
            candidates.append((named, len(cells) >= width, cells))
    if not candidates:
        raise text.refusal("no row above the first probe names the samples.", f"line {head.line}")
    return max(reversed(candidates), key=lambda candidate: candidate[:2])[2]


def is_probe_heading(cell: str) -> bool:
    return bool(PROBE_HEADING.fullmatch(cell))


def filled_width(cells: list[str]) -> int:
    return next((index for index in range(len(cells), 0, -1) if cells[index - 1].strip()), 0)
