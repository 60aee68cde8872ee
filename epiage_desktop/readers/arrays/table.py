"""An array file's tables as betas: the way in to this package."""

from collections.abc import Collection, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from epiage_desktop.domain.arrays.array import ArrayFile, ArraySample
from epiage_desktop.domain.arrays.probes import probe_name
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.progress import Progress, silent
from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.domain.common.wording import first_names
from epiage_desktop.domain.measurement.plate import Source, Unit
from epiage_desktop.readers.arrays.cells import Floats
from epiage_desktop.readers.arrays.facts import platform_of, series_facts, take_age
from epiage_desktop.readers.arrays.head import Head, read_head
from epiage_desktop.readers.arrays.rows import Rows
from epiage_desktop.readers.arrays.scale import rescaled_range, scale_faults, to_betas
from epiage_desktop.readers.arrays.streams import NoTable, Text, hashing, texts
from epiage_desktop.readers.arrays.tall import ProbeLines, read_tall
from epiage_desktop.readers.arrays.wide import header_cells, read_wide


@dataclass
class BetaTable:
    file: ArrayFile
    probes: list[str]
    samples: list[ArraySample]  # without their betas
    betas: Floats  # probes x samples; NaN is missing


def read_tables(
    path: Path,
    wanted: Collection[str],
    *,
    unit: Unit | None = None,
    detection_p: float = 0.01,
    hashed: bool = False,
    progress: Progress = silent,
) -> list[BetaTable]:
    """One for each sheet or archive member that names probes. There is at least one."""
    tables, skipped = [], []
    with hashing(path, progress) if hashed else nullcontext(str) as sha256, closing(texts(path, progress)) as parts:
        for text in parts:
            try:
                tables.append(_table(text, wanted, unit or "fraction", detection_p))
            except NoTable as refusal:
                skipped.append(refusal)
        if not tables:
            raise skipped[0] if skipped else Refusal("the file is empty.", path.name)
        digest = sha256()
    notes = (
        (f"{path.name}: no probes in {first_names([each.place for each in skipped])}, so not read.",) if skipped else ()
    )
    for table in tables:
        source = replace(table.file.source, sha256=digest)
        table.file = replace(table.file, source=source, notes=table.file.notes + notes)
    return tables


def listed_probes(path: Path, progress: Progress = silent) -> set[str]:
    """The probes that every table of an array file, a manifest or a plain list names."""
    found: list[set[str]] = []
    refusal = Refusal("the file is empty.", path.name)
    with closing(texts(path, progress)) as parts:
        for text in parts:
            try:
                head = read_head(text)
            except NoTable as error:
                refusal = error
                continue
            if head.wide:
                found.append(set(filter(None, map(probe_name, header_cells(text, head)))))
            else:
                found.append({name.decode() for _, name, _ in ProbeLines(text, head).matching(None)})
    if not found:
        raise refusal
    return set.intersection(*found)


def names_probes(path: Path) -> bool:
    """Whether the file starts as a table of many probes does. It reads only that start."""
    try:
        with closing(texts(path, silent)) as parts:
            for text in parts:
                try:
                    head = read_head(text)
                except NoTable:
                    continue
                lines = [text.line(2000) for _ in range(1 if head.wide else 30)]
                return len({line.lower().split(b"cg", 1)[-1][:8] for line in lines}) > 20 or lines[0].count(b"cg") > 20
    except Refusal:
        return path.suffix.lower() in (".gz", ".zip")
    return False


def _table(text: Text, wanted: Collection[str], unit: Unit, detection_p: float) -> BetaTable:
    head = read_head(text)
    rows = (read_wide if head.wide else read_tall)(text, head, wanted, unit == "rescale")
    if not rows.names:
        raise text.refusal(
            f"none of its {rows.probes:,} probes is one that a clock uses. It has {first_names(rows.first)}."
        )
    columns, names = rows.columns, list(rows.columns.samples)
    values = columns.betas(rows.values)
    undetected = np.zeros(values.shape, bool)
    if columns.has("p"):
        p_values = columns.of("p", rows.values)
        if len(wrong := np.argwhere(np.abs(p_values - 0.5) > 0.5)):
            row, column = wrong[0]
            raise text.refusal(f"{p_values[row, column]:g} is not a p-value.", f"{rows.names[row]}, {names[column]}")
        undetected = p_values > detection_p
        values[undetected] = np.nan
    faults = scale_faults(text, values, rows.names, names, unit)
    ranges: list[tuple[float, float] | None] = [None] * len(names)
    if rows.extremes is not None:
        ranges = [rescaled_range(low, high) for low, high in columns.of("beta", rows.extremes).T.tolist()]
    probes, betas, undetected = _by_probe(text, rows.names, to_betas(values, unit, ranges), undetected)

    facts = rows.facts or series_facts(head)
    marks = b"".join([text.file.encode(errors="replace"), text.part.encode(), *(line[:2000] for line in head.above)])
    file = ArrayFile(
        source=Source(text.file, "", text.part.removeprefix("sheet ")),
        layout=_layout(head, rows),
        probes=rows.probes,
        platform=platform_of(rows.names, rows.probes, facts),
        unit=unit,
        detection_p=detection_p if columns.has("p") else None,
        simulated=SIMULATED.encode() in marks,
        notes=(f"{text.file}: not read as samples: {first_names(columns.ignored, 12)}.",) if columns.ignored else (),
    )
    samples = []
    for name, fault, span, count in zip(names, faults, ranges, undetected.sum(axis=0).tolist(), strict=True):
        known = facts.get(name, {})
        age = take_age(known)
        samples.append(
            ArraySample(name=name, betas=(), undetected=count, rescaled_from=span, fault=fault, age=age, facts=known)
        )
    return BetaTable(file, probes, samples, betas)


def _by_probe(
    text: Text, names: Sequence[str], betas: Floats, undetected: NDArray[np.bool_]
) -> tuple[list[str], Floats, NDArray[np.bool_]]:
    """A row for each probe, in order of name, with EPICv2's twins averaged."""
    designs: dict[str, dict[str, int]] = {}
    for row, written in enumerate(names):
        first = designs.setdefault(probe_name(written) or "", {}).setdefault(written.lower(), row)
        if first != row and not np.array_equal(betas[first], betas[row], equal_nan=True):
            raise text.refusal("the probe is listed twice, with different values. Give each probe one row.", written)
    probes = sorted(designs)
    groups = [[row for _, row in sorted(designs[probe].items())] for probe in probes]
    firsts = [group[0] for group in groups]
    merged, lost = betas[firsts], undetected[firsts]
    for index, group in enumerate(groups):
        if len(group) > 1:
            counts = (~np.isnan(betas[group])).sum(axis=0)
            merged[index] = np.nansum(betas[group], axis=0) / np.where(counts, counts, np.nan)
            lost[index] = undetected[group].any(axis=0) & (counts == 0)
    return probes, merged, lost


def _layout(head: Head, rows: Rows) -> str:
    form = "Samples in rows" if head.wide else "Probes in rows"
    form = "GEO series matrix" if head.series_matrix else "GenomeStudio Final Report" if head.final_report else form
    extras = (("methylated", "betas from signals"), ("p", "detection p-values"))
    return ", ".join([form, *(words for role, words in extras if rows.columns.has(role))])
