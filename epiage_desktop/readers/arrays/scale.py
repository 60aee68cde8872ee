"""Values to betas. Another scale is recognised, and used only once the user has declared it."""

from collections.abc import Sequence

import numpy as np

from epiage_desktop.domain.common.errors import Question
from epiage_desktop.domain.measurement.plate import Unit
from epiage_desktop.readers.arrays.cells import Floats
from epiage_desktop.readers.arrays.streams import Text

SLACK = 0.05  # normalised betas stray this far outside 0 to 1
WORDS = {"fraction": "betas from 0 to 1", "percent": "percentages", "m-value": "M-values"}


def scale_faults(text: Text, values: Floats, probes: Sequence[str], samples: Sequence[str], unit: Unit) -> list[str]:
    """For each sample, why it is not on the scale, or nothing. Where most are not, the scale is in question."""
    if unit == "rescale":
        return ["A value is infinite." if infinite else "" for infinite in np.isinf(values).sum(axis=0).tolist()]
    faults = []
    judged = 0
    for column in values.T:
        given = column[~np.isnan(column)]
        judged += bool(len(given))
        look, top = _look(given), 100 if unit == "percent" else 1
        outside = np.flatnonzero((np.abs(column / top - 0.5) > 0.5 + SLACK + 1e-12) & (unit != "m-value"))
        example = f"{probes[outside[0]]} is {column[outside[0]]:g}" if len(outside) else ""
        if look and look != unit:
            faults.append(f"The values look like {WORDS[look]}, not {WORDS[unit]}{f' ({example})' * bool(example)}.")
        else:
            faults.append(example and f"The values are not all {WORDS[unit]}: {example}.")
    wrong = [index for index, fault in enumerate(faults) if fault]
    if len(wrong) > judged / 2:
        cause = faults[wrong[0]]
        raise Question("unit", cause[0].lower() + cause[1:], text.file, text.place(f"sample {samples[wrong[0]]}"))
    return faults


def _look(given: Floats) -> str:
    """The scale that most of a sample's values fit; empty where they are too few, or fit none."""
    if len(given) < 10:
        return ""
    if np.mean(np.abs(given - 0.5) <= 0.5 + SLACK) > 0.9:
        return "fraction"
    if np.mean(given < -0.5) > 0.2 and np.mean(np.abs(given) < 20) > 0.9:
        return "m-value"
    return "percent" if np.mean(np.abs(given - 50) <= 55) > 0.9 and np.mean(given > 20) > 0.1 else ""


def to_betas(values: Floats, unit: Unit, ranges: Sequence[tuple[float, float] | None]) -> Floats:
    """Changes `values`, which is probes x samples. `ranges` holds each sample's own, where it is to be rescaled."""
    if unit == "percent":
        values /= 100
    elif unit == "m-value":
        values = 1 / (1 + np.exp2(-np.clip(values, -1000, 1000)))
    for column, span in enumerate(ranges):
        if span:
            values[:, column] = (values[:, column] - span[0]) / (span[1] - span[0])
    return np.clip(values, 0, 1, out=values)


def rescaled_range(low: float, high: float) -> tuple[float, float] | None:
    """The paper stretches a sample to 0 to 1 only if it has a value outside."""
    return (low, high) if (low < 0 or high > 1) and 0 < high - low < np.inf else None
