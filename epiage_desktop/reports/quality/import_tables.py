"""What the preview of an import shows: a file's cells, and what was understood of them."""

from collections.abc import Sequence

from epiage_desktop.domain.common.wording import counted, listed
from epiage_desktop.domain.measurement.donor import DonorSheet
from epiage_desktop.domain.measurement.plate import Plate, Well
from epiage_desktop.reports.layout.csv_table import Cell
from epiage_desktop.reports.layout.document import Column, Table, columns, status_column
from epiage_desktop.science.quality.control_names import usual_control

# A column for a field of the well, where any well has it.
FIELDS_BY_TITLE = {"Well": "place", "Sample": "sample", "PCR": "pcr", "Run": "run", "Age": "age", "DNA, ng": "dna_ng"}


def import_summary(plates: Sequence[Plate], sheets: Sequence[DonorSheet]) -> str:
    """Such as "24 wells of 7 samples, 3 kinds of control and 7 ages."."""
    wells = _wells_of(plates)
    names = {well.sample for well in wells}
    controls = {name for name in names if usual_control(name)}
    parts = []
    if wells:
        parts.append(f"{counted(len(wells), 'well')} of {counted(len(names - controls), 'sample')}")
    if controls:
        parts.append(counted(len(controls), "kind of control", "kinds of control"))
    if sheets:
        parts.append(counted(sum(len(sheet.ages) for sheet in sheets), "age"))
    return f"{listed(parts)}."


def cells_table(
    column_letters: Sequence[str], first_rows: Sequence[Sequence[str]], row_count: int, header: int | None
) -> Table:
    """The top of a sheet of `row_count` rows, with the row at index `header` in bold."""
    rows: list[Sequence[Cell]] = [(number, *cells) for number, cells in enumerate(first_rows, 1)]
    note = f"The first {len(rows)} of {row_count:,} rows." if len(rows) < row_count else ""
    return Table("", columns("Row", *column_letters), rows, note, bold_rows=[] if header is None else [header])


def donors_table(sheet: DonorSheet) -> Table:
    rows = [(donor.name, donor.age, donor.tissue) for donor in sheet.donors]
    return Table("", columns("Sample", "Age", "Tissue"), rows)


def read_wells_table(plates: Sequence[Plate], sites: Sequence[str]) -> Table:
    """The wells as they were read, before any is judged."""
    wells = _wells_of(plates)
    fields = {title: field for title, field in FIELDS_BY_TITLE.items() if _any_well_has(field, wells)}
    rows = []
    for well in wells:
        values = {reading.site: reading.percent for reading in well.readings}
        flags = sorted({reading.quality for reading in well.readings if reading.site})
        row: list[Cell] = [getattr(well, field) for field in fields.values()]
        row += [values.get(site) for site in sites]
        rows.append((*row, ", ".join(flags), well.tissue))
    headings = [*columns(*fields), *columns(*sites, decimals=2), status_column("Quality"), Column("Tissue")]
    return Table("", headings, rows)


def _wells_of(plates: Sequence[Plate]) -> list[Well]:
    return [well for plate in plates for well in plate.wells]


def _any_well_has(field: str, wells: Sequence[Well]) -> bool:
    return any(getattr(well, field) not in (None, "") for well in wells)
