"""A donor sheet: names with ages, or with dates of birth and sampling."""

from collections.abc import Sequence

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.names import folded, plain_words
from epiage_desktop.domain.measurement.donor import Donor
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.readers.files.grid import Grid
from epiage_desktop.readers.plates.results import name_column
from epiage_desktop.readers.tables.particulars import RowReader
from epiage_desktop.readers.tables.sheets import chosen_sheets
from epiage_desktop.readers.tables.table import Table, check_row_lengths, tables_in


def has_ages(table: Table) -> bool:
    return bool(table.field("age") or (table.field("born") and table.field("sampled")))


def holds_ages(grid: Grid, profile: Profile) -> bool:
    try:
        return has_ages(tables_in(grid, frozenset(), profile)[0])
    except Refusal:  # such as two age columns, which reading the sheet will report
        return True


def read_donors(grids: Sequence[Grid], profile: Profile) -> tuple[list[Donor], list[Table]]:
    donors: dict[str, Donor] = {}
    sheets = chosen_sheets(grids, profile.sheet, lambda grid: holds_ages(grid, profile), "ages")
    tables = [table for grid in sheets for table in tables_in(grid, frozenset(), profile)]
    for table in tables:
        for donor in _donors(table, profile):
            first = donors.setdefault(folded(donor.name), donor)
            if first.age is None:
                donors[folded(donor.name)] = donor
            elif donor.age is not None and donor.age != first.age:
                cause = f"{donor.name} has two ages: {first.age:g} in row {first.row}, and {donor.age:g} here."
                raise table.grid.refusal(cause, donor.row - 1)
    if not donors:
        raise tables[0].grid.refusal("there are no rows below the header.", tables[0].header)
    return list(donors.values()), tables


def _donors(table: Table, profile: Profile) -> list[Donor]:
    grid = table.grid
    if not has_ages(table):
        cause = 'there is no column "age", nor a date of birth with a date of sampling.'
        raise grid.question("columns", cause, table.header)
    if not (table := name_column(table, [])).field("sample"):
        raise grid.question("columns", 'there is no column "sample" to give the names.', table.header)
    needed = max(field.column for field in table.fields if field.role in ("sample", "age", "born", "sampled")) + 1
    check_row_lengths(table, lambda row: needed if grid.open_ended else 0)
    rows = RowReader(table, profile.dates)
    others = [
        field
        for field in table.fields
        if field.role not in ("sample", "age", "born", "sampled", "percent")
        and not {"birth", "born", "dob"} & set(plain_words(field.heading).split())
        and any(grid.cell(row, field.column) for row in table.rows)
    ]
    donors = []
    for row in table.rows:
        name, age = rows.name(row), rows.age(row)
        if name:
            details = {field.heading: str(grid.label(row, field.column)) for field in others}
            donors.append(Donor(name, age, row + 1, rows.tissue(row), details))
        elif age is not None:
            raise grid.refusal("the row has an age but no name.", row)
    return donors
