"""Finding a well's twin: the same measurement in another file, perhaps re-sorted, rounded or renamed.

Replicates differ by about a point, so two agree on a whole number about one time in three, and ten times more
rarely for each decimal. Evidence that two wells are twins is the sum of these odds, as powers of ten.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import product
from math import floor
from typing import NamedTuple

from msgspec.structs import replace

from epiage_desktop.domain.common.names import letters_and_digits
from epiage_desktop.domain.hashes import plate_id
from epiage_desktop.domain.measurement.plate import Plate, Use, Well
from epiage_desktop.domain.quality.control import Control
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.science.quality.control_names import named_control
from epiage_desktop.science.quality.controls import all_values
from epiage_desktop.science.quality.roles import may_be_contaminated_blank

WHOLE_NUMBER_EVIDENCE = 0.5  # one in three
BEYOND_CHANCE = 6.0  # one in a million
BEYOND_CHANCE_IF_RENAMED = 2 * BEYOND_CHANCE  # a well under another name is compared with very many more
MOST_DECIMALS = 2  # that instruments print
HALF_A_STEP = 0.5001  # how far rounding moves a value, in steps of its last digit, with room for floating point
NEARLY_HALF = (0.449, 0.551)  # x.45 may be rounded to x.5 and then up, and x.55 to x.5 and then down

# Wells with few digits count as twins only where the two files agree on most of the names that they share.
LEAST_SHARE_TO_COMPARE = 0.3
LEAST_SHARE_THAT_AGREES = 0.8

# These keep the search quick in a table of thousands of rows.
LEAST_VALUES_WITHOUT_NAME = 4  # fewer values are too common to find a well by
MOST_VALUES_IN_KEY = 7
MOST_CANDIDATES = 200

SearchKey = tuple[object, ...]


def _decimals(value: float) -> int:
    if value == round(value):
        return 0
    if value == round(value, 1):
        return 1
    return MOST_DECIMALS


class ComparedWell:
    """A well, prepared for comparing."""

    def __init__(self, well: Well, use: Use, limits: Limits) -> None:
        self.well = well
        self.values = all_values(well)
        self.sorted_values = sorted(self.values.values())
        # 0012_A1 in an export is 12, A and 1 in the columns of a spreadsheet.
        self.name = letters_and_digits(f"{well.sample} {well.pcr} {well.run}").lstrip("0")
        self.control: Control | None = None
        self.is_control = False  # or may be one: either way, its plate is judged by it
        if use != "standards":  # which are named like controls
            sample = well.sample or well.name
            self.control = named_control(sample, well, limits.controls)
            self.is_control = self.control is not None or may_be_contaminated_blank(sample, well)

    @cached_property
    def decimals(self) -> int:
        return max((_decimals(value) for value in self.sorted_values), default=0)

    def search_keys(self) -> Iterable[SearchKey]:
        """A rounded copy of the well has at least one of these too."""
        if not self.values:
            return ()
        name = self.name if len(self.values) < LEAST_VALUES_WITHOUT_NAME else ""
        below, above = NEARLY_HALF
        roundings = [{floor(value + below), floor(value + above)} for value in self.sorted_values[:MOST_VALUES_IN_KEY]]
        return product([name], *roundings)

    def has_place_of(self, other: ComparedWell) -> bool:
        return bool(self.well.place) and self.well.place == other.well.place

    def evidence(self, other: ComparedWell) -> float | None:
        """How unlikely it is that the two agree by chance, or None if they differ."""
        pairs = self._paired_values(other)
        if pairs is None:
            return None
        decimals = min(self.decimals, other.decimals)
        may_be_rounded = self.decimals != other.decimals or decimals == MOST_DECIMALS
        tolerance = HALF_A_STEP * 10**-decimals if may_be_rounded else 0
        if any(abs(value - other_value) > tolerance for value, other_value in pairs):
            return None
        telling_values = [value for value, _ in pairs if 0 < value < 100]  # many wells read exactly 0 or 100
        return len(telling_values) * (decimals + WHOLE_NUMBER_EVIDENCE)

    def is_copy_beyond_chance(self, other: ComparedWell) -> bool:
        return (self.evidence(other) or 0) >= BEYOND_CHANCE

    def _paired_values(self, other: ComparedWell) -> list[tuple[float, float]] | None:
        """None unless one of the wells has all the sites of the other."""
        sites = self.values.keys()
        other_sites = other.values.keys()
        if sites == other_sites:  # sorted, so that a reversed position map hides nothing
            return list(zip(self.sorted_values, other.sorted_values, strict=True))
        if not sites or not other_sites:
            return None
        if sites <= other_sites or sites >= other_sites:
            return [(value, other.values[site]) for site, value in self.values.items() if site in other_sites]
        return None


def with_wells(plate: Plate, wells: Sequence[Well]) -> Plate:
    return replace(plate, wells=tuple(wells), id=plate_id(wells), whole_file=False)


class ComparedRun:
    """A plate, prepared for comparing."""

    def __init__(self, plate: Plate, limits: Limits) -> None:
        self.plate = plate
        self.wells = [ComparedWell(well, plate.use, limits) for well in plate.wells]
        self.wells_by_name: dict[str, list[ComparedWell]] = {}
        for compared in self.wells:
            self.wells_by_name.setdefault(compared.name, []).append(compared)

    def drop(self, dropped: set[ComparedWell]) -> None:
        self.wells = [compared for compared in self.wells if compared not in dropped]
        self.plate = with_wells(self.plate, [compared.well for compared in self.wells])
        for compared in dropped:
            self.wells_by_name[compared.name].remove(compared)


class Twin(NamedTuple):
    """Where a well was seen before."""

    run: ComparedRun
    original: ComparedWell


class SeenRuns:
    def __init__(self) -> None:
        self.by_id: dict[str, ComparedRun] = {}
        self._wells_by_key: dict[SearchKey, list[Twin]] = {}

    def add(self, run: ComparedRun) -> None:
        self.by_id[run.plate.id] = run
        for compared in run.wells:
            if compared.is_control:  # a lab's controls read much the same on every plate
                continue
            for key in compared.search_keys():
                self._wells_by_key.setdefault(key, []).append(Twin(run, compared))

    def twins_of(self, run: ComparedRun) -> dict[ComparedWell, Twin]:
        """For each well of the run that was seen before, where."""
        twins = {}
        for earlier_run, matches in self._matches_by_run(run).items():
            for copy, original in _confirmed_matches(run, earlier_run, matches).items():
                twins[copy] = Twin(earlier_run, original)
        return twins

    def _matches_by_run(self, run: ComparedRun) -> dict[ComparedRun, dict[ComparedWell, ComparedWell]]:
        matches: dict[ComparedRun, dict[ComparedWell, ComparedWell]] = {}
        for compared in run.wells:
            for key in compared.search_keys():
                for candidate in self._wells_by_key.get(key, ())[-MOST_CANDIDATES:]:
                    if _may_be_copy(compared, candidate.original, run.plate.use):
                        matches.setdefault(candidate.run, {}).setdefault(compared, candidate.original)
        return matches


def _may_be_copy(copy: ComparedWell, original: ComparedWell, use: Use) -> bool:
    evidence = copy.evidence(original)
    if evidence is None:
        return False
    if copy.name == original.name:
        return True
    # In casework, a sample under another name keeps its result unless it is the very same well.
    if use == "casework" and not copy.has_place_of(original):
        return False
    return evidence >= BEYOND_CHANCE_IF_RENAMED


def _confirmed_matches(
    run: ComparedRun, earlier_run: ComparedRun, matches: Mapping[ComparedWell, ComparedWell]
) -> dict[ComparedWell, ComparedWell]:
    """Those that are beyond chance alone, and the rest too where the files agree as a whole."""
    certain = {copy: original for copy, original in matches.items() if copy.is_copy_beyond_chance(original)}
    shared_names = run.wells_by_name.keys() & earlier_run.wells_by_name.keys()
    if not certain and len(matches) < LEAST_SHARE_TO_COMPARE * len(shared_names):
        return {}
    pairs, compared_count = _paired_by_name(run, earlier_run, certain)
    evidence = sum(copy.evidence(original) or 0 for copy, original in pairs.items())
    agreeing_count = len([copy for copy in pairs if copy.values])
    if evidence >= BEYOND_CHANCE and agreeing_count >= LEAST_SHARE_THAT_AGREES * compared_count:
        return pairs
    return certain


def _paired_by_name(
    run: ComparedRun, earlier_run: ComparedRun, certain: Mapping[ComparedWell, ComparedWell]
) -> tuple[dict[ComparedWell, ComparedWell], int]:
    """The certain pairs, with namesakes that agree; and how many wells with values had a well to compare with."""
    pairs = dict(certain)
    taken = set(certain.values())
    compared_count = len(certain)
    for copy in run.wells:
        if copy in certain:
            continue
        namesakes = earlier_run.wells_by_name.get(copy.name, ())[:MOST_CANDIDATES]
        free_namesakes = [namesake for namesake in namesakes if namesake not in taken]
        if free_namesakes and copy.values:
            compared_count += 1
        for namesake in free_namesakes:
            if copy.evidence(namesake) is not None:
                pairs[copy] = namesake
                taken.add(namesake)
                break
    return pairs, compared_count
