"""Which columns are samples, which hold their signals and p-values, and which are annotation."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

import numpy as np

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.names import folded
from epiage_desktop.readers.arrays.column_kinds import SIGNALS, ArrayColumn, ColumnKind
from epiage_desktop.readers.arrays.table_stream import TableStream
from epiage_desktop.readers.arrays.values import Floats

MOST_SAMPLES = 20_000
SIGNAL_OFFSET = 100  # Illumina's, in beta = M / (M + U + 100)
GENOME_STUDIO_COLUMNS = 4  # for each sample: its beta, both signals and its p-value
SHOWN_CHARACTERS = 80  # of a heading, in a refusal

# Real signals run to tens of thousands. A spreadsheet's "12,345" would be read as 12.345.
LEAST_TOP_SIGNAL = 1000
TOO_FEW_PROBES_TO_JUDGE = 20

NAMING_KINDS = (ColumnKind.PLAIN, ColumnKind.BETA)  # such a column is a sample by itself


@dataclass
class SampleColumns:
    samples: dict[str, dict[ColumnKind, int]] = field(default_factory=dict)  # each one's columns, as indexes of `used`
    used: list[int] = field(default_factory=list)  # the table's columns that are read
    ignored: list[str] = field(default_factory=list)  # the headings of annotation

    def has(self, kind: ColumnKind) -> bool:
        return any(kind in columns for columns in self.samples.values())

    def pick(self, kind: ColumnKind, values: Floats) -> Floats:
        """Rows x samples, from rows x used columns. NaN for a sample with no column of that kind."""
        indexes = np.array([columns.get(kind, -1) for columns in self.samples.values()])
        picked = values[:, indexes]
        picked[:, indexes < 0] = np.nan
        return picked

    def betas(self, values: Floats) -> Floats:
        """As `pick`, and from its signals for a sample that has no betas."""
        betas = self.pick(ColumnKind.BETA, values)
        if not self.has(ColumnKind.METHYLATED):
            return betas
        # Background subtraction can leave a signal below zero, which Illumina's formula counts as zero.
        methylated = np.maximum(self.pick(ColumnKind.METHYLATED, values), 0)
        unmethylated = np.maximum(self.pick(ColumnKind.UNMETHYLATED, values), 0)
        total = methylated + unmethylated
        with np.errstate(invalid="ignore"):
            from_signals = np.where(total > 0, methylated / (total + SIGNAL_OFFSET), np.nan)
        return np.where(np.isnan(betas), from_signals, betas)


@dataclass
class _Group:
    """The columns that bear one name."""

    name: str
    columns: dict[ColumnKind, ArrayColumn] = field(default_factory=dict)


def sample_columns(
    stream: TableStream, columns: Sequence[ArrayColumn], probe_column: int | None = None
) -> SampleColumns:
    measured, ignored = _without_annotation(columns, probe_column)
    sample_keys = {folded(column.sample) for column in columns if column.kind in NAMING_KINDS and column.sample}
    groups = _group_by_sample(stream, measured, sample_keys)
    is_genome_studio = sum(len(group.columns) >= GENOME_STUDIO_COLUMNS for group in groups) > len(groups) / 2
    chosen = SampleColumns(ignored=ignored)
    for group in groups:
        if is_genome_studio and list(group.columns) == [ColumnKind.BETA]:  # annotation that happens to be numeric
            chosen.ignored.append(group.name)
        elif needed := _columns_needed(stream, group, groups):
            name = group.name or _name_of_file(stream)
            chosen.samples[name] = {kind: len(chosen.used) + offset for offset, kind in enumerate(needed)}
            chosen.used += [column.index for column in needed.values()]
    if not chosen.samples:
        raise stream.refusal("the table names probes, but holds no sample's betas or signals.")
    if len(chosen.samples) > MOST_SAMPLES:
        raise too_many_samples(stream)
    _check_signals(stream, measured, set(chosen.used))
    return chosen


def too_many_samples(stream: TableStream) -> Refusal:
    return stream.refusal(f"the table has more than the limit of {MOST_SAMPLES:,} samples. Split it.")


def _without_annotation(
    columns: Sequence[ArrayColumn], probe_column: int | None
) -> tuple[list[ArrayColumn], list[str]]:
    """The columns that may be a sample's, and the headings of the annotation."""
    samples_are_tagged = _samples_are_tagged(columns)
    measured = []
    ignored = []
    for column in columns:
        if column.index == probe_column or column.kind is ColumnKind.INSTRUMENT:
            continue
        is_untagged_extra = samples_are_tagged and not column.holds_betas
        if column.kind is not ColumnKind.PLAIN or not (column.is_annotation or is_untagged_extra):
            measured.append(column)
        elif column.heading:
            ignored.append(column.heading)
    return measured, ignored


def _samples_are_tagged(columns: Sequence[ArrayColumn]) -> bool:
    """Whether this table's samples say what they hold, as "S1.AVG_Beta" does, so that a plain heading is seldom one."""
    tagged = {folded(column.sample) for column in columns if column.kind in (ColumnKind.BETA, ColumnKind.METHYLATED)}
    if not tagged:
        return False
    plain_count = sum(column.kind is ColumnKind.PLAIN for column in columns)
    return len(tagged) > plain_count or any("avg" in column.heading.lower() for column in columns)


def _group_by_sample(stream: TableStream, columns: list[ArrayColumn], sample_keys: set[str]) -> list[_Group]:
    """`sample_keys` are the folded names of the columns that are samples by themselves."""
    groups: dict[str, _Group] = {}
    previous_key = ""
    for column in columns:
        if column.kind is ColumnKind.PLAIN and not column.sample:
            raise stream.refusal("these values have no sample name.", f"sample {len(groups) + 1}")
        key = folded(column.sample)
        is_sample = column.kind in NAMING_KINDS
        if not is_sample and key not in sample_keys and _continues(key, previous_key):
            key = previous_key
        group = groups.setdefault(key, _Group(column.sample))
        if is_sample:
            group.name = column.sample
        if is_sample or (column.kind in SIGNALS and key not in sample_keys):
            previous_key = key
        kind = ColumnKind.BETA if is_sample else column.kind
        if kind in group.columns:
            raise stream.refusal(f"the sample name {_shown(column)} is repeated. Give each its own name.")
        group.columns[kind] = column
    return list(groups.values())


def _continues(key: str, previous_key: str) -> bool:
    """Whether a column belongs to the sample before it: `Detection Pval`, or `1.Signal_A` after `SAMPLE 1`."""
    if not key:
        return True
    return previous_key.endswith(key) and not previous_key.removesuffix(key)[-1:].isalnum()


def _columns_needed(stream: TableStream, group: _Group, groups: list[_Group]) -> dict[ColumnKind, ArrayColumn]:
    """Those that give the group's betas, and its p-values. It refuses a column that has lost its partner."""
    columns = group.columns
    if ColumnKind.BETA in columns:
        return {kind: columns[kind] for kind in (ColumnKind.BETA, ColumnKind.P_VALUE) if kind in columns}
    signals = [columns[kind] for kind in SIGNALS if kind in columns]
    if len(signals) == len(SIGNALS):
        return columns
    if signals:
        raise stream.refusal(f"{_shown(signals[0])} has no partner: a beta needs both signals.")
    if any(ColumnKind.P_VALUE not in other.columns for other in groups):
        raise stream.refusal(f"the p-values under {_shown(columns[ColumnKind.P_VALUE])} match no sample by name.")
    return {}


def _check_signals(stream: TableStream, columns: list[ArrayColumn], used: set[int]) -> None:
    signals = [column for column in columns if column.kind is ColumnKind.METHYLATED and column.index in used]
    if not signals or signals[0].preview_length <= TOO_FEW_PROBES_TO_JUDGE:
        return
    if max(column.largest for column in signals) < LEAST_TOP_SIGNAL:
        raise stream.refusal(
            f"no signal reaches {LEAST_TOP_SIGNAL}. If thousands are set apart by a comma or a point, save it without."
        )


def _name_of_file(stream: TableStream) -> str:
    """For a file of one sample, whose column is headed only "Beta"."""
    name = PurePosixPath(stream.part.place or stream.file).name
    return name.removesuffix(".gz").rsplit(".", 1)[0]


def _shown(column: ArrayColumn) -> str:
    return f'"{column.heading[:SHOWN_CHARACTERS]}"'
