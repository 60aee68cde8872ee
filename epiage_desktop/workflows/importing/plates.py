"""Reading result files into plates, and keeping them in the workspace."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from epiage_desktop.domain.arrays.array import ArrayExtract
from epiage_desktop.domain.casework.case import Claim
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Text, joined
from epiage_desktop.domain.common.progress import Progress, silent
from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.plate import Plate, Use
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.domain.measurement.run import RunEntry, run_entry
from epiage_desktop.readers.files.containers import read_grids
from epiage_desktop.readers.plates.id_pattern import split_name
from epiage_desktop.readers.plates.plate_sheet import PlateSheet, read_plate_sheet
from epiage_desktop.readers.plates.reader import PlateReader
from epiage_desktop.science.quality.control_names import usual_control
from epiage_desktop.science.quality.repeats import drop_repeats
from epiage_desktop.storage.workspace import Workspace, now
from epiage_desktop.workflows.importing.assays import profiles
from epiage_desktop.workflows.importing.runs import plates_of, runs
from epiage_desktop.workflows.importing.sources import File, as_file, open_sheets
from epiage_desktop.workflows.lab.history import required_reason
from epiage_desktop.workflows.lab.settings import limits_of

RECENT_RUNS = 100  # of casework, searched for a rounded or partial copy; an exact copy is found among all


class Loaded(NamedTuple):
    plates: list[Plate]
    notes: list[Text]
    files: tuple[File, ...] = ()  # as they were read, plate sheets included
    by_position: bool = False  # the assay's position map was used


def profiles_for(workspace: Workspace, assay: Assay) -> list[Profile]:
    return [profile for profile in profiles(workspace) if profile.assay in ("", assay.name)]


def plate_sheet_of(file: File, profile: Profile | None) -> PlateSheet:
    return read_plate_sheet(read_grids(file.data, file.name), profile or Profile())


def name_notes(plates: Sequence[Plate], pattern: str) -> list[str]:
    names = (well.name for plate in plates for well in plate.wells if pattern and well.name == well.sample)
    if whole := listed(name for name in names if not usual_control(name) and not split_name(name, pattern)):
        return [f"{plates[0].source.name}: these names do not fit {pattern}, and stay whole: {whole}."]
    return []


def read_plates(workspace: Workspace, path: Path | File, profile: Profile | None = None) -> Loaded:
    """Every well and position of a file, whatever its assay."""
    file = as_file(path)
    grids, profile = open_sheets(file, profiles(workspace), profile)
    reader = PlateReader(file.sha256, None, profile)
    return Loaded(reader.read(grids), list(reader.notes), (file,))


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
    saved = profiles_for(workspace, assay)
    read = [as_file(plate_sheet)] if plate_sheet else []
    sheet = plate_sheet_of(read[0], profile) if read else None
    found: list[Plate] = []
    notes: list[Text] = []
    by_position = False
    for index, path in enumerate(files):
        progress(index / len(files), f"Reading {path.name}")
        read.append(file := as_file(path))
        grids, own = open_sheets(file, saved, profile)
        reader = PlateReader(file.sha256, assay, own, use, partial, sheet)
        found += (own_plates := reader.read(grids))
        by_position = by_position or reader.by_position
        notes += [f"{file.name}: read with the import profile {own.name}."] if own.name else []
        notes += [*reader.notes, *name_notes(own_plates, own.id_pattern)]
    if plate_sheet:
        found = [replace(plate, plate_sheet=read[0].sha256) for plate in found]
    if workspace.practice:
        found = [replace(plate, simulated=True) for plate in found]
    found, repeats = drop_repeats(found, limits_of(workspace))
    progress(1, "Read")
    return Loaded(found, [*notes, *repeats], tuple(read), by_position)


def store_plates(workspace: Workspace, loaded: Loaded) -> tuple[list[str], list[Text]]:
    """Keeps the plates, and their files byte for byte. Gives the ids under which they are held, and notes."""
    ids: list[str] = []
    notes: list[Text] = []
    with workspace.action(f"Imported {listed(plate.source.name for plate in loaded.plates)}"):
        kept = set()
        for use, assay in dict.fromkeys((plate.use, plate.assay) for plate in loaded.plates):
            given = [plate for plate in loaded.plates if (plate.use, plate.assay) == (use, assay)]
            alike = [run.id for run in runs(workspace, use, assay)]
            ids += [plate.id for plate in given if plate.id in alike]
            fresh, repeats = drop_repeats(
                given, limits_of(workspace), plates_of(workspace, alike[-RECENT_RUNS * (use == "casework") :])
            )
            notes += repeats
            for plate in fresh:
                if other := workspace.get(RunEntry, plate.id):
                    notes.append(
                        f"{plate.source.name} holds the same run as {other.file}, which is in use as {other.use} "
                        f"({other.assay}). It is not imported again."
                    )
                    continue
                workspace.put(plate.id, plate)
                workspace.put(plate.id, run_entry(plate, now()))
                ids.append(plate.id)
                kept.add(plate.source.sha256)
        unused = {plate.source.sha256 for plate in loaded.plates} - kept
        for file in loaded.files if kept else ():
            if file.sha256 not in unused:
                workspace.put_file(file.data)
        if notes:
            workspace.explain(joined(notes))
    return ids, notes


def withdraw_plate(workspace: Workspace, id: str, why: str) -> None:
    """Takes a plate out of use. It and its file stay in the history."""
    with workspace.action(f"Withdrew the run {id[:8]}", required_reason(why)):
        if workspace.get(RunEntry, id) is None:
            raise Refusal("That run is not in the workspace, or has been withdrawn already.")
        if workspace.all(Claim, f"{id}/"):
            raise Refusal("A case uses wells of this run. Take those items out of the case first.")
        for kind in (RunEntry, Plate if workspace.get(Plate, id) else ArrayExtract):
            workspace.remove(kind, id)
