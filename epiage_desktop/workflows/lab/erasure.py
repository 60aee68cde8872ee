"""Erasing a donor who withdraws."""

from typing import Literal

import msgspec
from msgspec.structs import replace

from epiage_desktop.domain.arrays.array import ArrayExtract
from epiage_desktop.domain.casework.case import Claim
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import message
from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.common.wording import counted
from epiage_desktop.domain.lab.user import Login
from epiage_desktop.domain.measurement.donor import DonorSheet
from epiage_desktop.domain.measurement.plate import Plate
from epiage_desktop.domain.measurement.run import RunEntry
from epiage_desktop.domain.method.identities import RUN_LABEL, Renamer, people_in_messages
from epiage_desktop.domain.method.validation import Validation
from epiage_desktop.domain.quality.decision import Decision
from epiage_desktop.readers.files.containers import read_grids
from epiage_desktop.storage.history import Reason
from epiage_desktop.storage.workspace import FILE, Workspace
from epiage_desktop.workflows.lab.history import required_reason
from epiage_desktop.workflows.lab.users import managed

ERASED = "Erased donor"
Among = Literal["donors", "reference", "arrays"]
ListOfPeople = Plate | DonorSheet | ArrayExtract

# The records that can name a donor. A method names none, and a case is evidence.
TYPES_WITH_DONORS: tuple[type[Record], ...] = (Plate, DonorSheet, ArrayExtract, RunEntry, Decision, Validation, Reason)
TYPE_BY_KIND = {record_type.KIND: record_type for record_type in TYPES_WITH_DONORS}


def erase_donor(workspace: Workspace, name: str, among: Among, reason: str, manager: Login | None = None) -> str:
    """Removes the person's wells and age, their name wherever it stands, and the imported files that hold it.

    Someone of the same name in another set is another person, and stays.
    """
    name = name.strip()
    if RUN_LABEL.search(name):
        raise Refusal("Erasure goes by the name alone, and takes everyone of that name in the set. Leave the run out.")
    with managed(workspace, manager, message("lab.donor-erased"), required_reason(reason)):
        eraser = _Eraser(name, among, _runs_of_casework(workspace))
        records = workspace.redact(eraser.rewrite_record) if name else 0
        if not eraser.has_found_donor:
            raise Refusal("No donor in that set has that name. Type it as it stands in the list of samples.")
        files = workspace.redact(eraser.drop_file)
    erased = f"Erased from {counted(records, 'record')}; {counted(files, 'imported file')} removed."
    return f"{erased} Backups still hold them."


def _runs_of_casework(workspace: Workspace) -> set[str]:
    """Their samples may be other people of the same name."""
    runs = workspace.all(RunEntry).values()
    imported_as_casework = {run.id for run in runs if run.use == "casework" and run.platform.is_imported_by_use}
    used_by_a_case = {_run_of_key(key) for key in workspace.all(Claim)}
    return imported_as_casework | used_by_a_case


def _run_of_key(key: str) -> str:
    """A run's records, claims and decisions all have keys that start with its id."""
    return key.partition("/")[0]


class _Eraser:
    """Goes through the records first, and learns from them which stored files must go."""

    def __init__(self, name: str, among: Among, spared_runs: set[str]) -> None:
        self._renamer = Renamer({name: ERASED})
        self._among = among
        self._spared_runs = spared_runs
        self._files_with_donor: set[str] = set()
        self._files_of_set: set[str] = set()  # the donor's wells may have been dropped from these as copies
        self.has_found_donor = False

    def rewrite_record(self, kind: str, key: str, body: bytes) -> bytes:
        if kind not in TYPE_BY_KIND or _run_of_key(key) in self._spared_runs:
            return body
        stored = msgspec.json.decode(body, type=TYPE_BY_KIND[kind])
        record = stored
        if isinstance(record, ListOfPeople):
            if _set_of(record) != self._among:
                return body
            record = self._without_donor(record)
        if isinstance(record, Validation) and self._names_donor(record):
            self.has_found_donor = True
        record = self._renamer.rewrite(record)
        return body if record == stored else msgspec.json.encode(record)

    def _is_donor(self, name: str) -> bool:
        return self._renamer.new_name(name) is not None

    def _names_donor(self, validation: Validation) -> bool:
        """Someone may stand in a validation alone: their run was withdrawn, or only an age sheet had them."""
        names = [row.donor for row in validation.assessment.held_out] + people_in_messages(validation)
        return any(self._is_donor(name) for name in names)

    def _without_donor(self, record: ListOfPeople) -> ListOfPeople:
        rest: ListOfPeople
        match record:
            case Plate():
                files = {record.source.sha256, record.plate_sheet}
                rest = replace(record, wells=tuple(well for well in record.wells if not self._is_donor(well.sample)))
            case DonorSheet():
                files = {record.source.sha256}
                rest = replace(record, donors=tuple(row for row in record.donors if not self._is_donor(row.name)))
            case ArrayExtract():
                files = {record.file.source.sha256}
                rest = replace(record, samples=tuple(row for row in record.samples if not self._is_donor(row.name)))
        self._files_of_set |= files
        if rest != record:
            self.has_found_donor = True
            self._files_with_donor |= files
        return rest

    def drop_file(self, kind: str, key: str, body: bytes) -> bytes | None:
        """None for a stored file that holds the donor."""
        if kind != FILE:
            return body
        if key in self._files_with_donor or (key in self._files_of_set and self._may_name_donor(body)):
            return None
        return body

    def _may_name_donor(self, data: bytes) -> bool:
        try:
            grids = read_grids(data, "")
        except Refusal:  # in an encoding that only its import profile knows
            return True
        cells = {cell for grid in grids for row in grid.rows for cell in row}
        return any(self._is_donor(cell) or self._renamer.rewrite_text(cell) != cell for cell in cells)


def _set_of(record: ListOfPeople) -> str:
    return "arrays" if isinstance(record, ArrayExtract) else record.use
