"""Finding the tables of methylation results in a file, and their columns where no heading names them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from epiage_desktop.domain.common.messages import Message, joined, message
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.readers.files.grid import Grid, column_letters
from epiage_desktop.readers.plates.layouts import is_long
from epiage_desktop.readers.tables.cells import is_measurement, is_number
from epiage_desktop.readers.tables.fields import SheetField
from epiage_desktop.readers.tables.headings import SiteNames
from epiage_desktop.readers.tables.missing import is_missing
from epiage_desktop.readers.tables.sheets import chosen_sheets
from epiage_desktop.readers.tables.table import SheetTable, tables_in
from epiage_desktop.readers.tables.turning import has_samples_in_columns, turn

NO_SAMPLE_COLUMN = 'there is no column "sample" to give the names.'
MOST_HEADINGS_SHOWN = 20


def result_tables(grids: Sequence[Grid], sites: SiteNames, profile: Profile) -> Iterator[SheetTable]:
    """Of a chosen sheet with no results it gives the first table, so that reading it says what is missing."""

    def holds_results(grid: Grid) -> bool:
        return any(_has_results(table) for table in _upright_tables(grid, sites, profile))

    for grid in chosen_sheets(grids, profile.sheet, holds_results, "results"):
        tables = _upright_tables(grid, sites, profile)
        yield from [table for table in tables if _has_results(table)] or tables[:1]


def with_name_column(table: SheetTable, notes: list[Message]) -> SheetTable:
    """Where no heading says "sample", the first filled column serves, if it tells every row from the others."""
    if table.fields_with("sample", "well"):
        return table
    first = next((field for field in table.fields if any(_labels_under(table, field))), None)
    if first is None or not _could_hold_names(table, first):
        return table
    notes.append(message("reading.names-from-column", column=column_letters(first.column)))
    fields = [replace(field, role="sample") if field is first else field for field in table.fields]
    return replace(table, fields=fields)


def with_numeric_columns(table: SheetTable, notes: list[Message]) -> SheetTable:
    """With no assay to go by and no heading that we know, the columns of decimal numbers are the positions."""
    fields = []
    for field in table.fields:
        if not field.known and _holds_decimal_numbers(table, field):
            fields.append(replace(field, role="percent", label=field.heading))
        else:
            fields.append(field)
    headings = [field.heading for field in fields if field.role == "percent"]
    if headings:
        notes.append(message("reading.numeric-columns", headings=joined(headings[:MOST_HEADINGS_SHOWN], ", ")))
    return replace(table, fields=fields)


def _upright_tables(grid: Grid, sites: SiteNames, profile: Profile) -> list[SheetTable]:
    tables = tables_in(grid, sites, profile)
    if has_samples_in_columns(tables[0], sites):
        return tables_in(turn(grid, sites), sites, profile)
    return tables


def _has_results(table: SheetTable) -> bool:
    return table.field("percent") is not None and len(table.rows) > 0


def _labels_under(table: SheetTable, field: SheetField) -> list[str]:
    return [table.grid.label(row, field.column) for row in table.rows]


def _could_hold_names(table: SheetTable, field: SheetField) -> bool:
    texts = _labels_under(table, field)
    if field.known or not all(texts) or any(is_measurement(text) for text in texts):
        return False
    return len(set(texts)) == len(texts) or is_long(table)


def _holds_decimal_numbers(table: SheetTable, field: SheetField) -> bool:
    texts = [table.grid.cell(row, field.column) for row in table.rows]
    values = [text for text in texts if not is_missing(text)]
    return all(is_number(text) for text in values) and any(is_measurement(text) for text in values)
