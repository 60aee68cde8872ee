"""What a table says of the probes asked for, whichever way it lies."""

from dataclasses import dataclass, field

import numpy as np

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.readers.arrays.columns import SampleColumns
from epiage_desktop.readers.arrays.table_stream import TableStream
from epiage_desktop.readers.arrays.values import Floats

PREVIEW_PROBES = 50  # whose values show what a column holds


@dataclass(kw_only=True)
class ProbeRows:
    probe_count: int  # in the whole table
    first_probes: list[str]  # the names that the table starts with
    probes: list[str]  # those kept, as written
    columns: SampleColumns = field(default_factory=SampleColumns)
    values: Floats = field(default_factory=lambda: np.empty((0, 0)))  # the probes kept x the used columns
    extremes: Floats | None = None  # each used column's lowest and highest value over all probes, if asked for
    facts: dict[str, dict[str, str]] = field(default_factory=dict)  # by sample, from a row's other cells


def widen_extremes(extremes: Floats, low: Floats | float, high: Floats | float) -> None:
    extremes[0] = np.fmin(extremes[0], low)
    extremes[1] = np.fmax(extremes[1], high)


def ragged_line(stream: TableStream, cell_count: int, header_width: int, spot: str) -> Refusal:
    question = "Is the file cut off?" if cell_count < header_width else "Does a decimal comma or a name split a cell?"
    return stream.refusal(f"this line has {cell_count:,} cells, and the header {header_width:,}. {question}", spot)
