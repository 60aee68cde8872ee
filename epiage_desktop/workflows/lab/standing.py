"""Where a lab stands on its way from donors to casework."""

from typing import NamedTuple

from epiage_desktop.domain.casework.case import Case
from epiage_desktop.domain.common.wording import counted, listed
from epiage_desktop.domain.lab.lab import Lab
from epiage_desktop.domain.lab.user import User
from epiage_desktop.domain.measurement.run import RunEntry
from epiage_desktop.domain.method.approval import MethodEntry
from epiage_desktop.storage.workspace import Workspace

STEPS = (  # each with its page and its button
    ("Import donors", "Import", "Import"),
    ("Validate", "Validate", "Validate"),
    ("Approve", "Methods", "Approve"),
    ("Run cases", "Cases", "Cases"),
)
NO_REFERENCE = (
    "No reference set is loaded, and EpiAge ships none. The 1,413 people of Garali et al. 2020 are in that paper's "
    "open-access supplement (doi 10.1038/s41598-020-72567-6): download it, and import it as a reference set. "
    "With about 100 donors of your own you can do without one."
)
EXAMPLE_LAB = "SIMULATED example laboratory"
EXAMPLE_PASSPHRASE = "practice makes perfect"


class Standing(NamedTuple):
    steps: list[tuple[bool, str]]  # whether each is done, and how it stands
    next: int
    has_reference: bool
    hint: str


def standing(workspace: Workspace) -> Standing:
    uses = [run.use for run in workspace.all(RunEntry).values()]
    entries = list(workspace.all(MethodEntry).values())
    approved = [entry.label for entry in entries if entry.state == "approved"]
    facts = (
        (uses.count("donors"), f"{counted(uses.count('donors'), 'donor file')} imported."),
        (len(entries), f"{counted(len(entries), 'method')} saved."),
        (len(approved), f"{listed(approved, 3)} approved for casework."),
        (cases := workspace.count(Case), f"{counted(cases, 'case')}. Drop an export on the window to start another."),
    )
    wanted = (
        "Import the results and the ages of your known-age donors: 20 at the least, 100 for approval.",
        "Search the CpG combinations, and measure the error to expect on new people.",
        "A manager approves a validated method. Until then, every result says DRAFT.",
        "Drop a PyroMark export on the window to start a case.",
    )
    steps = [(bool(number), text if number else todo) for (number, text), todo in zip(facts, wanted, strict=True)]
    reached = max((at + 1 for at, (done, _) in enumerate(steps[:3]) if done), default=0)
    hint = "" if workspace.path else "This workspace is not in a file yet. File > Save workspace keeps it."
    if workspace.practice and (workspace.get(Lab) or Lab()).name == EXAMPLE_LAB:
        names = listed(user.name for user in workspace.all(User).values())
        hint += f" To sign in this example, {names} all have the passphrase “{EXAMPLE_PASSPHRASE}”."
    return Standing(steps, reached, "reference" in uses, hint.strip())
