"""Which of the known layouts a table of results has."""

from epiage_desktop.domain.common.names import plain_words
from epiage_desktop.readers.tables.headings import position_number
from epiage_desktop.readers.tables.table import SheetTable


def is_long(table: SheetTable) -> bool:
    """Whether it has a row, and not a column, for each position."""
    return table.field("site") is not None and len(table.fields_with("percent")) == 1


def layout_of(table: SheetTable) -> str:
    """Its name, as a plate stores it."""
    if is_long(table):
        return "long table"
    if all(position_number(field.label) for field in table.fields_with("percent")):
        return _pyromark_layout(table)
    if table.grid.turned:
        return "table with samples in columns"
    if table.field("well") and len(table.title) > 1:
        return "service-lab sheet"
    return "wide table"


def _pyromark_layout(table: SheetTable) -> str:
    headings_name_positions = "pos" in plain_words(table.fields_with("percent")[0].heading)
    if headings_name_positions:
        return "PyroMark B" if table.title else "PyroMark C"
    if any("cpg analysis" in plain_words(line) for line in table.title_lines):
        return "PyroMark A"
    return "PyroMark D"
