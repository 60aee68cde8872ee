"""The items that a case can take from stored runs. No well serves two cases."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from epiage_desktop.domain.casework.case import Claim, Item
from epiage_desktop.domain.measurement.run import RunEntry
from epiage_desktop.domain.quality.decision import WellId
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.importing.runs import stored_run
from epiage_desktop.workflows.platforms.choice import steps_for


def free_items(workspace: Workspace, run_ids: Sequence[str]) -> list[Item]:
    """The samples of these runs that no case has yet, each as its file describes it."""
    items = []
    for run_id in run_ids:
        platform = stored_run(workspace, RunEntry, run_id).platform
        claimed = cases_by_well(workspace, run_id)
        items += [item for item in steps_for(platform).items(workspace, run_id) if item.wells[0] not in claimed]
    return merge_items(items)


def merge_items(items: Iterable[Item]) -> list[Item]:
    """One item for each name, with the details of the first and the wells of all."""
    by_name: dict[str, Item] = {}
    for item in items:
        first = by_name.get(item.sample, item)
        by_name[item.sample] = replace(first, wells=tuple(dict.fromkeys(first.wells + item.wells)))
    return list(by_name.values())


def cases_by_well(workspace: Workspace, run_id: str) -> dict[WellId, str]:
    """The id of the case of each well that has one."""
    claims = workspace.all(Claim, f"{run_id}/").values()
    return {WellId(run_id, well): claim.case for claim in claims for well in claim.wells}
