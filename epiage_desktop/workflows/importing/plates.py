"""Reading result files into plates, and keeping them in the workspace."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from epiage_desktop.domain.arrays.array import ArrayExtract
from epiage_desktop.domain.casework.case import Claim
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Message, Person, Text, joined, listing, message
from epiage_desktop.domain.common.progress import Progress, silent
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.plate import Plate, Use
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.domain.measurement.run import RunEntry, run_entry
from epiage_desktop.readers.files.containers import read_grids
from epiage_desktop.readers.plates.id_pattern import split_name
from epiage_desktop.readers.plates.plate_sheet import PlateSheet, read_plate_sheet
from epiage_desktop.readers.plates.reader import PlateReader
from epiage_desktop.science.quality.name_patterns import names_that_do_not_fit
from epiage_desktop.science.quality.repeats import drop_repeats
from epiage_desktop.storage.workspace import Workspace, now
from epiage_desktop.workflows.importing.assays import profiles, profiles_for
from epiage_desktop.workflows.importing.runs import plates_of, run_entries
from epiage_desktop.workflows.importing.sources import File, as_file, open_sheets
from epiage_desktop.workflows.lab.history import required_reason
from epiage_desktop.workflows.lab.settings import limits_of

RECENT_RUNS = 100  # of casework, searched for a rounded or partial copy; an exact copy is found among all
USE_NAMES: dict[Use, Message] = {
    "reference": message("use.reference"),
    "donors": message("use.donors"),
    "casework": message("use.casework"),
    "standards": message("use.standards"),
}


class Loaded(NamedTuple):
    plates: list[Plate]
    notes: list[Text]
    files: tuple[File, ...] = ()  # as they were read, plate sheets included
    by_position: bool = False  # the assay's position map was used


def read_plates(workspace: Workspace, path: Path | File, profile: Profile | None = None) -> Loaded:
    """Every well and position of a file, whatever its assay."""
    file = as_file(path)
    grids, profile = open_sheets(file, profiles(workspace), profile)
    reader = PlateReader(file.sha256, None, profile)
    plates = reader.read(grids)
    return Loaded(plates, list(reader.notes), files=(file,))


def load_plates(
    workspace: Workspace,
    files: Sequence[Path | File],
    use: Use,
    assay: Assay,
    profile: Profile | None = None,
    *,
    plate_sheet: Path | File | None = None,
    partial: bool = False,
    progress: Progress = silent,
) -> Loaded:
    """The plates of these files, each run once. With `partial`, a table may lack some of the assay's sites."""
    saved_profiles = profiles_for(workspace, assay)
    sheet_file = as_file(plate_sheet) if plate_sheet else None
    well_names = _plate_sheet_in(sheet_file, profile) if sheet_file else None
    files_read = [sheet_file] if sheet_file else []
    plates: list[Plate] = []
    notes: list[Text] = []
    by_position = False
    for index, path in enumerate(files):
        progress(index / len(files), f"Reading {path.name}")
        file = as_file(path)
        files_read.append(file)
        grids, file_profile = open_sheets(file, saved_profiles, profile)
        reader = PlateReader(file.sha256, assay, file_profile, use, partial, well_names)
        file_plates = reader.read(grids)
        plates += file_plates
        by_position = by_position or reader.by_position
        if file_profile.name:
            notes.append(message("import.read-with-profile", file=file.name, profile=file_profile.name))
        notes += reader.notes
        notes += _notes_on_names(file_plates, file_profile.id_pattern)
    if sheet_file:
        plates = [replace(plate, plate_sheet=sheet_file.sha256) for plate in plates]
    if workspace.practice:
        plates = [replace(plate, simulated=True) for plate in plates]
    plates, notes_on_repeats = drop_repeats(plates, limits_of(workspace))
    progress(1, "Read")
    return Loaded(plates, [*notes, *notes_on_repeats], files=tuple(files_read), by_position=by_position)


def sample_in_name(name: str, pattern: str) -> str | None:
    """None where the well's name does not fit the pattern."""
    parts = split_name(name, pattern)
    return parts.sample if parts else None


def _plate_sheet_in(file: File, profile: Profile | None) -> PlateSheet:
    return read_plate_sheet(read_grids(file.data, file.name), profile or Profile())


def _notes_on_names(plates: Sequence[Plate], pattern: str) -> list[Message]:
    if not pattern:
        return []
    names = names_that_do_not_fit(plates, pattern, sample_in_name)
    if not names:
        return []
    note = message("import.names-do-not-fit", file=plates[0].source.name, pattern=pattern)
    return [message("note.with-names", note=note, names=listing(Person(name) for name in names))]


def store_plates(workspace: Workspace, loaded: Loaded) -> tuple[list[str], list[Text]]:
    """Keeps the plates, and their files byte for byte. Gives the ids under which they are held, and notes."""
    run_ids: list[str] = []
    notes: list[Text] = []
    stored_plates = []
    with workspace.action(message("files.imported", files=listing(plate.source.name for plate in loaded.plates))):
        for (use, assay), plates in _by_use_and_assay(loaded.plates).items():
            earlier_ids = [run.id for run in run_entries(workspace, use, assay)]
            run_ids += [plate.id for plate in plates if plate.id in earlier_ids]
            searched_ids = earlier_ids[-RECENT_RUNS:] if use == "casework" else earlier_ids
            new_plates, notes_on_repeats = drop_repeats(
                plates, limits_of(workspace), plates_of(workspace, searched_ids)
            )
            notes += notes_on_repeats
            for plate in new_plates:
                if same_run := workspace.get(RunEntry, plate.id):
                    notes.append(_note_on_run_in_use(plate, same_run))
                    continue
                workspace.put(plate.id, plate)
                workspace.put(plate.id, run_entry(plate, now()))
                run_ids.append(plate.id)
                stored_plates.append(plate)
        _store_files(workspace, loaded, stored_plates)
        if notes:
            workspace.explain(joined(notes))
    return run_ids, notes


def _by_use_and_assay(plates: Sequence[Plate]) -> dict[tuple[Use, str], list[Plate]]:
    groups: dict[tuple[Use, str], list[Plate]] = {}
    for plate in plates:
        groups.setdefault((plate.use, plate.assay), []).append(plate)
    return groups


def _note_on_run_in_use(plate: Plate, run: RunEntry) -> Message:
    use = USE_NAMES[run.use]
    return message("import.run-in-other-use", file=plate.source.name, other=run.file, use=use, assay=run.assay)


def _store_files(workspace: Workspace, loaded: Loaded, stored_plates: Sequence[Plate]) -> None:
    """Every file that was read, except one whose plates the workspace held already."""
    if not stored_plates:
        return
    loaded_hashes = {plate.source.sha256 for plate in loaded.plates}
    needless_hashes = loaded_hashes - {plate.source.sha256 for plate in stored_plates}
    for file in loaded.files:
        if file.sha256 not in needless_hashes:
            workspace.put_file(file.data)


def withdraw_plate(workspace: Workspace, run_id: str, reason: str) -> None:
    """Takes a run, of wells or of arrays, out of use. It and its file stay in the history."""
    with workspace.action(message("run.withdrawn", run=run_id[:8]), required_reason(reason)):
        if workspace.get(RunEntry, run_id) is None:
            raise Refusal("That run is not in the workspace, or has been withdrawn already.")
        if workspace.all(Claim, f"{run_id}/"):
            raise Refusal("A case uses wells of this run. Take those items out of the case first.")
        workspace.remove(RunEntry, run_id)
        workspace.remove(Plate if workspace.get(Plate, run_id) else ArrayExtract, run_id)
