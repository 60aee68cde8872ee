"""One row for each probe. EPICv2 measures some sites with several designs, and these twins are averaged."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from epiage_desktop.domain.arrays.probes import probe_name
from epiage_desktop.readers.arrays.table_stream import TableStream
from epiage_desktop.readers.arrays.values import Floats

Flags = NDArray[np.bool_]


class MergedProbes(NamedTuple):
    probes: list[str]  # in order of name
    betas: Floats  # probes x samples
    undetected: Flags  # where a beta is missing for its detection p-value


def merge_twins(stream: TableStream, written_names: Sequence[str], betas: Floats, undetected: Flags) -> MergedProbes:
    rows_by_probe = _rows_by_probe(stream, written_names, betas)
    first_rows = [rows[0] for rows in rows_by_probe.values()]
    merged = MergedProbes(list(rows_by_probe), betas[first_rows], undetected[first_rows])
    for index, rows in enumerate(rows_by_probe.values()):
        if len(rows) > 1:
            counts = (~np.isnan(betas[rows])).sum(axis=0)
            merged.betas[index] = np.nansum(betas[rows], axis=0) / np.where(counts, counts, np.nan)
            merged.undetected[index] = undetected[rows].any(axis=0) & (counts == 0)
    return merged


def _rows_by_probe(stream: TableStream, written_names: Sequence[str], betas: Floats) -> dict[str, list[int]]:
    """A row for each design. Both are in order of name, so that the file's order changes no sum."""
    row_by_design: dict[tuple[str, str], int] = {}
    for row, name in enumerate(written_names):
        first_row = row_by_design.setdefault((probe_name(name) or "", name.lower()), row)
        if first_row != row and not np.array_equal(betas[first_row], betas[row], equal_nan=True):
            raise stream.refusal("the probe is listed twice, with different values. Give each probe one row.", name)
    rows_by_probe: dict[str, list[int]] = {}
    for (probe, _), row in sorted(row_by_design.items()):
        rows_by_probe.setdefault(probe, []).append(row)
    return rows_by_probe
