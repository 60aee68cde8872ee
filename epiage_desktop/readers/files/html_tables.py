"""The tables of an HTML report."""

from html.parser import HTMLParser
from itertools import product

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.readers.files.grid import Grid, Spot, check_size

LINE_BREAKING_TAGS = {"p", "div", "br", "title", "caption", "li", "h1", "h2", "h3", "h4", "h5", "h6"}
UNSEEN_TAGS = {"style", "script"}
SPAN_DIGITS = 7  # enough to pass every limit of size; Python refuses to read a number of thousands of digits


def html_grid(text: str, file: str) -> Grid:
    page = _PageParser(file)
    try:
        page.feed(text)
        page.close()
    except AssertionError as error:  # how the standard parser reports a malformed declaration
        raise Refusal("this HTML file is damaged. Export it again.", file) from error
    if page.open_tables > 0:
        cause = "the file is cut off: its table never ends. Export or copy it again."
        raise Refusal(cause, file, f"row {len(page.rows)}")
    return Grid(file, page.rows, merged=page.merged)


class _PageParser(HTMLParser):
    """Lays the page out as a spreadsheet would: text between the tables gets rows of its own."""

    def __init__(self, file: str) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self.merged: dict[Spot, Spot] = {}
        self.open_tables = 0
        self._file = file
        self._cell_count = 0
        self._pending_text: list[str] = []
        self._in_cell = False
        self._in_unseen_tag = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("td", "th"):
            self._place_text()
            self._open_cell(dict(attrs))
        elif tag == "tr":
            self._place_text()
            self.rows.append([])
            check_size(self._file, rows=len(self.rows))
        elif tag == "table":
            self._place_text()
            self.open_tables += 1
        elif tag in UNSEEN_TAGS:
            self._in_unseen_tag = True
        elif tag in LINE_BREAKING_TAGS:
            self._break_line()

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr"):
            self._place_text()
        elif tag == "table":
            self._place_text()
            self.open_tables -= 1
        elif tag in UNSEEN_TAGS:
            self._in_unseen_tag = False
        elif tag in LINE_BREAKING_TAGS:
            self._break_line()

    def handle_data(self, data: str) -> None:
        if not self._in_unseen_tag:
            self._pending_text.append(data)

    def _place_text(self) -> None:
        """Puts the text read so far in the open cell, or else in a row of its own."""
        text = " ".join("".join(self._pending_text).split())
        if self._in_cell:
            self.rows[-1][-1] = text
        elif text:
            self.rows.append([text])
        self._pending_text = []
        self._in_cell = False

    def _break_line(self) -> None:
        if self._in_cell:
            self._pending_text.append(" ")
        else:
            self._place_text()

    def _open_cell(self, attributes: dict[str, str | None]) -> None:
        if not self.rows:
            self.rows.append([])
        row = len(self.rows) - 1
        cells = self.rows[row]
        while (row, len(cells)) in self.merged:
            cells.append("")
        column = len(cells)
        height = _span(attributes.get("rowspan"))
        width = _span(attributes.get("colspan"))
        self._cell_count += height * width
        check_size(self._file, rows=row + height, columns=column + width, cells=self._cell_count)
        if height * width > 1:
            for covered in product(range(row, row + height), range(column, column + width)):
                self.merged[covered] = (row, column)
        cells.append("")
        self._in_cell = True


def _span(attribute: str | None) -> int:
    if attribute and attribute.isdecimal():
        return max(int(attribute[:SPAN_DIGITS]), 1)
    return 1
