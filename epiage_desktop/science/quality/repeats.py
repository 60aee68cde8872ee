"""Recognising a run that comes twice: in another layout, re-sorted, rounded, split, or overlapping another file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from math import floor

from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.names import folded, letters_and_digits
from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.hashes import plate_id
from epiage_desktop.domain.measurement.plate import Plate, Use, Well
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.science.quality.control_names import may_be_no_template, named_control, usual_control
from epiage_desktop.science.quality.controls import judge

BEYOND_CHANCE = 6.0
"""Replicates differ by about a point, so two agree on a whole number about one time in three, and ten times more
rarely for each decimal. Evidence is the sum of these odds as powers of ten: 6 is one in a million."""


def _decimals(value: float) -> int:
    return 0 if value == round(value) else 1 if value == round(value, 1) else 2


class _Measured:
    """A well, prepared for comparing."""

    def __init__(self, well: Well, use: Use) -> None:
        self.well = well
        self.is_control = use != "standards" and bool(usual_control(well.sample) or may_be_no_template(well.sample))
        self.values = {one.site: one.percent for one in well.readings if one.site and one.percent is not None}
        self.sorted = sorted(self.values.values())
        # 0012_A1 in an export is 12, A and 1 in the columns of a spreadsheet.
        self.name = letters_and_digits(f"{well.sample} {well.pcr} {well.run}").lstrip("0")

    @cached_property
    def decimals(self) -> int:
        return max(map(_decimals, self.sorted), default=0)

    def buckets(self) -> Iterator[tuple[object, ...]]:
        """Keys of which a rounded copy of the well has at least one."""
        if self.sorted:
            name = self.name if len(self.sorted) < 4 else ""
            yield from product([name], *({floor(value + 0.449), floor(value + 0.551)} for value in self.sorted[:7]))

    def evidence(self, other: "_Measured") -> float | None:
        """How unlikely it is that the two agree by chance, or None if they differ."""
        decimals = min(self.decimals, other.decimals)
        if self.values.keys() == other.values.keys():  # sorted, so that a reversed position map hides nothing
            pairs = list(zip(self.sorted, other.sorted, strict=True))
        elif self.values.keys() <= other.values.keys() or self.values.keys() >= other.values.keys():
            pairs = [(value, other.values[site]) for site, value in self.values.items() if site in other.values]
        else:
            return None
        tolerance = 0.5001 * 10**-decimals if self.decimals != other.decimals or decimals == 2 else 0
        if any(abs(first - second) > tolerance for first, second in pairs) or (
            not pairs and self.values != other.values
        ):
            return None
        return sum(decimals + 0.5 for value, _ in pairs if 0 < value < 100)


class _Run:
    def __init__(self, plate: Plate) -> None:
        self.plate = plate
        self.wells = [_Measured(well, plate.use) for well in plate.wells]
        self.by_name: dict[str, list[_Measured]] = {}
        for one in self.wells:
            self.by_name.setdefault(one.name, []).append(one)

    def drop(self, wells: set[_Measured]) -> None:
        self.wells = [one for one in self.wells if one not in wells]
        self.plate = _with_wells(self.plate, [one.well for one in self.wells])
        for one in wells:
            self.by_name[one.name].remove(one)

    def failed_control(self, limits: Limits) -> _Measured | None:
        for one in self.wells if self.plate.use != "standards" else ():
            control = named_control(one.well.sample or one.well.name, one.well, limits.controls)
            if control and judge(control, [one.well], limits, None).verdict == "failed":
                return one
        return None

    @property
    def worth(self) -> tuple[int, ...]:
        """Of two copies, the one to keep has the instrument's flags, more wells and more decimals."""
        flags = Counter(reading.quality for well in self.plate.wells for reading in well.readings)
        flagged = flags.total() > flags["unknown"]
        return flagged, len(self.wells), flags["failed"] + flags["check"], max(one.decimals for one in self.wells)


class _Seen:
    def __init__(self) -> None:
        self.buckets: dict[tuple[object, ...], list[tuple[_Run, _Measured]]] = {}
        self.ids: dict[str, _Run] = {}

    def add(self, run: _Run) -> None:
        self.ids[run.plate.id] = run
        for one in run.wells:
            if not one.is_control:  # a lab's controls read much the same on every plate
                for bucket in one.buckets():
                    self.buckets.setdefault(bucket, []).append((run, one))

    def twins(self, run: _Run) -> dict[_Measured, tuple[_Run, _Measured]]:
        """For each well that was seen before, where."""
        hits: dict[_Run, dict[_Measured, _Measured]] = {}
        for one in run.wells:
            for bucket in one.buckets():
                for earlier, other in self.buckets.get(bucket, ())[-200:]:
                    evidence = one.evidence(other)
                    if evidence is not None and (one.name == other.name or _is_renamed(run, one, other, evidence)):
                        hits.setdefault(earlier, {}).setdefault(one, other)
        found: dict[_Measured, tuple[_Run, _Measured]] = {}
        for earlier, pairs in hits.items():
            found |= {one: (earlier, other) for one, other in _confirmed(run, earlier, pairs).items()}
        return found


def _is_renamed(run: _Run, one: _Measured, other: _Measured, evidence: float) -> bool:
    """In casework, a sample under another name keeps its result unless it is the very same well."""
    same_well = bool(one.well.place) and one.well.place == other.well.place
    return evidence >= 2 * BEYOND_CHANCE and (same_well or run.plate.use != "casework")


def _confirmed(run: _Run, earlier: _Run, hits: dict[_Measured, _Measured]) -> dict[_Measured, _Measured]:
    """Wells with few digits count as copies only where the two files agree on most of the names that they share."""
    strong = {one: other for one, other in hits.items() if (one.evidence(other) or 0) >= BEYOND_CHANCE}
    if not strong and len(hits) < 0.3 * len(run.by_name.keys() & earlier.by_name.keys()):
        return {}
    pairs, shared = dict(strong), len(strong)
    taken = set(strong.values())
    for one in run.wells:
        if one not in strong and (others := [o for o in earlier.by_name.get(one.name, ())[:200] if o not in taken]):
            shared += bool(one.values)
            if twin := next((other for other in others if one.evidence(other) is not None), None):
                pairs[one] = twin
                taken.add(twin)
    evidence = sum(one.evidence(other) or 0 for one, other in pairs.items())
    return pairs if evidence >= BEYOND_CHANCE and sum(bool(one.values) for one in pairs) >= 0.8 * shared else strong


def _title(plate: Plate) -> str:
    return f"{plate.source.name} (sheet {plate.source.sheet})" if plate.source.sheet else plate.source.name


def _with_wells(plate: Plate, wells: Sequence[Well]) -> Plate:
    return replace(plate, wells=tuple(wells), id=plate_id(wells), whole_file=False)


def _without_doubled_rows(plate: Plate, notes: list[str]) -> Plate:
    """Rows that were pasted twice into one table."""
    first: dict[object, Well] = {}
    kept, doubled = [], []
    for well in plate.wells:
        values = tuple(reading.percent for reading in well.readings)
        which = (well.place, folded(well.name), well.pcr, well.run, well.instrument_assay, values)
        if first.setdefault(which, well) is not well and well.has_result:
            one = _Measured(well, plate.use)
            if well.place or well.run or (one.evidence(one) or 0) >= BEYOND_CHANCE:
                doubled.append(str(well.row))
                continue
        kept.append(well)
    if not doubled:
        return plate
    notes.append(f"{_title(plate)}: row {listed(doubled)} repeats an earlier row exactly, and is counted once.")
    return _with_wells(plate, kept)


def _carry_over(run: _Run, one: _Measured, earlier: _Run, other: _Measured) -> None:
    """What only the dropped copy says of a sample, such as its age, is not lost with it."""
    new, old = one.well, other.well
    if new.age is not None and old.age is not None and abs(new.age - old.age) >= 1:
        cause = f"{new.sample} has two ages: {old.age:g} in {_title(earlier.plate)}, and {new.age:g} here."
        raise Refusal(cause, run.plate.source.name, f"row {new.row}")
    names = ("age", "tissue", "dna_ng", "single_source", "unconverted")
    other.well = replace(old, **{name: getattr(new, name) for name in names if getattr(old, name) in (None, "")})
    earlier.plate = replace(earlier.plate, simulated=earlier.plate.simulated or run.plate.simulated)


def _check_agree(run: _Run, twins: dict[_Measured, tuple[_Run, _Measured]], limits: Limits) -> None:
    """Counting a run once must not lose a corrected name, a flag or a failed control that only this copy has."""

    def refuse(earlier: _Run, one: _Measured, difference: str) -> Refusal:
        cause = f"this run is also in {_title(earlier.plate)}, but {difference}. "
        cause += "Use only the right file; if the other is imported already, withdraw it first."
        return Refusal(cause, run.plate.source.name, one.well.where)

    def flags(well: Well) -> int:
        return sum(
            {"check": 1, "failed": 1000}.get(r.quality, 0) for r in well.readings if r.site and r.percent is not None
        )

    for one, (earlier, other) in twins.items():
        if one.name != other.name and one.well.place and one.well.place == other.well.place:
            raise refuse(earlier, one, f"there this well is “{other.well.name}”, and here “{one.well.name}”")
        if flags(one.well) > flags(other.well):
            raise refuse(earlier, one, "there this well lacks the Check or Failed flag that it has here")
    for earlier in dict.fromkeys(earlier for one, (earlier, _) in twins.items() if not one.is_control):
        if (failed := run.failed_control(limits)) and not earlier.failed_control(limits):
            raise refuse(earlier, failed, f"only this file has the failed control “{failed.well.name}”")


def drop_repeats(
    plates: Sequence[Plate], limits: Limits, stored: Sequence[Plate] = ()
) -> tuple[list[Plate], list[str]]:
    """The plates less whatever another of them, or a stored one, holds already; and notes that say so."""
    notes: list[str] = []
    plates = [_without_doubled_rows(plate, notes) for plate in plates]
    if len(plates) + len(stored) == 1:
        return plates, notes
    seen, runs, kept = _Seen(), [_Run(plate) for plate in plates], set()
    for plate in stored:
        seen.add(_Run(plate))
    for run in sorted(runs, key=lambda run: run.worth, reverse=True):
        twins = seen.twins(run)
        _check_agree(run, twins, limits)
        for one, (earlier, other) in twins.items():
            _carry_over(run, one, earlier, other)
        sources = list(dict.fromkeys(earlier for earlier, _ in twins.values()))
        rest = [one for one in run.wells if one not in twins]
        # The controls stay with whatever is left of a plate, since they still vouch for it.
        is_whole = bool(twins) and not any(one.values or not one.is_control for one in rest)
        if same := seen.ids.get(run.plate.id):
            sources, is_whole = [same], True
        names = listed([_title(earlier.plate) for earlier in sources])
        if is_whole:
            notes.append(f"{_title(run.plate)} holds the same run as {names}, which is counted once.")
            if any(earlier not in kept and run.worth[0] > earlier.worth[0] for earlier in sources):
                notes.append(f"{names} lacks the quality flags. To have them, withdraw it and import this file again.")
            continue
        if dropped := {one for one in twins if not one.is_control}:
            notes.append(f"{len(dropped)} wells of {_title(run.plate)} are also in {names}, and are counted once.")
            run.drop(dropped)
        seen.add(run)
        kept.add(run)
    return [replace(run.plate, wells=tuple(one.well for one in run.wells)) for run in runs if run in kept], notes
