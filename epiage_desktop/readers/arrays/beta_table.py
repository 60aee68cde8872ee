"""One table of an array file, as betas."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from epiage_desktop.domain.arrays.array import ArrayFile, ArraySample
from epiage_desktop.domain.common.messages import Message, Person, first_few, message
from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.domain.common.wording import first_names
from epiage_desktop.domain.measurement.plate import Source, Unit
from epiage_desktop.readers.arrays.column_kinds import ColumnKind
from epiage_desktop.readers.arrays.facts import Facts, has_conflicting_ages, platform_of, series_facts, take_age
from epiage_desktop.readers.arrays.probe_rows import ProbeRows
from epiage_desktop.readers.arrays.scale import Range, range_to_rescale, scale_faults, to_betas
from epiage_desktop.readers.arrays.table_start import TableStart, find_start
from epiage_desktop.readers.arrays.table_stream import TableStream
from epiage_desktop.readers.arrays.tall import read_tall
from epiage_desktop.readers.arrays.twins import Flags, merge_twins
from epiage_desktop.readers.arrays.values import Floats
from epiage_desktop.readers.arrays.wide import read_wide

MOST_HEADINGS_SHOWN = 12
TITLE_BYTES = 2000  # of each line above the probes, searched for the SIMULATED stamp


@dataclass
class BetaTable:
    file: ArrayFile
    probes: list[str]
    samples: list[ArraySample]  # without their betas
    betas: Floats  # probes x samples; NaN is missing


def read_beta_table(stream: TableStream, wanted: Collection[str], unit: Unit, detection_p: float) -> BetaTable:
    start = find_start(stream)
    rows = _read_rows(stream, start, wanted, unit)
    names = list(rows.columns.samples)
    values = rows.columns.betas(rows.values)
    undetected = _undetected(stream, rows, detection_p)
    values[undetected] = np.nan
    faults = scale_faults(stream, values, rows.probes, names, unit)
    ranges = _ranges_to_rescale(rows)
    merged = merge_twins(stream, rows.probes, to_betas(values, unit, ranges), undetected)
    facts = rows.facts or series_facts(start)
    file = ArrayFile(
        source=Source(stream.file, sha256="", sheet=stream.part.name),
        layout=_layout_of(start, rows),
        probes=rows.probe_count,
        platform=platform_of(rows.probes, rows.probe_count, facts),
        unit=unit,
        detection_p=detection_p if rows.columns.has(ColumnKind.P_VALUE) else None,
        simulated=_is_simulated(stream, start),
        notes=(*_notes_on_annotation(stream, rows), *_notes_on_ages(stream, facts)),
    )
    undetected_counts = merged.undetected.sum(axis=0).tolist()
    samples = []
    for index, name in enumerate(names):
        sample_facts = facts.get(name, {})
        age = take_age(sample_facts)
        sample = ArraySample(
            name=name,
            betas=(),
            undetected=undetected_counts[index],
            rescaled_from=ranges[index],
            fault=faults[index],
            age=age,
            facts=sample_facts,
        )
        samples.append(sample)
    return BetaTable(file, merged.probes, samples, merged.betas)


def _notes_on_ages(stream: TableStream, facts: dict[str, Facts]) -> list[Message]:
    people = [Person(name) for name, sample_facts in facts.items() if has_conflicting_ages(sample_facts)]
    if not people:
        return []
    note = message("array-file.two-ages", file=stream.file, count=len(people))
    return [message("note.with-names", note=note, names=first_few(people))]


def _read_rows(stream: TableStream, start: TableStart, wanted: Collection[str], unit: Unit) -> ProbeRows:
    read = read_wide if start.wide else read_tall
    rows = read(stream, start, wanted, with_extremes=unit == "rescale")
    if not rows.probes:
        examples = first_names(rows.first_probes)
        raise stream.refusal(f"none of its {rows.probe_count:,} probes is one that a clock uses. It has {examples}.")
    return rows


def _undetected(stream: TableStream, rows: ProbeRows, detection_p: float) -> Flags:
    """Probes x samples."""
    samples = list(rows.columns.samples)
    if not rows.columns.has(ColumnKind.P_VALUE):
        return np.zeros((len(rows.probes), len(samples)), bool)
    p_values = rows.columns.pick(ColumnKind.P_VALUE, rows.values)
    impossible = np.argwhere(np.abs(p_values - 0.5) > 0.5)  # outside 0 to 1 by more than rounding
    if len(impossible):
        row, column = impossible[0]
        raise stream.refusal(f"{p_values[row, column]:g} is not a p-value.", f"{rows.probes[row]}, {samples[column]}")
    return p_values > detection_p


def _ranges_to_rescale(rows: ProbeRows) -> list[Range | None]:
    if rows.extremes is None:
        return [None] * len(rows.columns.samples)
    extremes = rows.columns.pick(ColumnKind.BETA, rows.extremes)
    return [range_to_rescale(low, high) for low, high in extremes.T.tolist()]


def _is_simulated(stream: TableStream, start: TableStart) -> bool:
    if SIMULATED in stream.file or SIMULATED in stream.part.name:
        return True
    return any(SIMULATED.encode() in line[:TITLE_BYTES] for line in start.lines_above)


def _notes_on_annotation(stream: TableStream, rows: ProbeRows) -> tuple[Message, ...]:
    if not rows.columns.ignored:
        return ()
    # A sample whose cells hold text is among them, so any heading may be a person's name.
    names = first_few([Person(heading) for heading in rows.columns.ignored], MOST_HEADINGS_SHOWN)
    return (message("note.with-names", note=message("array-file.columns-not-samples", file=stream.file), names=names),)


def _layout_of(start: TableStart, rows: ProbeRows) -> str:
    if start.is_series_matrix:
        parts = ["GEO series matrix"]
    elif start.is_final_report:
        parts = ["GenomeStudio Final Report"]
    elif start.wide:
        parts = ["Samples in rows"]
    else:
        parts = ["Probes in rows"]
    if rows.columns.has(ColumnKind.METHYLATED):
        parts.append("betas from signals")
    if rows.columns.has(ColumnKind.P_VALUE):
        parts.append("detection p-values")
    return ", ".join(parts)
