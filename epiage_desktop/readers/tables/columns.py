"""The columns under one header: what each holds, and which position it belongs to."""

import re
from collections import Counter
from dataclasses import dataclass

from epiage_desktop.domain.common.names import folded, letters_and_digits, plain_words
from epiage_desktop.domain.measurement.profile import ColumnRole, MappedColumn
from epiage_desktop.readers.files.grid import Grid, column_letters
from epiage_desktop.readers.tables.headings import RANKS, Meaning, coordinate, meaning

OF_A_POSITION: tuple[ColumnRole, ...] = ("quality", "warning", "type", "position name")
REPEATABLE = (*OF_A_POSITION, "percent", "ignore", "note", "unconverted", "converted")
NAME_WORDS = {"sample", "samples", "id", "ids", "name", "donor", "subject", "specimen", "identifier"}
NOT_NAME_WORDS = {"type", "date", "group", "run", "plate", "assay", "file", "case", "batch", "volume", "age", "study"}


@dataclass
class Field:
    column: int
    heading: str  # unique within the table, so that a profile can name it
    role: ColumnRole
    label: str = ""
    known: bool = True  # recognised or mapped by hand, not just left over
    by_hand: bool = False
    coordinate: str = ""  # from the rows above the header


def fields_of(
    grid: Grid, row: int, upper: int | None, sites: frozenset[str], by_hand: tuple[MappedColumn, ...]
) -> list[Field]:
    width = max(len(grid.rows[row]), 0 if upper is None else len(grid.rows[upper]))
    own = [_heading(grid.cell(row, column)) for column in range(width)]
    above = ["" if upper is None else _heading(grid.cell(upper, column)) for column in range(width)]
    fields = []
    seen: Counter[str] = Counter()
    for column, (text, over) in enumerate(zip(own, above, strict=True)):
        found, outer = meaning(text, sites), meaning(over, sites)
        if outer and (not text or outer.role == "ignore" or (not outer.label and not (found and found.label))):
            found = found if found and found.role in ("sample", "well", "age", "assay") else outer
        if (
            found
            and found.role in ("percent", "sample")
            and letters_and_digits(text) == "name"
            and outer
            and outer.label
        ):
            found = Meaning("position name")
        heading = text or over or f"column {column_letters(column)}"
        seen[folded(heading)] += 1
        if (count := seen[folded(heading)]) > 1:
            heading = f"{heading} ({count})"
        fields.append(Field(column, heading, *(found or Meaning("ignore")), known=found is not None))
    _apply(by_hand, fields)
    _label_positions(fields, above, sites)
    _choose_among_rivals(grid, row, fields, own)
    for field in fields:
        if field.role == "percent":
            higher = (grid.cell(line, field.column) for line in range(max(row - 12, 0), row))
            field.coordinate = next((text for text in higher if (coordinate(text) or ("",))[0]), "")
    return fields


def _heading(text: str) -> str:
    return "" if re.fullmatch(r"Unnamed: \d+(_level_\d)?", text) else " ".join(text.split())


def _apply(by_hand: tuple[MappedColumn, ...], fields: list[Field]) -> None:
    roles = {folded(column.heading): column.role for column in by_hand}
    for field in fields:
        if role := roles.get(folded(field.heading)):
            if role == "percent" and field.role != "percent":
                field.label = field.heading
            field.role, field.known, field.by_hand = role, True, True


def _label_positions(fields: list[Field], above: list[str], sites: frozenset[str]) -> None:
    """Gives a position to the columns whose heading names none, such as a repeated "Quality"."""
    percents = [field for field in fields if field.role == "percent"]
    bare = [field for field in percents if not field.label]
    if len(bare) < len(percents):  # beside named positions, "Methylation" is their summary
        for field in bare:
            field.role = "ignore"
        percents, bare = [field for field in percents if field.label], []
    if len(bare) == 1 and any(field.role == "site" for field in fields):
        return
    titles = [(column, found.label) for column, text in enumerate(above) if (found := meaning(text, sites))]
    titles = [(column, label) for column, label in titles if label]
    for index, field in enumerate(bare):
        if len(titles) == len(bare):
            field.label = titles[index][1]
        else:
            nearest = [label for column, label in titles if column <= field.column]
            field.label = nearest[-1] if nearest else f"Pos. {index + 1}"
    names = [
        field
        for field in fields
        if letters_and_digits(field.heading).rstrip("0123456789") == "name" and not field.label
    ]
    if len(names) >= len(bare) > 1:
        for field in names[-len(bare) :]:
            field.role = "position name"
    for role in OF_A_POSITION:
        parts = [field for field in fields if field.role == role and not field.label]
        for index, field in enumerate(parts):
            if len(parts) == len(percents):
                field.label = percents[index].label
            elif len(parts) > 1:  # a lone one speaks for the whole well
                field.label = next((left.label for left in reversed(percents) if left.column < field.column), "")
            if role in ("type", "position name") and not bare and not field.by_hand:
                field.role = "ignore"
    for field in fields:
        if field.role == "site" and percents and not field.by_hand:
            field.role = "ignore"


def _choose_among_rivals(grid: Grid, row: int, fields: list[Field], own: list[str]) -> None:
    """Leaves one column for each role that can have but one."""
    if not any(field.role == "sample" for field in fields):
        for field in fields:
            said = set(plain_words(field.heading).split())
            if not field.known and said & NAME_WORDS and not said & NOT_NAME_WORDS:
                field.role, field.known = "sample", True
                break
    chosen: dict[ColumnRole, Field] = {}
    for field in sorted(
        fields, key=lambda field: (not field.by_hand, RANKS.get(letters_and_digits(own[field.column]), len(RANKS)))
    ):
        if field.role in REPEATABLE or (first := chosen.setdefault(field.role, field)) is field:
            continue
        is_twin = letters_and_digits(own[field.column]) == letters_and_digits(own[first.column]) or field.role == "age"
        if is_twin and field.by_hand == first.by_hand and _differ(grid, row, first.column, field.column):
            both = " and ".join(column_letters(column) for column in sorted((first.column, field.column)))
            raise grid.question("columns", f"columns {both} both give the {field.role}. Keep one.", row, field.column)
        field.role = "ignore"


def _differ(grid: Grid, header: int, first: int, second: int) -> bool:
    return any(grid.cell(row, first) != grid.cell(row, second) for row in range(header + 1, len(grid.rows)))
