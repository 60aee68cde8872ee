"""What a table says of its run as a whole, in a title line or alike in every row."""

import re

from epiage_desktop.domain.measurement.profile import ColumnRole, DateOrder
from epiage_desktop.readers.tables.cells import BadCell
from epiage_desktop.readers.tables.dates import read_date
from epiage_desktop.readers.tables.table import SheetTable

RUN_NAME = re.compile(r"(?:run(?: ?name)? ?[:=] ?|run ?name )(.+)", re.IGNORECASE)
RUN_DATE = re.compile(r"(?:run ?date(?:/time)?|date of run|run started)[ :=]+(.+)", re.IGNORECASE)
LOT = re.compile(r"(?:reagent |kit )?lot(?: no\.?| number)?[ :=#]+(.+)", re.IGNORECASE)
LONGEST_TITLE = 300  # characters


def run_name(table: SheetTable) -> str:
    return _in_title(table, RUN_NAME)


def run_date(table: SheetTable, order: DateOrder | None) -> str:
    """In ISO 8601. It only orders the control charts, so one that cannot be read is left empty."""
    try:
        return read_date(_in_title(table, RUN_DATE) or _in_every_row(table, "run date"), order).isoformat()
    except BadCell:
        return ""


def reagent_lot(table: SheetTable) -> str:
    return _in_title(table, LOT) or _in_every_row(table, "lot")


def _in_title(table: SheetTable, pattern: re.Pattern[str]) -> str:
    for line in table.title_lines:
        if match := pattern.fullmatch(line[:LONGEST_TITLE]):
            return match[1].strip()
    return ""


def _in_every_row(table: SheetTable, role: ColumnRole) -> str:
    values = {table.text(row, role) for row in table.rows} - {""}
    return values.pop() if len(values) == 1 else ""
