"""Finding the tables of methylation results in a sheet, and telling the instrument's other reports from them."""

import re
from dataclasses import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.names import plain_words
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.readers.files.containers import EXPORT_INSTEAD
from epiage_desktop.readers.files.grid import Grid, column_letters
from epiage_desktop.readers.plates.wells import is_long
from epiage_desktop.readers.tables import cells
from epiage_desktop.readers.tables.headings import position_number
from epiage_desktop.readers.tables.table import Table, tables_in, turned

PEAKS = re.compile(r"\b(disp|dispensation) ?\d|\bpeak ?heights?\b")
ALLELES = re.compile(r"\b(alleles?|allelic|aq|genotypes?|snp)\b")


def result_tables(grid: Grid, sites: frozenset[str], profile: Profile) -> list[Table]:
    tables = tables_in(grid, sites, profile)
    if other_way := turned(tables[0], sites):
        return tables_in(other_way, sites, profile)
    return tables


def holds_results(grid: Grid, sites: frozenset[str], profile: Profile) -> bool:
    try:
        return any(table.field("percent") and table.rows for table in result_tables(grid, sites, profile))
    except Refusal:  # such as two age columns, which reading the sheet will report
        return True


def check_kind(table: Table) -> None:
    """Peak heights and allele frequencies are numbers under positions too, and must never pass for methylation."""
    headings = plain_words(" ".join(field.heading for field in table.fields[:200]))
    if any("meth" in plain_words(field.heading) or field.by_hand for field in table.every("percent")):
        return
    titles = [plain_words(line) for line in table.title_lines if not plain_words(line).startswith("run")]
    is_named = any(not position_number(field.label) for field in table.every("percent") if field.label)
    text = "" if is_named else " ".join((headings, *titles))
    bases = sum(
        bool(re.search(r"(^|\d )[acgt]( \d+)?$", plain_words(field.heading)))
        for field in table.fields
        if "%" in field.heading
    )
    if PEAKS.search(text):
        raise Refusal(f"this is a peak-height report, which holds no methylation. {EXPORT_INSTEAD}", table.grid.file)
    if ALLELES.search(text) or (not is_named and (bases > 1 or "frequency" in headings)):
        cause = f"this is an allele-frequency report, not one of methylation. {EXPORT_INSTEAD}"
        raise Refusal(cause, table.grid.file)


def name_column(table: Table, notes: list[str]) -> Table:
    """Where no heading says "sample", the first column serves, if it tells every row from the others."""
    if table.field("sample") or table.field("well"):
        return table
    grid = table.grid
    for field in table.fields:
        texts = [grid.label(row, field.column) for row in table.rows]
        if not any(texts):
            continue
        is_measured = any(cells.is_number(text) and not text.isdigit() for text in texts)
        if field.known or is_measured or not all(texts) or (len(set(texts)) < len(texts) and not is_long(table)):
            return table
        notes.append(f"the names are taken from column {column_letters(field.column)}.")
        return replace(table, fields=[replace(one, role="sample") if one is field else one for one in table.fields])
    return table


def numeric_columns(table: Table, notes: list[str]) -> Table:
    """With no assay to go by and no heading that we know, the columns of decimal numbers are the positions."""
    fields = []
    for field in table.fields:
        texts = [text for row in table.rows if not cells.is_empty(text := table.grid.cell(row, field.column))]
        is_position = not field.known and all(map(cells.is_number, texts)) and not all(map(str.isdigit, texts))
        fields.append(replace(field, role="percent", label=field.heading) if is_position else field)
    if taken := [field.heading for field in fields if field.role == "percent"]:
        notes.append(f"no heading names a CpG, so these columns are taken as methylation: {', '.join(taken[:20])}.")
    return replace(table, fields=fields)


def layout_of(table: Table) -> str:
    if is_long(table):
        return "long table"
    percents = table.every("percent")
    if not all(position_number(field.label) for field in percents):
        if table.grid.turned:
            return "table with samples in columns"
        return "service-lab sheet" if table.field("well") and len(table.title) > 1 else "wide table"
    if "pos" in plain_words(percents[0].heading):
        return "PyroMark B" if table.title else "PyroMark C"
    return "PyroMark A" if any("cpg analysis" in plain_words(line) for line in table.title_lines) else "PyroMark D"
