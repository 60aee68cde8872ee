"""Matches an age sheet to array samples by name, never by order."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from epiage_desktop.domain.arrays.array import ArraySample
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.wording import first_names as shown

if TYPE_CHECKING:
    from epiage_desktop.domain.measurement.donor import Donor, DonorSheet


def with_ages(samples: Sequence[ArraySample], sheet: DonorSheet | None) -> tuple[list[ArraySample], list[str]]:
    """The samples with the sheet's ages and other columns, and notes on what did not match."""
    if sheet is None:
        return list(samples), []
    donors = _matched(samples, sheet.donors)
    if not any(donors):
        theirs, ours = shown([donor.name for donor in sheet.donors], 3), shown([each.name for each in samples], 3)
        raise Refusal(
            f"no name matches an array sample. The sheet has {theirs}; the arrays, {ours}.", sheet.source.name
        )
    known, differing = [], []
    for sample, donor in zip(samples, donors, strict=True):
        if donor:
            if donor.age is not None and sample.age is not None and abs(donor.age - sample.age) >= 1:
                differing.append(sample.name)
            facts = sample.facts | donor.details | ({"tissue": donor.tissue} if donor.tissue else {})
            sample = replace(sample, age=sample.age if donor.age is None else donor.age, facts=facts)
        known.append(sample)
    used = {donor.name for donor in donors if donor}
    lists = {
        "Samples with no known age": [sample.name for sample in known if sample.age is None],
        f"Names in {sheet.source.name} with no array": [each.name for each in sheet.donors if each.name not in used],
        "Samples whose array file gives another age than the sheet's, which was used": differing,
    }
    return known, [f"{what} ({len(names)}): {shown(names)}." for what, names in lists.items() if names]


def _matched(samples: Sequence[ArraySample], donors: Sequence[Donor]) -> list[Donor | None]:
    """By name; failing that by GEO's title, or by the name as R rewrites it, where only one pair fits."""
    left = {folded(donor.name): donor for donor in donors}
    matched = [left.pop(folded(sample.name), None) for sample in samples]
    loose: dict[str, list[Donor]] = defaultdict(list)
    for donor in left.values():
        loose[_as_in_r(donor.name)].append(donor)
    claims: dict[str, list[int]] = defaultdict(list)
    for index, sample in enumerate(samples):
        names = (_as_in_r(name) for name in (sample.name, sample.facts.get("title", "")) if name)
        if not matched[index] and (name := next((name for name in names if name in loose), None)):
            claims[name].append(index)
    for name, indexes in claims.items():
        if len(indexes) == len(loose[name]) == 1:
            matched[indexes[0]] = loose[name][0]
    return matched


def _as_in_r(name: str) -> str:
    """R's read.csv puts an X before a leading digit, and points for spaces and dashes."""
    return re.sub(r"[^\w.]", ".", folded(re.sub(r"^X(?=\d)", "", name)))
