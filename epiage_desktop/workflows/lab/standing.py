"""Where a lab stands on its way from donors to casework."""

from enum import Enum, auto
from typing import NamedTuple

from epiage_desktop.domain.casework.case import Case
from epiage_desktop.domain.common.wording import counted, listed
from epiage_desktop.domain.lab.lab import Lab
from epiage_desktop.domain.lab.user import User
from epiage_desktop.domain.measurement.run import RunEntry
from epiage_desktop.domain.method.approval import MethodEntry
from epiage_desktop.storage.workspace import Workspace

NO_REFERENCE = (
    "No reference set is loaded, and EpiAge ships none. The 1,413 people of Garali et al. 2020 are in that paper's "
    "open-access supplement (doi 10.1038/s41598-020-72567-6): download it, and import it as a reference set. "
    "With about 100 donors of your own you can do without one."
)
EXAMPLE_LAB = "SIMULATED example laboratory"
EXAMPLE_PASSPHRASE = "practice makes perfect"


class Stage(Enum):
    IMPORT_DONORS = auto()
    VALIDATE = auto()
    APPROVE = auto()
    RUN_CASES = auto()


class StageStanding(NamedTuple):
    done: bool
    description: str  # what was done, or else what is to do


class LabStanding(NamedTuple):
    stages: dict[Stage, StageStanding]
    next_stage: Stage
    has_reference: bool
    hint: str


def lab_standing(workspace: Workspace) -> LabStanding:
    uses = [run.use for run in workspace.all(RunEntry).values()]
    entries = list(workspace.all(MethodEntry).values())
    stages = {
        Stage.IMPORT_DONORS: _importing(uses.count("donors")),
        Stage.VALIDATE: _validating(len(entries)),
        Stage.APPROVE: _approving([entry.label for entry in entries if entry.state == "approved"]),
        Stage.RUN_CASES: _running_cases(workspace.count(Case)),
    }
    return LabStanding(stages, _next_stage(stages), has_reference="reference" in uses, hint=_hint(workspace))


def _importing(donor_files: int) -> StageStanding:
    if donor_files:
        return StageStanding(True, f"{counted(donor_files, 'donor file')} imported.")
    to_do = "Import the results and the ages of your known-age donors: 20 at the least, 100 for approval."
    return StageStanding(False, to_do)


def _validating(methods: int) -> StageStanding:
    if methods:
        return StageStanding(True, f"{counted(methods, 'method')} saved.")
    return StageStanding(False, "Search the CpG combinations, and measure the error to expect on new people.")


def _approving(approved_labels: list[str]) -> StageStanding:
    if approved_labels:
        return StageStanding(True, f"{listed(approved_labels, most=3)} approved for casework.")
    return StageStanding(False, "A manager approves a validated method. Until then, every result says DRAFT.")


def _running_cases(cases: int) -> StageStanding:
    if cases:
        return StageStanding(True, f"{counted(cases, 'case')}. Drop an export on the window to start another.")
    return StageStanding(False, "Drop a PyroMark export on the window to start a case.")


def _next_stage(stages: dict[Stage, StageStanding]) -> Stage:
    """The one after the furthest that is done: a lab that imported its method needs no donors."""
    if stages[Stage.APPROVE].done:
        return Stage.RUN_CASES
    if stages[Stage.VALIDATE].done:
        return Stage.APPROVE
    if stages[Stage.IMPORT_DONORS].done:
        return Stage.VALIDATE
    return Stage.IMPORT_DONORS


def _hint(workspace: Workspace) -> str:
    hints = []
    if not workspace.path:
        hints.append("This workspace is not in a file yet. File > Save workspace keeps it.")
    lab = workspace.get(Lab) or Lab()
    if workspace.practice and lab.name == EXAMPLE_LAB:
        names = listed(user.name for user in workspace.all(User).values())
        hints.append(f"To sign in this example, {names} all have the passphrase “{EXAMPLE_PASSPHRASE}”.")
    return " ".join(hints)
