"""A table's rows as wells: wide, with a column for each position, or long, with a row for each."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from epiage_desktop.domain.common.names import folded, letters_and_digits
from epiage_desktop.domain.measurement.plate import Quality, Reading, Well
from epiage_desktop.domain.measurement.profile import ColumnRole
from epiage_desktop.readers.files.grid import check_size
from epiage_desktop.readers.plates.scale import Scale
from epiage_desktop.readers.tables import cells
from epiage_desktop.readers.tables.columns import Field
from epiage_desktop.readers.tables.headings import coordinate, meaning, position_number
from epiage_desktop.readers.tables.particulars import Particulars, RowReader
from epiage_desktop.readers.tables.table import Table, check_row_lengths

CONVERSION = re.compile(r"bisul|conversion|control")
NOT_CPG = re.compile(r"snp|aq|allele|indel|mutation|cpn")
WORST_FIRST: tuple[Quality, ...] = ("failed", "check", "passed", "unknown")


class Position(NamedTuple):
    """One position of one instrument assay, as the file describes it."""

    number: int
    label: str
    name: str = ""  # what the instrument's operator called it
    coordinate: str = ""


class Wells(NamedTuple):
    wells: list[Well]
    positions: dict[str, list[Position]]  # by instrument assay
    ordered: bool  # whether the order of the positions is the sequencing direction


@dataclass
class _Columns:
    """The columns of one position."""

    percent: Field
    parts: dict[ColumnRole, Field]

    @property
    def own(self) -> list[Field]:
        return [self.percent, *(part for part in self.parts.values() if part.label)]


def is_long(table: Table) -> bool:
    return bool(table.field("site")) and len(table.every("percent")) == 1


def wells_of(table: Table, rows: RowReader, scale: Scale) -> Wells:
    return (_long if is_long(table) else _wide)(table, rows, scale)


class _Measurer:
    def __init__(self, table: Table, scale: Scale) -> None:
        self.table, self.scale = table, scale
        self.qualities = [field for field in table.every("quality") if not field.label]
        self.warnings = [field for field in table.every("warning") if not field.label]
        self.controls = [*table.every("unconverted"), *table.every("converted")]

    def reading(self, row: int, position: Position, columns: _Columns) -> Reading:
        table, column = self.table, columns.percent.column
        grid = table.grid
        flags = [table.read(row, field, cells.quality) for field in _with(self.qualities, columns, "quality")]
        percent = None
        if grid.cell(row, column).lower() in ("failed", "fail"):
            flags.append("failed")
        else:
            percent = self.scale.percent(row, column)
        texts = (grid.cell(row, field.column) for field in _with(self.warnings, columns, "warning"))
        quality = min(flags, key=WORST_FIRST.index) if flags else WORST_FIRST[-1]
        warning = "; ".join(text for text in texts if text and not cells.is_empty(text))
        return Reading(position.number, percent, quality, warning, grid.name(row, column), position.label)

    def unconverted(self, row: int, positions: list[_Columns]) -> float | None:
        """The worst of the well's bisulfite controls."""
        values = []
        for field in (*self.controls, *(columns.percent for columns in positions)):
            if (value := self.table.read(row, field, _control_percent)) is not None:
                values.append(100 - value if field.role == "converted" else value)
        return max(values, default=None)


def _control_percent(text: str) -> float | None:
    if cells.QUALITIES.get(letters_and_digits(text)) == "passed":
        return None
    found = cells.quantity(text, "bisulfite control", ("%",))
    if found and not 0 <= found[0] <= 100:
        raise cells.BadCell(f"{text} is outside 0 to 100 percent.")
    return found[0] if found else None


def _with(shared: list[Field], columns: _Columns, role: ColumnRole) -> list[Field]:
    return [*shared, columns.parts[role]] if role in columns.parts else shared


def _positions(table: Table) -> list[_Columns]:
    by_label: dict[str, _Columns] = {}
    for field in table.every("percent"):
        if by_label.setdefault(folded(field.label), _Columns(field, {})).percent is not field:
            raise table.grid.question(
                "columns", f"two columns give {field.label}. Keep one.", table.header, field.column
            )
    loosely = {letters_and_digits(label): columns for label, columns in by_label.items()}
    for field in table.fields:
        if field.role in ("percent", "ignore") or not field.label:
            continue
        if columns := by_label.get(folded(field.label)) or loosely.get(letters_and_digits(field.label)):
            columns.parts[field.role] = field
    found = list(by_label.values())
    if all(position_number(columns.percent.label) for columns in found):
        found.sort(key=lambda columns: position_number(columns.percent.label) or 0)
    return found


def _wide(table: Table, rows: RowReader, scale: Scale) -> Wells:
    grid, every = table.grid, _positions(table)
    check_size(0, 0, len(table.rows) * len(every), grid.file)
    by_assay: dict[str, list[int]] = {}
    for row in table.rows:
        by_assay.setdefault(str(table.text(row, "assay")), []).append(row)
    used = {assay: _used(table, own, every, len(by_assay) > 1) for assay, own in by_assay.items()}
    needs = {
        assay: max((field.column + 1 for columns in own for field in columns.own if field.role != "warning"), default=0)
        for assay, own in used.items()
    }

    def needed(row: int) -> int:
        assay = table.text(row, "assay")
        if row == table.rows[-1] and len(by_assay[assay]) == 1 and not any(_has(table, row, one) for one in every):
            return max(needs.values())  # cut off within or soon after the assay's name
        return needs[assay]

    check_row_lengths(table, needed)
    measurer = _Measurer(table, scale)
    wells, positions = [], {}
    for assay, own in by_assay.items():
        cpgs, controls = _cpgs(table, own, used[assay])
        positions[assay] = [position for position, _ in cpgs]
        for row in own:
            readings = tuple(measurer.reading(row, position, columns) for position, columns in cpgs)
            unconverted = measurer.unconverted(row, controls)
            particulars = rows.particulars(row)
            wells.append(
                Well(row + 1, readings=readings, instrument_assay=assay, unconverted=unconverted, **particulars)
            )
    return Wells(sorted(wells, key=lambda well: well.row), positions, ordered=True)


def _has(table: Table, row: int, columns: _Columns) -> bool:
    return any(not cells.is_empty(table.grid.cell(row, field.column)) for field in columns.own)


def _used(table: Table, rows: list[int], every: list[_Columns], shared: bool) -> list[_Columns]:
    """Where assays share a file, the shorter ones leave the last positions empty."""
    if not shared and not (table.field("assay") and table.field("quality")):
        return every
    count = len(every)
    while count:
        columns = every[count - 1]
        # A short row's own summary may stand under the next position's name.
        signs = [field.column for field in columns.own if field.role in ("percent", "quality", "type")]
        texts = (table.grid.cell(row, column) for row in rows for column in signs)
        if any(text and not (shared and cells.is_empty(text)) for text in texts):
            break
        count -= 1
    is_cut = not shared and all(len(table.grid.rows[row]) <= every[-1].percent.column for row in rows)
    return every if not count or (is_cut and table.grid.delimited and len(rows) == 1) else every[:count]


def _cpgs(
    table: Table, rows: list[int], used: list[_Columns]
) -> tuple[list[tuple[Position, _Columns]], list[_Columns]]:
    """The CpG positions, numbered without the others, and the bisulfite controls."""

    def first(columns: _Columns, role: ColumnRole) -> str:
        field = columns.parts.get(role)
        return next(filter(None, (table.grid.cell(row, field.column) for row in rows)), "") if field else ""

    cpgs, controls = [], []
    numbered = all(position_number(columns.percent.label) for columns in used)
    others = 0
    for index, columns in enumerate(used, 1):
        kind, field = letters_and_digits(first(columns, "type")), columns.percent
        if CONVERSION.search(kind):
            controls.append(columns)
        if CONVERSION.search(kind) or NOT_CPG.match(kind):
            others += 1
            continue
        number = ((numbered and position_number(field.label)) or index) - others
        cpgs.append((Position(number, field.label, first(columns, "position name"), field.coordinate), columns))
    return cpgs, controls


def _site_label(table: Table, row: int, field: Field) -> str:
    text = str(table.grid.label(row, field.column))
    if not text:
        raise table.grid.refusal("the row names no site.", row, field.column)
    if match := re.fullmatch(r"(\d{1,3})(\.0)?", text, re.ASCII):
        return f"Pos. {int(match[1])}"
    if (found := coordinate(text)) and (chromosome := found[0] or letters_and_digits(table.text(row, "chromosome"))):
        return f"chr{chromosome.removeprefix('chr').upper()}:{found[1]}"
    return known.label if (known := meaning(text)) and position_number(known.label) else text


def _long(table: Table, rows: RowReader, scale: Scale) -> Wells:
    grid, site, percent = table.grid, table.every("site")[0], table.every("percent")[0]
    needed = max(field.column for field in (site, percent, *table.every("quality"))) + 1
    check_row_lengths(table, lambda row: needed)
    measurer, columns = _Measurer(table, scale), _Columns(percent, {})
    labels: dict[str, dict[str, str]] = {}
    repeats: Counter[tuple[str, ...]] = Counter()
    groups: dict[tuple[object, ...], tuple[Well, dict[str, Reading]]] = {}
    for row in table.rows:
        said, assay = rows.particulars(row), str(table.text(row, "assay"))
        label = _site_label(table, row, site)
        label = labels.setdefault(assay, {}).setdefault(folded(label), label)
        which = (assay, said["name"], said["place"], said["pcr"], said["run"])
        repeats[*which, label] += 1  # a site that comes again is the next replicate
        group = (*which, repeats[*which, label])
        new = Well(row + 1, readings=(), instrument_assay=assay, unconverted=measurer.unconverted(row, []), **said)
        well, readings = groups.setdefault(group, (new, {}))
        readings[label] = measurer.reading(row, Position(0, label), columns)
        if well is not new:
            groups[group] = _completed(table, row, well, said), readings
    positions = {assay: _numbered(list(own.values())) for assay, own in labels.items()}
    check_size(0, 0, sum(len(positions[well.instrument_assay]) for well, _ in groups.values()), grid.file)
    wells = []
    for well, readings in groups.values():
        own = (
            replace(readings.get(label) or Reading(0, None, label=label), position=number)
            for number, label, *_ in positions[well.instrument_assay]
        )
        wells.append(replace(well, readings=tuple(own)))
    return Wells(wells, positions, ordered=False)


def _completed(table: Table, row: int, well: Well, said: Particulars) -> Well:
    """The well with what a later row of it adds."""
    added = {}
    for name, what in (("age", "age"), ("tissue", "tissue"), ("dna_ng", "DNA"), ("single_source", "source")):
        old, new = getattr(well, name), said.get(name)
        if old in (None, ""):
            added[name] = new
        elif new not in (None, "") and folded(str(new)) != folded(str(old)):
            cause = f"{well.name} has two values for its {what}: {old} in row {well.row}, and {new} here."
            raise table.grid.refusal(cause, row)
    return replace(well, **added)


def _numbered(labels: list[str]) -> list[Position]:
    numbers = [position_number(label) or 0 for label in labels]
    return sorted(map(Position, numbers if all(numbers) else range(1, len(labels) + 1), labels))
