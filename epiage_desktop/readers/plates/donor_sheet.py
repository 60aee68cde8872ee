"""A donor sheet: names with ages, or with dates of birth and sampling."""

from collections.abc import Sequence

from epiage_desktop.domain.common.names import folded, plain_words
from epiage_desktop.domain.measurement.donor import Donor
from epiage_desktop.domain.measurement.profile import ColumnRole, Profile
from epiage_desktop.readers.files.grid import Grid
from epiage_desktop.readers.plates.results import NO_SAMPLE_COLUMN, with_name_column
from epiage_desktop.readers.plates.two_ages import check_same_age
from epiage_desktop.readers.tables.fields import SheetField
from epiage_desktop.readers.tables.particulars import RowReader
from epiage_desktop.readers.tables.row_lengths import check_row_lengths
from epiage_desktop.readers.tables.sheets import chosen_sheets
from epiage_desktop.readers.tables.table import SheetTable, tables_in

NAME_AND_AGE_ROLES: tuple[ColumnRole, ...] = ("sample", "age", "born", "sampled")
BIRTH_WORDS = {"birth", "born", "dob"}  # a column with one in its heading is never stored


def has_ages(table: SheetTable) -> bool:
    has_both_dates = table.field("born") is not None and table.field("sampled") is not None
    return table.field("age") is not None or has_both_dates


def read_donors(grids: Sequence[Grid], profile: Profile) -> tuple[list[Donor], list[SheetTable]]:
    """Each name once, and the tables that they came from."""
    tables = _donor_tables(grids, profile)
    donors: dict[str, Donor] = {}
    for table in tables:
        for donor in _donors_in(table, profile):
            earlier = donors.get(folded(donor.name))
            if earlier is None or earlier.age is None:
                donors[folded(donor.name)] = donor
            else:
                check_same_age(table.grid, donor.name, earlier, donor)
    if not donors:
        raise tables[0].grid.refusal("there are no rows below the header.", tables[0].header)
    return list(donors.values()), tables


def _donor_tables(grids: Sequence[Grid], profile: Profile) -> list[SheetTable]:
    def holds_ages(grid: Grid) -> bool:
        return has_ages(tables_in(grid, frozenset(), profile)[0])

    tables = []
    for grid in chosen_sheets(grids, profile.sheet, holds_ages, "ages"):
        tables += tables_in(grid, frozenset(), profile)
    return tables


def _donors_in(table: SheetTable, profile: Profile) -> list[Donor]:
    table = with_name_column(table, notes=[])
    _check_columns(table)
    reader = RowReader(table, profile.dates)
    detail_fields = [field for field in table.fields if _is_detail(table, field)]
    donors = []
    for row in table.rows:
        name = reader.name(row)
        age = reader.age(row)
        if name:
            details = {field.heading: str(table.grid.label(row, field.column)) for field in detail_fields}
            donors.append(Donor(name, age, row=row + 1, tissue=reader.tissue(row), details=details))
        elif age is not None:
            raise table.grid.refusal("the row has an age but no name.", row)
    return donors


def _check_columns(table: SheetTable) -> None:
    grid = table.grid
    if not has_ages(table):
        cause = 'there is no column "age", nor a date of birth with a date of sampling.'
        raise grid.question("columns", cause, table.header)
    if not table.field("sample"):
        raise grid.question("columns", NO_SAMPLE_COLUMN, table.header)
    # A short row is a donor of unknown age, unless the file may be cut off.
    cells_needed = table.fields_with(*NAME_AND_AGE_ROLES)[-1].column + 1 if grid.open_ended else 0
    check_row_lengths(table, lambda row: cells_needed)


def _is_detail(table: SheetTable, field: SheetField) -> bool:
    if field.role in NAME_AND_AGE_ROLES or field.role == "percent":
        return False
    if BIRTH_WORDS.intersection(plain_words(field.heading).split()):
        return False
    return any(table.grid.cell(row, field.column) for row in table.rows)
