"""The columns under one header: what each holds, and which position it belongs to."""

import re
from collections import Counter
from dataclasses import dataclass
from string import digits

from epiage_desktop.domain.common.names import folded, letters_and_digits, plain_words
from epiage_desktop.domain.measurement.profile import ColumnRole, MappedColumn
from epiage_desktop.readers.files.grid import Grid, column_letters
from epiage_desktop.readers.tables.headings import (
    Meaning,
    SiteNames,
    label_of,
    meaning_of,
    position_label,
    read_coordinate,
)
from epiage_desktop.readers.tables.vocabulary import rank_of

ROLES_OF_A_POSITION: tuple[ColumnRole, ...] = ("quality", "warning", "type", "position name")
REPEATABLE_ROLES = (*ROLES_OF_A_POSITION, "percent", "ignore", "note", "unconverted", "converted")
ROLES_KEPT_UNDER_AN_UPPER_HEADING = ("sample", "well", "age", "assay")

NAME_WORDS = {"sample", "samples", "id", "ids", "name", "donor", "subject", "specimen", "identifier"}
NOT_NAME_WORDS = {"type", "date", "group", "run", "plate", "assay", "file", "case", "batch", "volume", "age", "study"}
PANDAS_NO_HEADING = re.compile(r"Unnamed: \d+(_level_\d)?")
COORDINATE_ROWS = 12  # above the header, where a service lab's sheet stacks each CpG's distances and coordinate


@dataclass
class SheetField:
    """One column of a table, and what it is taken to hold."""

    column: int
    heading: str  # unique within the table, so that a profile can name it
    role: ColumnRole
    label: str = ""  # the position that it is about
    known: bool = True  # recognised or mapped by hand, not just left over
    by_hand: bool = False
    coordinate: str = ""  # from the rows above the header


def fields_of(
    grid: Grid, header: int, upper_header: int | None, sites: SiteNames, mapped: tuple[MappedColumn, ...]
) -> list[SheetField]:
    """A field for every column. `upper_header` is a row above the header that names groups of columns."""
    upper_cells = [] if upper_header is None else grid.rows[upper_header]
    width = max(len(grid.rows[header]), len(upper_cells))
    headings = _tidy_headings(grid.rows[header], width)
    upper_headings = _tidy_headings(upper_cells, width)
    fields = _fields_by_heading(headings, upper_headings, sites)
    _apply_mapping(fields, mapped)
    _label_positions(fields, upper_headings, sites)
    _guess_sample_field(fields)
    _choose_among_rivals(grid, header, fields, headings)
    for field in fields_with_role(fields, "percent"):
        field.coordinate = _coordinate_above(grid, header, field.column)
    return fields


def fields_with_role(fields: list[SheetField], *roles: ColumnRole) -> list[SheetField]:
    return [field for field in fields if field.role in roles]


def _tidy_headings(cells: list[str], width: int) -> list[str]:
    headings = ["" if PANDAS_NO_HEADING.fullmatch(text) else " ".join(text.split()) for text in cells]
    return headings + [""] * (width - len(headings))


def _fields_by_heading(headings: list[str], upper_headings: list[str], sites: SiteNames) -> list[SheetField]:
    fields = []
    times_seen: Counter[str] = Counter()
    for column, (lower, upper) in enumerate(zip(headings, upper_headings, strict=True)):
        heading = lower or upper or f"column {column_letters(column)}"
        times_seen[folded(heading)] += 1
        if times_seen[folded(heading)] > 1:
            heading = f"{heading} ({times_seen[folded(heading)]})"
        meaning = _meaning_of_both(lower, upper, sites)
        if meaning:
            fields.append(SheetField(column, heading, meaning.role, meaning.label))
        else:
            fields.append(SheetField(column, heading, "ignore", known=False))
    return fields


def _meaning_of_both(heading: str, upper_heading: str, sites: SiteNames) -> Meaning | None:
    lower = meaning_of(heading, sites)
    upper = meaning_of(upper_heading, sites)
    if upper is None:
        return lower
    if lower and lower.role in ("percent", "sample") and upper.label and letters_and_digits(heading) == "name":
        return Meaning("position name")
    if lower and lower.role in ROLES_KEPT_UNDER_AN_UPPER_HEADING:
        return lower
    names_a_position = upper.label or label_of(heading, sites)
    if not heading or upper.role == "ignore" or not names_a_position:
        return upper
    return lower


def _apply_mapping(fields: list[SheetField], mapped: tuple[MappedColumn, ...]) -> None:
    roles = {folded(column.heading): column.role for column in mapped}
    for field in fields:
        role = roles.get(folded(field.heading))
        if role is None:
            continue
        if role == "percent" and field.role != "percent":
            field.label = field.heading
        field.role = role
        field.known = True
        field.by_hand = True


def _label_positions(fields: list[SheetField], upper_headings: list[str], sites: SiteNames) -> None:
    """Gives a position to the columns whose heading names none, such as a repeated "Quality"."""
    _ignore_summary_of_positions(fields)
    percents = fields_with_role(fields, "percent")
    unlabelled = [field for field in percents if not field.label]
    if len(unlabelled) == 1 and fields_with_role(fields, "site"):
        return  # a long table, where each row names its position
    _label_percents(unlabelled, upper_headings, sites)
    _find_position_names(fields, len(unlabelled))
    for role in ROLES_OF_A_POSITION:
        parts = [field for field in fields_with_role(fields, role) if not field.label]
        _label_by_percents(parts, percents)
        if role in ("type", "position name") and not unlabelled:
            _ignore_unless_mapped(parts)  # beside headings that name positions, a bare "Type" is the sample's
    if percents:
        _ignore_unless_mapped(fields_with_role(fields, "site"))


def _ignore_summary_of_positions(fields: list[SheetField]) -> None:
    """Beside named positions, a bare "Methylation" is their summary."""
    percents = fields_with_role(fields, "percent")
    if any(field.label for field in percents):
        for field in percents:
            if not field.label:
                field.role = "ignore"


def _ignore_unless_mapped(fields: list[SheetField]) -> None:
    for field in fields:
        if not field.by_hand:
            field.role = "ignore"


def _label_percents(percents: list[SheetField], upper_headings: list[str], sites: SiteNames) -> None:
    """From the upper header, or else by counting."""
    upper_labels = {column: label_of(text, sites) for column, text in enumerate(upper_headings)}
    labelled_columns = [column for column, label in upper_labels.items() if label]
    for index, field in enumerate(percents):
        columns_up_to_here = [column for column in labelled_columns if column <= field.column]
        if len(labelled_columns) == len(percents):
            field.label = upper_labels[labelled_columns[index]]
        elif columns_up_to_here:
            field.label = upper_labels[columns_up_to_here[-1]]
        else:
            field.label = position_label(index + 1)


def _find_position_names(fields: list[SheetField], position_count: int) -> None:
    """A "Name" that is repeated for each position is the position's, and not the sample's."""
    names = [field for field in fields if not field.label and _is_headed_name(field)]
    if len(names) >= position_count > 1:
        for field in names[-position_count:]:
            field.role = "position name"


def _is_headed_name(field: SheetField) -> bool:
    return letters_and_digits(field.heading).rstrip(digits) == "name"


def _label_by_percents(parts: list[SheetField], percents: list[SheetField]) -> None:
    """`parts` have one role. A lone one among several positions keeps no label, and speaks for the whole well."""
    if len(parts) == len(percents):
        for part, percent in zip(parts, percents, strict=True):
            part.label = percent.label
    elif len(parts) > 1:
        for part in parts:
            labels_to_the_left = [percent.label for percent in percents if percent.column < part.column]
            part.label = labels_to_the_left[-1] if labels_to_the_left else ""


def _guess_sample_field(fields: list[SheetField]) -> None:
    """Where no heading is a known one for the sample, the first such as "Lab ID" serves."""
    if fields_with_role(fields, "sample"):
        return
    for field in fields:
        words = set(plain_words(field.heading).split())
        if not field.known and words & NAME_WORDS and not words & NOT_NAME_WORDS:
            field.role = "sample"
            field.known = True
            return


def _choose_among_rivals(grid: Grid, header: int, fields: list[SheetField], headings: list[str]) -> None:
    """Leaves one column for each role that can have but one."""
    chosen: dict[ColumnRole, SheetField] = {}
    for field in sorted(fields, key=lambda field: (not field.by_hand, rank_of(headings[field.column]))):
        if field.role in REPEATABLE_ROLES:
            continue
        winner = chosen.setdefault(field.role, field)
        if winner is field:
            continue
        same_heading = letters_and_digits(headings[field.column]) == letters_and_digits(headings[winner.column])
        is_a_tie = (same_heading or field.role == "age") and field.by_hand == winner.by_hand
        if is_a_tie and _columns_differ(grid, header, winner.column, field.column):
            both = " and ".join(column_letters(column) for column in sorted((winner.column, field.column)))
            raise grid.question(
                "columns", f"columns {both} both give the {field.role}. Keep one.", header, field.column
            )
        field.role = "ignore"


def _columns_differ(grid: Grid, header: int, first: int, second: int) -> bool:
    return any(grid.cell(row, first) != grid.cell(row, second) for row in range(header + 1, len(grid.rows)))


def _coordinate_above(grid: Grid, header: int, column: int) -> str:
    for row in range(max(header - COORDINATE_ROWS, 0), header):
        coordinate = read_coordinate(grid.cell(row, column))
        if coordinate and coordinate.chromosome:
            return grid.cell(row, column)
    return ""
