"""What a file says of its samples besides their betas: GEO's characteristics, ages and the platform."""

from collections.abc import Sequence
from contextlib import suppress

from epiage_desktop.domain.arrays.probes import has_suffix
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.measurement.ages import ages_conflict
from epiage_desktop.readers.arrays.table_start import TableStart, geo_label
from epiage_desktop.readers.arrays.table_stream import decode
from epiage_desktop.readers.files.separators import split_line
from epiage_desktop.readers.tables.ages import is_age_heading, read_age
from epiage_desktop.readers.tables.cells import BadCell

Facts = dict[str, str]

GEO_PLATFORMS = {
    "GPL8490": "27K",
    "GPL13534": "450K",
    "GPL16304": "450K",
    "GPL21145": "EPIC",
    "GPL23976": "EPIC",
    "GPL33022": "EPICv2",
}
GEO_LINES = {"title": "title", "source_name_ch1": "source", "organism_ch1": "organism", "platform_id": "platform"}
# Filtering leaves fewer probes than an array has, so a count names the smallest array that could hold them.
PROBE_COUNTS = {
    "27K": range(25_000, 27_579),
    "450K": range(350_000, 486_501),
    "EPIC": range(486_501, 868_001),
    "EPICv2": range(868_001, 940_001),
}


def series_facts(start: TableStart) -> dict[str, Facts]:
    """By accession."""
    sample_lines = [line for line in start.lines_above if geo_label(line).startswith(b"!sample_")]
    rows = [split_line(decode(line), start.separator) for line in sample_lines]
    accessions = next((row[1:] for row in rows if row[0].lower() == "!sample_geo_accession"), [])
    facts: dict[str, Facts] = {accession: {} for accession in accessions}
    for label, *cells in rows:
        subject = label.lower().removeprefix("!sample_")
        for accession, cell in zip(accessions, cells, strict=False):
            facts[accession].update(_fact_in(subject, cell))
    return facts


def take_age(facts: Facts) -> float | None:
    """Removes the first age from `facts`, and gives it in years. One such as ">89" stays there."""
    for key, age in _stated_ages(facts).items():
        del facts[key]
        return age
    return None


def has_conflicting_ages(facts: Facts) -> bool:
    ages = _stated_ages(facts).values()
    return ages_conflict(min(ages, default=None), max(ages, default=None))


def _stated_ages(facts: Facts) -> dict[str, float]:
    ages = {}
    for key, text in facts.items():
        # Among a study's facts, "sample age" may be how long the sample was stored.
        if is_age_heading(key) and not folded(key).startswith("sample"):
            with suppress(BadCell):
                ages[key] = read_age(folded(text), key)
    return {key: age for key, age in ages.items() if age is not None}


def platform_of(probes: Sequence[str], probe_count: int, facts: dict[str, Facts]) -> str:
    """Empty where the table does not show it, as when it holds only some probes."""
    stated = {sample_facts.get("platform", "") for sample_facts in facts.values()}
    if len(stated) == 1 and stated <= set(GEO_PLATFORMS.values()):
        return stated.pop()
    if any(has_suffix(probe) for probe in probes):
        return "EPICv2"
    for platform, counts in PROBE_COUNTS.items():
        if probe_count in counts:
            return platform
    return ""


def _fact_in(subject: str, cell: str) -> Facts:
    """A characteristic is named in each cell, since GEO does not keep them in line."""
    if subject in GEO_LINES:
        return {GEO_LINES[subject]: GEO_PLATFORMS.get(cell, cell)}
    if subject.startswith("characteristics") and ":" in cell:
        key, _, value = cell.partition(": " if ": " in cell else ":")
        return {key.strip(): value.strip()}
    return {}
