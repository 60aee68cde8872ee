"""What a case's details must be before they are stored."""

from datetime import date

from epiage_desktop.domain.casework.case import Details, Item
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.measurement.run import RunEntry
from epiage_desktop.domain.method.method import LEVELS, Method
from epiage_desktop.storage.workspace import Workspace, now
from epiage_desktop.workflows.casework.estimates import is_run_for
from epiage_desktop.workflows.methods.methods import method_of
from epiage_desktop.workflows.platforms.choice import steps_for


def check_details(workspace: Workspace, details: Details) -> None:
    if not details.reference.strip():
        raise Refusal("A case needs its reference.")
    if not details.items:
        raise Refusal("Tick at least one sample as an item of this case.")
    if details.level not in LEVELS:
        raise Refusal("Intervals are validated at 80, 90 and 95%.")
    method = method_of(workspace, details.method)
    for item in details.items:
        if not item.tissue.strip():
            raise Refusal(f"State the tissue of “{item.sample}”. In a case it is never assumed.")
        _check_dates(item)
        if len(item.wells) > 1 and not method.platform.has_replicates:
            kind = method.platform.name
            raise Refusal(f"“{item.sample}” names two {kind}s, which may be two people. An item is one {kind}.")
        for run_id in dict.fromkeys(well.plate for well in item.wells):
            _check_run(item, workspace.get(RunEntry, run_id), method)


def _check_dates(item: Item) -> None:
    for day in (item.collected, item.received):
        if day and not _is_past_date(day):
            raise Refusal(f"“{day}” is not a past date written as year-month-day, such as 2026-11-30.")
    if item.received and item.collected > item.received:
        raise Refusal(f"“{item.sample}” cannot have been received before it was collected.")


def _is_past_date(day: str) -> bool:
    """Today counts. Dates written as year-month-day compare as text."""
    try:
        is_well_written = date.fromisoformat(day).isoformat() == day
    except ValueError:
        return False
    return is_well_written and day <= now()


def _check_run(item: Item, run: RunEntry | None, method: Method) -> None:
    if run is None or not is_run_for(method, run):
        run_assay = steps_for(method.platform).run_assay(method)
        raise Refusal(f"The method needs casework runs of the assay {run_assay}.")
    latest_day = max(item.collected, item.received)
    if run.run_date and latest_day > run.run_date:
        raise Refusal(f"“{item.sample}” is dated {latest_day}, but its run was made earlier, on {run.run_date}.")
