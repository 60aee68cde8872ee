"""Which rows of a sheet are headers."""

from itertools import islice

from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.readers.files.grid import Grid
from epiage_desktop.readers.tables.body_rows import is_row_of_units
from epiage_desktop.readers.tables.cells import is_measurement, is_number
from epiage_desktop.readers.tables.headings import SiteNames, label_of, role_of

MAX_TITLE_ROWS = 200  # a report's title block has a few dozen
SCORED_CELLS = 300  # of a row; enough to know a header, however many positions follow

# A row scores 1 for each heading that we know, and a bonus if one of them is the sample's or the well's.
NAMING_BONUS = 2
LEAST_SCORE = 3  # a donor sheet: "Sample", beside a heading that we do not know
LEAST_SCORE_OF_NEXT_HEADER = 4  # exports pasted one below another: "Sample" and a position
LEAST_SCORE_OF_EARLIER_HEADER = 5  # more than a title line such as "Sample, Run" can score

# In a PyroMark report, "Meth. (%)" and "Quality" stand under each position, among its name, type and warnings.
LEAST_LOWER_HEADINGS = 2
CELLS_PER_LOWER_HEADING = 3


def headings_of(grid: Grid, row: int) -> tuple[str, ...]:
    """What identifies a kind of file to a saved profile."""
    return tuple(folded(text) for text in grid.filled_cells(row))


def row_headed(grid: Grid, headings: tuple[str, ...]) -> int | None:
    for row in _top_rows(grid):
        if headings_of(grid, row) == headings:
            return row
    return None


def first_header(grid: Grid, sites: SiteNames, profile: Profile) -> int:
    if profile.header_row:
        row = profile.header_row - 1
        if not 0 <= row < len(grid.rows) or not any(grid.rows[row]):
            raise grid.question("columns", f"row {profile.header_row} is empty, so it cannot be the header.")
        return row
    if profile.headings:
        saved_header = row_headed(grid, profile.headings)
        if saved_header is not None:
            return saved_header
    return _likeliest_header(grid, sites)


def naming_headings(grid: Grid, row: int, sites: SiteNames) -> set[str]:
    """The sample's and the well's, by which a header is known when it comes again."""
    return {text for text in grid.rows[row] if role_of(text, sites) in ("sample", "well")}


def is_next_header(grid: Grid, row: int, naming: set[str], sites: SiteNames) -> bool:
    """`naming` are the `naming_headings` of the table above."""
    return not naming.isdisjoint(grid.rows[row]) and _score(grid.rows[row], sites) >= LEAST_SCORE_OF_NEXT_HEADER


def is_lower_header(grid: Grid, row: int, sites: SiteNames) -> bool:
    """Whether it says, under a row that names positions, what each of their columns holds."""
    texts = grid.filled_cells(row)
    if any(is_number(text) for text in texts) or is_row_of_units(texts):
        return False
    count = sum(role_of(text, sites) in ("percent", "quality") for text in texts)
    return count >= max(LEAST_LOWER_HEADINGS, len(texts) / CELLS_PER_LOWER_HEADING)


def is_upper_header(grid: Grid, row: int, header: int, sites: SiteNames) -> bool:
    """Whether it names positions above the header, or columns that the header leaves blank."""
    texts = grid.rows[row]
    if any(is_measurement(text) for text in texts):
        return False
    if any(label_of(text, sites) for text in texts[1:]):  # in the first cell, a locus is the sheet's title
        return True
    known_columns = [column for column, text in enumerate(texts) if role_of(text, sites)]
    roles_over_blanks = {role_of(texts[column], sites) for column in known_columns if not grid.cell(header, column)}
    return len(known_columns) > 1 and not roles_over_blanks.isdisjoint(("sample", "well", "age"))


def _top_rows(grid: Grid) -> list[int]:
    return list(islice(grid.filled_rows(), MAX_TITLE_ROWS))


def _likeliest_header(grid: Grid, sites: SiteNames) -> int:
    rows = _top_rows(grid)
    scores = {row: _score(grid.rows[row], sites) for row in rows}
    best = max(rows, key=lambda row: scores[row])
    if scores[best] < LEAST_SCORE:
        return _first_wide_row(grid, rows)
    # An earlier table with fewer positions scores lower, and must not be passed over.
    naming = naming_headings(grid, best, sites)
    for row in rows[: rows.index(best)]:
        if scores[row] >= LEAST_SCORE_OF_EARLIER_HEADER and naming & naming_headings(grid, row, sites):
            return row
    return best


def _first_wide_row(grid: Grid, rows: list[int]) -> int:
    """The first that is more than half as wide as the widest."""
    widths = {row: len(grid.filled_cells(row)) for row in rows}
    widest = max(widths.values())
    return next(row for row in rows if widths[row] > widest / 2)


def _score(cells: list[str], sites: SiteNames) -> int:
    """How much a row looks like a header."""
    texts = [text for text in cells[:SCORED_CELLS] if text]
    if any(is_measurement(text) for text in texts):
        return 0
    roles = [role_of(text, sites) for text in texts]
    score = len(roles) - roles.count(None)
    if len(texts) > 1 and ("sample" in roles or "well" in roles):
        score += NAMING_BONUS
    return score
