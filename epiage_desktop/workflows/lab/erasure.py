"""Taking donors' names out of records: for good when one withdraws, and from a report that is frozen."""

import re
from collections.abc import Mapping
from typing import Any, Literal

import msgspec

from epiage_desktop.domain.arrays.array import ArrayExtract
from epiage_desktop.domain.casework.case import Claim
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.wording import count
from epiage_desktop.domain.lab.user import Login
from epiage_desktop.domain.measurement.donor import DonorSheet
from epiage_desktop.domain.measurement.plate import Plate
from epiage_desktop.domain.measurement.run import ARRAYS, RunEntry
from epiage_desktop.domain.method.assessment import HeldOut, LeftOut
from epiage_desktop.domain.method.validation import Validation
from epiage_desktop.domain.quality.decision import Decision
from epiage_desktop.readers.files.containers import read_grids
from epiage_desktop.storage.history import Reason
from epiage_desktop.storage.workspace import FILE, Workspace
from epiage_desktop.workflows.lab.users import managed
from epiage_desktop.workflows.review.decisions import reason_given

ERASED = "Erased donor"
LABEL = re.compile(r"_[A-Za-z]\d\d?$")
Among = Literal["donors", "reference", "arrays"]
NAME_FIELDS = {"name", "sample", "donor"}
TEXT_FIELDS = {"what", "why", "about", "reason", "notes", "note", "file", "sheet", "run_name", "text"}
PEOPLE = {Plate.KIND: ("wells", "sample"), DonorSheet.KIND: ("donors", "name"), ArrayExtract.KIND: ("samples", "name")}
MENTIONS = (RunEntry.KIND, Decision.KIND, Validation.KIND, Reason.KIND)
KEPT_FIELDS = {"method", "assay", "settings", "limits"}  # they name no donor, and a method's hash rests on them


class Renamer:
    """Swaps names in decoded JSON: in the fields that hold a name, and wherever a text mentions one."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self.names = {folded(name): new for name, new in names.items()}
        longest_first = sorted(names, key=len, reverse=True)
        # In a sentence, a name such as "12" could be any number.
        plain = [re.escape(name) for name in longest_first if len(name) > 3 and not name.replace(".", "").isdigit()]
        known = rf"(?<=donor )(?:{'|'.join(map(re.escape, longest_first))})|(?<![^\W_])(?:{'|'.join(plain) or '(?!)'})"
        self.mention = re.compile(rf"(?<=“)[^”]*(?=”)|(?:{known})(?![^\W_]|-\w)", re.IGNORECASE)

    def new_name(self, name: str) -> str | None:
        """Also for a well's name with its label, such as Name_A1."""
        return self.names.get(folded(name)) or self.names.get(folded(LABEL.sub("", name)))

    def __call__(self, content: Any, field: str = "") -> Any:
        if isinstance(content, dict) and field not in KEPT_FIELDS:
            if "readings" in content and (new := self.new_name(content["sample"])):
                return content | {"name": new, "sample": new, "note": ""}
            is_file = "sha256" in content
            return {key: self(value, "file" if is_file and key == "name" else key) for key, value in content.items()}
        if isinstance(content, list | tuple) and content and not isinstance(content[0], float | int):
            return [self(each, field) for each in content]
        if isinstance(content, str) and field in NAME_FIELDS:
            return self.new_name(content) or content
        if isinstance(content, str) and field in TEXT_FIELDS:
            return self.mention.sub(lambda found: self.new_name(found[0]) or found[0], content)
        return content


def without_names(validation: Validation) -> Validation:
    """Donors become "Donor 1" and so on. Notes that list names with no measurements go."""
    assessment = validation.assessment
    controls = {use.sample for use in validation.quality.wells if use.is_control} if validation.quality else set()
    people: tuple[HeldOut | LeftOut, ...] = (*assessment.held_out, *assessment.left_out, *validation.reference_left_out)
    names = [name for name in dict.fromkeys(each.donor for each in people) if name not in controls]
    rename = Renamer({name: f"Donor {number}" for number, name in enumerate(names, 1)})
    content = rename(msgspec.to_builtins(validation))
    content["notes"] = [re.sub(r": “.*", ".", note) for note in content["notes"]]
    return msgspec.convert(content, Validation)


def erase_donor(workspace: Workspace, name: str, among: Among, reason: str, manager: Login | None = None) -> str:
    """Removes the person's wells and age, their name wherever it stands, and the imported files that hold it.

    Someone of the same name in another set is another person, and stays.
    """
    name, reason = name.strip(), reason_given(reason)
    with managed(workspace, manager, "Erased a donor's identity", reason):
        eraser = _Eraser(workspace, name, among)
        records = workspace.redact(eraser.record) if name else 0
        if not eraser.found:
            raise Refusal("No donor in that set has that name. Type it as it stands in the list of samples.")
        files = workspace.redact(eraser.file)
    return f"Erased from {count(records, 'record')}; {count(files, 'imported file')} removed. Backups still hold them."


class _Eraser:
    def __init__(self, workspace: Workspace, name: str, among: Among) -> None:
        self.among, self.rename = among, Renamer({name: ERASED})
        self.found = False
        self.theirs: set[str] = set()  # hashes of the files that they were read from
        self.alike: set[str] = set()  # of the set's other files, where their wells may have been dropped as copies
        # A case's records are evidence, and its sample may be another person of the same name.
        runs = workspace.all(RunEntry).values()
        self.casework = {run.id for run in runs if run.use == "casework" and run.assay != ARRAYS}
        self.casework |= {key.partition("/")[0] for key in workspace.all(Claim)}

    def record(self, kind: str, key: str, body: bytes) -> bytes:
        if kind not in (*PEOPLE, *MENTIONS) or key.partition("/")[0] in self.casework:
            return body
        content = before = msgspec.json.decode(body)
        if kind in PEOPLE:
            if content.get("use", "arrays") != self.among:
                return body
            people, field = PEOPLE[kind]
            others = [each for each in content[people] if not self.rename.new_name(each[field])]
            files = {content.get("file", content)["source"]["sha256"], content.get("plate_sheet", "")}
            self.alike |= files
            if len(others) < len(content[people]):
                self.found = True
                self.theirs |= files
                content = content | {people: others}
        content = self.rename(content)
        if kind == Validation.KIND and content != before:
            self.found = self.found or any(each["donor"] == ERASED for each in content["assessments"][0]["held_out"])
        return body if content == before else msgspec.json.encode(content)

    def file(self, kind: str, key: str, body: bytes) -> bytes | None:
        return None if kind == FILE and (key in self.theirs or (key in self.alike and self._names(body))) else body

    def _names(self, data: bytes) -> bool:
        try:
            cells = {cell for grid in read_grids(data, "") for row in grid.rows for cell in row}
        except Refusal:  # in an encoding that only its import profile knows, so it may
            return True
        return any(self.rename.new_name(cell) or self.rename(cell, "text") != cell for cell in cells)
