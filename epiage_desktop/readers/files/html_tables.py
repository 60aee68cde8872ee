"""The tables of an HTML report."""

from html.parser import HTMLParser

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.readers.files.grid import Grid, Spot, check_size

BLOCKS = {"p", "div", "br", "title", "caption", "li", "h1", "h2", "h3", "h4", "h5", "h6"}


class _Tables(HTMLParser):
    """Lays the page out as a spreadsheet would: text between the tables gets rows of its own."""

    def __init__(self, file: str) -> None:
        super().__init__()
        self.file = file
        self.rows: list[list[str]] = []
        self.merged: dict[Spot, Spot] = {}
        self.depth = 0
        self.cells = 0
        self.text: list[str] = []
        self.in_cell = False
        self.unseen = False

    def _flush(self) -> None:
        text = " ".join("".join(self.text).split())
        if self.in_cell:
            self.rows[-1][-1] = text
        elif text:
            self.rows.append([text])
        self.text, self.in_cell = [], False

    def _open_cell(self, attributes: dict[str, str | None]) -> None:
        if not self.rows:
            self.rows.append([])
        row, cells = len(self.rows) - 1, self.rows[-1]
        while (row, len(cells)) in self.merged:
            cells.append("")
        column = len(cells)
        down, across = (_span(attributes.get(name)) for name in ("rowspan", "colspan"))
        self.cells += down * across
        check_size(row + down, column + across, self.cells, self.file)
        if down * across > 1:
            self.merged.update({(row + r, column + c): (row, column) for r in range(down) for c in range(across)})
        cells.append("")
        self.in_cell = True

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("td", "th"):
            self._flush()
            self._open_cell(dict(attrs))
        elif tag == "tr":
            self._flush()
            self.rows.append([])
            check_size(len(self.rows), 0, 0, self.file)
        elif tag == "table":
            self._flush()
            self.depth += 1
        elif tag in ("style", "script"):
            self.unseen = True
        elif tag in BLOCKS:
            self._break()

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table"):
            self._flush()
            self.depth -= tag == "table"
        elif tag in ("style", "script"):
            self.unseen = False
        elif tag in BLOCKS:
            self._break()

    def _break(self) -> None:
        if self.in_cell:
            self.text.append(" ")
        else:
            self._flush()

    def handle_data(self, data: str) -> None:
        if not self.unseen:
            self.text.append(data)


def _span(text: str | None) -> int:
    return max(int(text[:7]), 1) if text and text.isdecimal() else 1


def html_grids(text: str, file: str) -> list[Grid]:
    page = _Tables(file)
    try:
        page.feed(text)
        page.close()
    except AssertionError as error:  # how the standard parser reports a malformed declaration
        raise Refusal("this HTML file is damaged. Export it again.", file) from error
    if page.depth > 0:
        raise Refusal(
            "the file is cut off: its table never ends. Export or copy it again.", file, f"row {len(page.rows)}"
        )
    return [Grid(file, page.rows, merged=page.merged)]
