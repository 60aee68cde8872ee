"""The case report's section on what was measured: means, wells, controls and the analyst's decisions."""

from dataclasses import replace

from epiage_desktop.domain.casework.case_file import CaseFile
from epiage_desktop.domain.quality.quality_record import QualityRecord
from epiage_desktop.reports.layout.document import Block, Paragraph, Table, columns
from epiage_desktop.reports.methods.platform_words import PLATFORM_WORDS
from epiage_desktop.reports.quality.tables import controls_table, decisions_table, replication, wells_table


def measurement_blocks(file: CaseFile, printed_rows: int | None) -> list[Block]:
    """The PDF stops the means and the controls at `printed_rows`. With None it prints them all."""
    means = _means_table(file, printed_rows)
    if file.quality is None:  # there are no wells, and so no controls and nothing to exclude
        return [means, decisions_table(file.basis.decisions)]
    return [means, _wells(file, file.quality), _controls(file.quality, printed_rows), _decisions(file.quality)]


def _means_table(file: CaseFile, printed_rows: int | None) -> Table:
    method = file.basis.method
    sites = method.assay.site_names
    rows = []
    for result in file.results:
        if method.platform.site_is_age and result.estimate.age is None:
            continue  # its value is itself an age, which a withheld sample must not show
        sample = result.sample
        means = [sample.means.get(site) for site in sites]
        rows.append((sample.name, *replication(sample), *means))
    words = PLATFORM_WORDS[method.platform]
    headings = [*columns("Sample", "PCRs", "Wells"), *columns(*sites, decimals=2)]
    return Table(words.means_title, headings, rows, note=words.means_note, printed_rows=printed_rows)


def _wells(file: CaseFile, quality: QualityRecord) -> Table:
    sample_wells = [use for use in quality.wells if not use.is_control]
    table = wells_table(quality, sample_wells, file.basis.method.assay.site_names)
    if file.basis.details.is_case:
        return replace(table, printed_rows=None)
    if len(sample_wells) == len(file.results):  # with one well a sample, it would only repeat the means
        return replace(table, printed_rows=0)
    return table


def _controls(quality: QualityRecord, printed_rows: int | None) -> Block:
    table = controls_table(quality)
    if not table.rows:
        return Paragraph("No control was run with these samples.")
    return replace(table, printed_rows=printed_rows)


def _decisions(quality: QualityRecord) -> Block:
    if not quality.decisions:
        return Paragraph("The analyst excluded nothing.")
    return decisions_table(quality.decisions)
