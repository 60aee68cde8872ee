"""A table with a row for each position of each well."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from epiage_desktop.domain.common.names import folded, letters_and_digits
from epiage_desktop.domain.measurement.ages import ages_conflict
from epiage_desktop.domain.measurement.plate import Reading, Well
from epiage_desktop.readers.files.grid import Grid, check_size
from epiage_desktop.readers.plates.scale import PercentReader
from epiage_desktop.readers.plates.wells import MeasurementReader, Position, PositionFields, TableWells
from epiage_desktop.readers.tables.headings import label_of, position_label, position_number, read_coordinate
from epiage_desktop.readers.tables.particulars import RowReader
from epiage_desktop.readers.tables.row_lengths import check_row_lengths
from epiage_desktop.readers.tables.table import SheetTable

BARE_POSITION = re.compile(r"(\d{1,3})(\.0)?", re.ASCII)
# The fields of a well that any of its rows may state, and what a refusal calls them.
STATED_IN_ANY_ROW = {"age": "age", "tissue": "tissue", "dna_ng": "DNA", "single_source": "source"}


class _WellKey(NamedTuple):
    """All that a row says to tell its well from others."""

    instrument_assay: str
    name: str
    place: str
    pcr: str
    run: str


@dataclass
class _GatheredWell:
    well: Well
    readings: dict[str, Reading]  # by label


def read_long_table(table: SheetTable, particulars: RowReader, percents: PercentReader) -> TableWells:
    cells_needed = table.fields_with("site", "percent", "quality")[-1].column + 1
    check_row_lengths(table, lambda row: cells_needed)
    measurements = MeasurementReader(table, percents)
    columns = PositionFields(table.fields_with("percent")[0], others={})
    spellings_by_assay: dict[str, dict[str, str]] = {}  # each label as it was first written
    times_seen: Counter[tuple[_WellKey, str]] = Counter()
    gathered: dict[tuple[_WellKey, int], _GatheredWell] = {}
    for row in table.rows:
        well = replace(particulars.well(row), instrument_assay=table.text(row, "assay"))
        label = _site_label(table, row)
        label = spellings_by_assay.setdefault(well.instrument_assay, {}).setdefault(folded(label), label)
        well = replace(well, unconverted=measurements.unconverted(row))
        key = _WellKey(well.instrument_assay, well.name, well.place, well.pcr, well.run)
        times_seen[key, label] += 1  # a site that comes again is the next replicate
        replicate = gathered.setdefault((key, times_seen[key, label]), _GatheredWell(well, readings={}))
        replicate.readings[label] = measurements.reading(row, Position(0, label), columns)
        if replicate.well is not well:
            replicate.well = _with_later_row(table.grid, replicate.well, well)
    positions = {assay: _number_positions(list(labels.values())) for assay, labels in spellings_by_assay.items()}
    return TableWells(_with_every_position(table.grid, list(gathered.values()), positions), positions, ordered=False)


def _site_label(table: SheetTable, row: int) -> str:
    text = table.text(row, "site")
    if not text:
        raise table.grid.refusal("the row names no site.", row, table.fields_with("site")[0].column)
    if number := BARE_POSITION.fullmatch(text):
        return position_label(int(number[1]))
    if coordinate := read_coordinate(text):
        chromosome = coordinate.chromosome or letters_and_digits(table.text(row, "chromosome"))
        if chromosome:
            return f"chr{chromosome.removeprefix('chr').upper()}:{coordinate.base}"
    label = label_of(text)
    return label if position_number(label) else text


def _with_later_row(grid: Grid, well: Well, later: Well) -> Well:
    """The well with what a later row of it adds."""
    added = {}
    for name, what in STATED_IN_ANY_ROW.items():
        earlier_value = getattr(well, name)
        later_value = getattr(later, name)
        if earlier_value in (None, ""):
            added[name] = later_value
        elif later_value not in (None, "") and _contradict(well, later, name):
            cause = (
                f"{well.name} has two values for its {what}: {earlier_value} in row {well.row}, and {later_value} here."
            )
            raise grid.refusal(cause, later.row - 1)
    return replace(well, **added)


def _contradict(well: Well, later: Well, name: str) -> bool:
    if name == "age":
        return ages_conflict(well.age, later.age)
    return folded(str(getattr(well, name))) != folded(str(getattr(later, name)))


def _number_positions(labels: list[str]) -> list[Position]:
    """By the instrument's numbers if every label has one, and otherwise in the order in which they first stand."""
    positions = [Position(position_number(label) or 0, label) for label in labels]
    if all(position.number for position in positions):
        return sorted(positions)
    return [Position(number, label) for number, label in enumerate(labels, 1)]


def _with_every_position(grid: Grid, gathered: list[_GatheredWell], positions: dict[str, list[Position]]) -> list[Well]:
    """A position for which a well has no row is one with no result."""
    check_size(grid.file, cells=sum(len(positions[replicate.well.instrument_assay]) for replicate in gathered))
    wells = []
    for replicate in gathered:
        readings = []
        for position in positions[replicate.well.instrument_assay]:
            reading = replicate.readings.get(position.label) or Reading(0, None, label=position.label)
            readings.append(replace(reading, position=position.number))
        wells.append(replace(replicate.well, readings=tuple(readings)))
    return wells
