"""Counting a run once when it comes twice: in another layout, rounded, split, or overlapping another file."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Message, Text, listing, message
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.measurement.ages import ages_conflict
from epiage_desktop.domain.measurement.plate import Plate, Use, Well
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.science.quality.controls import judge_control
from epiage_desktop.science.quality.twins import ComparedRun, ComparedWell, SeenRuns, Twin, with_wells

CARRIED_OVER = ("age", "tissue", "dna_ng", "single_source", "unconverted")  # fields of a well that a copy may add

Twins = Mapping[ComparedWell, Twin]


class _Worth(NamedTuple):
    """Of two copies of a run, the greater is kept."""

    has_flags: bool
    wells: int
    check_or_failed_flags: int
    decimals: int


def drop_repeats(
    plates: Sequence[Plate], limits: Limits, stored: Sequence[Plate] = ()
) -> tuple[list[Plate], list[Message]]:
    """The plates less whatever another of them, or a stored one, holds already; and notes that say so."""
    notes: list[Message] = []
    plates = [_without_doubled_rows(plate, limits, notes) for plate in plates]
    if len(plates) + len(stored) == 1:
        return plates, notes
    seen = SeenRuns()
    for plate in stored:
        seen.add(ComparedRun(plate, limits))
    runs = [ComparedRun(plate, limits) for plate in plates]
    kept_runs: set[ComparedRun] = set()
    for run in sorted(runs, key=_worth, reverse=True):
        twins = seen.twins_of(run)
        _refuse_differing_wells(run, twins)
        _refuse_control_renamed_as_sample(run, twins)
        _refuse_lost_failed_control(run, twins, limits)
        for copy, twin in twins.items():
            _carry_over(run, copy.well, twin)
        if originals := _runs_that_hold_all_of(run, twins, seen):
            stored_originals = [original for original in originals if original not in kept_runs]
            notes += _notes_on_whole_copy(run, originals, stored_originals)
        else:
            notes += _drop_copied_samples(run, twins)
            seen.add(run)
            kept_runs.add(run)
    return [_with_carried_over(run) for run in runs if run in kept_runs], notes


def _title(plate: Plate) -> Text:
    source = plate.source
    if source.sheet:
        return message("source.sheet-of-file", file=source.name, sheet=source.sheet)
    return source.name


def _titles(runs: Iterable[ComparedRun]) -> Text:
    return listing(_title(run.plate) for run in runs)


def _without_doubled_rows(plate: Plate, limits: Limits, notes: list[Message]) -> Plate:
    """Less the rows that were pasted twice into one table. It adds a note if there are any."""
    seen_rows = set()
    kept_wells = []
    doubled_rows = []
    for well in plate.wells:
        values = tuple(reading.percent for reading in well.readings)
        row = (well.place, folded(well.name), well.pcr, well.run, well.instrument_assay, values)
        if row in seen_rows and _cannot_be_replicate(well, plate.use, limits):
            doubled_rows.append(str(well.row))
        else:
            kept_wells.append(well)
        seen_rows.add(row)
    if not doubled_rows:
        return plate
    notes.append(message("repeat.doubled-rows", file=_title(plate), rows=listing(doubled_rows)))
    return with_wells(plate, kept_wells)


def _cannot_be_replicate(well: Well, use: Use, limits: Limits) -> bool:
    """For a row that equals an earlier one. Unlabelled replicates with few digits may do so by chance."""
    if not well.has_result:
        return False
    if well.place or well.run:
        return True
    compared = ComparedWell(well, use, limits)
    return compared.is_copy_beyond_chance(compared)


def _worth(run: ComparedRun) -> _Worth:
    flags = Counter(reading.quality for well in run.plate.wells for reading in well.readings)
    return _Worth(
        has_flags=flags.total() > flags["unknown"],
        wells=len(run.wells),
        check_or_failed_flags=flags["check"] + flags["failed"],
        decimals=max(compared.decimals for compared in run.wells),
    )


def _refuse_differing_wells(run: ComparedRun, twins: Twins) -> None:
    """Counting a run once must not lose a corrected name or a flag that only this copy has."""
    for copy, (earlier_run, original) in twins.items():
        if copy.name != original.name and copy.has_place_of(original):
            raise _names_differ(run, earlier_run, copy.well, original.well)
        if _failed_and_check_flags(copy.well) > _failed_and_check_flags(original.well):
            difference = "there this well lacks the Check or Failed flag that it has here"
            raise _copies_differ(run, earlier_run, copy.well, difference)


def _refuse_control_renamed_as_sample(run: ComparedRun, twins: Twins) -> None:
    """Controls are not searched for twins, so one that the copy calls a sample would pass for a new well."""
    new_samples = [compared for compared in run.wells if compared not in twins and not compared.is_control]
    for earlier_run in _runs_with_its_samples(twins):
        controls = [compared for compared in earlier_run.wells if compared.is_control]
        for sample, control in product(new_samples, controls):
            if sample.has_place_of(control) and sample.is_copy_beyond_chance(control):
                raise _names_differ(run, earlier_run, sample.well, control.well)


def _names_differ(run: ComparedRun, earlier_run: ComparedRun, copy: Well, original: Well) -> Refusal:
    return _copies_differ(run, earlier_run, copy, f"there this well is “{original.name}”, and here “{copy.name}”")


def _failed_and_check_flags(well: Well) -> tuple[int, int]:
    """How many of its values have each flag, the graver first."""
    flags = [reading.quality for reading in well.readings if reading.site and reading.percent is not None]
    return flags.count("failed"), flags.count("check")


def _refuse_lost_failed_control(run: ComparedRun, twins: Twins, limits: Limits) -> None:
    """The samples must not be taken from a copy that lacks the control which withholds them."""
    for earlier_run in _runs_with_its_samples(twins):
        failed = _failed_control(run, limits)
        if failed and not _failed_control(earlier_run, limits):
            raise _copies_differ(run, earlier_run, failed, f"only this file has the failed control “{failed.name}”")


def _runs_with_its_samples(twins: Twins) -> list[ComparedRun]:
    return list(dict.fromkeys(twin.run for copy, twin in twins.items() if not copy.is_control))


def _failed_control(run: ComparedRun, limits: Limits) -> Well | None:
    for compared in run.wells:
        if compared.control and judge_control(compared.control, [compared.well], limits, None).verdict == "failed":
            return compared.well
    return None


def _copies_differ(run: ComparedRun, earlier_run: ComparedRun, well: Well, difference: str) -> Refusal:
    cause = (
        f"this run is also in {_title(earlier_run.plate)}, but {difference}. "
        "Use only the right file; if the other is imported already, withdraw it first."
    )
    return Refusal(cause, run.plate.source.name, well.where)


def _carry_over(run: ComparedRun, copy: Well, twin: Twin) -> None:
    """What only the dropped copy says of a sample, such as its age, is not lost with it."""
    original = twin.original.well
    if ages_conflict(original.age, copy.age):
        cause = f"{copy.sample} has two ages: {original.age:g} in {_title(twin.run.plate)}, and {copy.age:g} here."
        raise Refusal(cause, run.plate.source.name, f"row {copy.row}")
    additions = {field: getattr(copy, field) for field in CARRIED_OVER if getattr(original, field) in (None, "")}
    twin.original.well = replace(original, **additions)
    if run.plate.simulated:
        twin.run.plate = replace(twin.run.plate, simulated=True)


def _with_carried_over(run: ComparedRun) -> Plate:
    return replace(run.plate, wells=tuple(compared.well for compared in run.wells))


def _earlier_runs(twins: Twins) -> list[ComparedRun]:
    return list(dict.fromkeys(twin.run for twin in twins.values()))


def _runs_that_hold_all_of(run: ComparedRun, twins: Twins, seen: SeenRuns) -> list[ComparedRun]:
    """There are none if the run has anything new. A control with no result is nothing new."""
    if run.plate.id in seen.by_id:
        return [seen.by_id[run.plate.id]]
    new_wells = [compared for compared in run.wells if compared not in twins]
    if any(compared.values or not compared.is_control for compared in new_wells):
        return []
    return _earlier_runs(twins)


def _notes_on_whole_copy(
    run: ComparedRun, originals: Sequence[ComparedRun], stored_originals: Sequence[ComparedRun]
) -> list[Message]:
    notes = [message("repeat.same-run", file=_title(run.plate), others=_titles(originals))]
    if any(_worth(run).has_flags and not _worth(original).has_flags for original in stored_originals):
        notes.append(message("repeat.stored-without-flags", files=_titles(originals)))
    return notes


def _drop_copied_samples(run: ComparedRun, twins: Twins) -> list[Message]:
    """The controls stay with whatever is left of the plate, since they still vouch for it."""
    copies = {copy for copy in twins if not copy.is_control}
    if not copies:
        return []
    run.drop(copies)
    others = _titles(_earlier_runs(twins))
    return [message("repeat.shared-wells", count=len(copies), file=_title(run.plate), others=others)]
