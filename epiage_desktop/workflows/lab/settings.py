"""The lab's details and limits."""

from msgspec.structs import replace

from epiage_desktop.domain.casework.statement import check_sentence
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import message
from epiage_desktop.domain.lab.lab import Lab
from epiage_desktop.domain.lab.user import Login
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.lab.users import managed

MOST_REVIEWS = 5


def lab_of(workspace: Workspace) -> Lab:
    return workspace.get(Lab) or Lab()


def limits_of(workspace: Workspace) -> Limits:
    return workspace.get(Limits) or Limits()


def save_lab(workspace: Workspace, lab: Lab, logo: bytes | None = None, manager: Login | None = None) -> None:
    check_sentence(lab.sentence)
    if not 1 <= lab.reviews <= MOST_REVIEWS:
        raise Refusal(f"A report needs 1 to {MOST_REVIEWS} reviews.")
    with managed(workspace, manager, message("lab.details-saved")):
        if logo:
            lab = replace(lab, logo=workspace.put_file(logo))
        workspace.put("", lab)


def save_limits(workspace: Workspace, limits: Limits, manager: Login | None = None) -> None:
    if limits.unmethylated_max >= limits.methylated_min:
        raise Refusal("The limit of the 0% control must lie below that of the 100% control.")
    for control in limits.controls:
        if control.kind in ("intermediate", "known-age") and control.expected is None:
            raise Refusal(f"The control “{control.name}” needs its expected value.")
    with managed(workspace, manager, message("lab.limits-saved")):
        workspace.put("", limits)
