"""Matches an age sheet to array samples by name, never by order."""

import re
from collections import defaultdict
from collections.abc import Container, Sequence

from msgspec.structs import replace

from epiage_desktop.domain.arrays.array import ArraySample
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Message, Person, Text, first_few, message
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.wording import first_names
from epiage_desktop.domain.measurement.ages import ages_conflict
from epiage_desktop.domain.measurement.donor import Donor, DonorSheet

NAMES_IN_REFUSAL = 3  # from each side: enough to show how the two are spelt


def with_ages(samples: Sequence[ArraySample], sheet: DonorSheet | None) -> tuple[list[ArraySample], list[Text]]:
    """The samples with the sheet's ages and other columns, and notes on what did not match."""
    if sheet is None:
        return list(samples), []
    donors = _match_donors(samples, sheet.donors)
    if not any(donors):
        in_sheet = first_names([donor.name for donor in sheet.donors], NAMES_IN_REFUSAL)
        in_arrays = first_names([sample.name for sample in samples], NAMES_IN_REFUSAL)
        cause = f"no name matches an array sample. The sheet has {in_sheet}; the arrays, {in_arrays}."
        raise Refusal(cause, sheet.source.name)

    described = []
    conflicting = []
    for sample, donor in zip(samples, donors, strict=True):
        if donor is None:
            described.append(sample)
            continue
        described.append(_described_by(sample, donor))
        if ages_conflict(sample.age, donor.age):
            conflicting.append(sample.name)

    matched_names = {donor.name for donor in donors if donor}
    without_array = [donor.name for donor in sheet.donors if donor.name not in matched_names]
    without_age = [sample.name for sample in described if sample.age is None]
    return described, _notes(sheet.source.name, without_age, without_array, conflicting)


def _described_by(sample: ArraySample, donor: Donor) -> ArraySample:
    """What the sheet states replaces what the array file states."""
    facts = sample.facts | donor.details
    if donor.tissue:
        facts["tissue"] = donor.tissue
    age = sample.age if donor.age is None else donor.age
    return replace(sample, age=age, facts=facts)


def _notes(sheet_name: str, without_age: list[str], without_array: list[str], conflicting: list[str]) -> list[Text]:
    notes: list[Text] = []
    if without_age:
        note = message("array-ages.samples-without-age", count=len(without_age))
        notes.append(_with_names(note, without_age))
    if without_array:
        note = message("array-ages.names-without-array", file=sheet_name, count=len(without_array))
        notes.append(_with_names(note, without_array))
    if conflicting:
        note = message("array-ages.conflicting", count=len(conflicting))
        notes.append(_with_names(note, conflicting))
    return notes


def _with_names(note: Message, names: list[str]) -> Message:
    return message("note.with-names", note=note, names=first_few([Person(name) for name in names]))


def _match_donors(samples: Sequence[ArraySample], donors: Sequence[Donor]) -> list[Donor | None]:
    """Each sample's donor: by name; failing that by the name or GEO title as R rewrites it, where one pair fits."""
    unmatched_donors = {folded(donor.name): donor for donor in donors}
    matches = [unmatched_donors.pop(folded(sample.name), None) for sample in samples]

    donors_by_r_name: dict[str, list[Donor]] = defaultdict(list)
    for donor in unmatched_donors.values():
        donors_by_r_name[_r_name(donor.name)].append(donor)

    rows_by_r_name: dict[str, list[int]] = defaultdict(list)
    for row, sample in enumerate(samples):
        if matches[row] is None:
            r_name = _r_name_among(sample, donors_by_r_name)
            if r_name:
                rows_by_r_name[r_name].append(row)

    for r_name, rows in rows_by_r_name.items():
        candidates = donors_by_r_name[r_name]
        if len(rows) == 1 and len(candidates) == 1:
            matches[rows[0]] = candidates[0]
    return matches


def _r_name_among(sample: ArraySample, r_names: Container[str]) -> str | None:
    """The sample's name, or else its GEO title, if as R rewrites it it is among `r_names`."""
    for name in (sample.name, sample.facts.get("title", "")):
        if name and _r_name(name) in r_names:
            return _r_name(name)
    return None


def _r_name(name: str) -> str:
    """The same for a name before and after R's read.csv.

    R puts an X before a leading digit, and points for spaces and dashes.
    """
    without_x = re.sub(r"^X(?=\d)", "", name)
    return re.sub(r"[^\w.]", ".", folded(without_x))
