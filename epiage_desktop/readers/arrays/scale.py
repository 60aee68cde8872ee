"""Values to betas. Another scale is recognised, and used only once the user has declared it."""

import math
from collections.abc import Sequence

import numpy as np

from epiage_desktop.domain.common.errors import Question
from epiage_desktop.domain.common.messages import Message, Text, message, sentence
from epiage_desktop.domain.measurement.plate import Unit
from epiage_desktop.readers.arrays.table_stream import TableStream
from epiage_desktop.readers.arrays.values import Floats

Range = tuple[float, float]

SLACK = 0.05  # normalised betas stray this far outside 0 to 1
ROUNDING = 1e-12  # so that 1.05 itself is inside
LARGEST_EXPONENT = 1000  # two to this power is still a float

# How a sample's values show their scale. Any tissue has many probes near 0 and many near 1.
LEAST_VALUES_TO_JUDGE = 10
MOST = 0.9  # the share of the values that must lie within a scale
LARGEST_M_VALUE = 20
CLEARLY_NEGATIVE = -0.5
LEAST_SHARE_NEGATIVE = 0.2  # of M-values: the unmethylated probes
LEAST_SHARE_ABOVE_M_VALUES = 0.1  # of percentages: the methylated probes

SCALES: dict[Unit, Message] = {
    "fraction": message("array-scale.betas"),
    "percent": message("array-scale.percentages"),
    "m-value": message("array-scale.m-values"),
}


def scale_faults(
    stream: TableStream, values: Floats, probes: Sequence[str], samples: Sequence[str], unit: Unit
) -> list[Text]:
    """For each sample, why it is not on the scale, or nothing. Where most are not, the scale is in question."""
    if unit == "rescale":
        return [message("array-scale.infinite") if np.isinf(column).any() else "" for column in values.T]
    faults = [_fault_of(column, probes, unit) for column in values.T]
    faulty = [index for index, fault in enumerate(faults) if fault]
    samples_with_values = np.count_nonzero((~np.isnan(values)).any(axis=0))
    if len(faulty) > samples_with_values / 2:
        cause = sentence(faults[faulty[0]])
        raise Question("unit", cause[0].lower() + cause[1:], stream.file, stream.place(f"sample {samples[faulty[0]]}"))
    return faults


def to_betas(values: Floats, unit: Unit, ranges: Sequence[Range | None]) -> Floats:
    """Changes `values`, which is probes x samples. `ranges` holds each sample's own, where it is to be rescaled."""
    if unit == "percent":
        values /= 100
    elif unit == "m-value":
        values = 1 / (1 + np.exp2(-np.clip(values, -LARGEST_EXPONENT, LARGEST_EXPONENT)))
    for column, sample_range in enumerate(ranges):
        if sample_range:
            low, high = sample_range
            values[:, column] = (values[:, column] - low) / (high - low)
    return np.clip(values, 0, 1, out=values)


def range_to_rescale(low: float, high: float) -> Range | None:
    """The paper stretches a sample to 0 to 1 only if it has a value outside."""
    if (low < 0 or high > 1) and 0 < high - low < math.inf:
        return low, high
    return None


def _fault_of(values: Floats, probes: Sequence[str], unit: Unit) -> Text:
    apparent_unit = _apparent_unit(values[~np.isnan(values)])
    other_scale = SCALES[apparent_unit] if apparent_unit and apparent_unit != unit else None
    outside = _first_outside(values, unit)
    if outside is not None:
        return _fault_with_example(SCALES[unit], other_scale, probes[outside], float(values[outside]))
    if other_scale:
        return message("array-scale.other-scale", apparent=other_scale, declared=SCALES[unit])
    return ""


def _fault_with_example(declared: Message, apparent: Message | None, probe: str, value: float) -> Message:
    if math.isinf(value):  # which JSON cannot store
        sign = "-" if value < 0 else ""
        if apparent:
            return message(
                "array-scale.other-scale-with-infinity", apparent=apparent, declared=declared, probe=probe, sign=sign
            )
        return message("array-scale.outside-at-infinity", declared=declared, probe=probe, sign=sign)
    if apparent:
        return message(
            "array-scale.other-scale-with-example", apparent=apparent, declared=declared, probe=probe, value=value
        )
    return message("array-scale.outside", declared=declared, probe=probe, value=value)


def _first_outside(values: Floats, unit: Unit) -> int | None:
    if unit == "m-value":
        return None
    fractions = values / 100 if unit == "percent" else values
    outside = np.flatnonzero(np.abs(fractions - 0.5) > 0.5 + SLACK + ROUNDING)
    return int(outside[0]) if len(outside) else None


def _apparent_unit(values: Floats) -> Unit | None:
    """The scale that most of a sample's values fit. None where they are too few, or fit none."""
    if len(values) < LEAST_VALUES_TO_JUDGE:
        return None
    if _mostly_between_0_and_1(values):
        return "fraction"
    many_are_negative = np.mean(values < CLEARLY_NEGATIVE) > LEAST_SHARE_NEGATIVE
    if many_are_negative and np.mean(np.abs(values) < LARGEST_M_VALUE) > MOST:
        return "m-value"
    if _mostly_between_0_and_1(values / 100) and np.mean(values > LARGEST_M_VALUE) > LEAST_SHARE_ABOVE_M_VALUES:
        return "percent"
    return None


def _mostly_between_0_and_1(values: Floats) -> bool:
    return bool(np.mean(np.abs(values - 0.5) <= 0.5 + SLACK) > MOST)
