"""Decisions on wells that the analyst picked."""

from collections.abc import Sequence

from epiage_desktop.domain.common.messages import Message, Text, message
from epiage_desktop.domain.quality.control import Control, ControlKind
from epiage_desktop.domain.quality.quality_record import WellUse
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.review.decisions import about, decide


def exclude_wells(workspace: Workspace, uses: Sequence[WellUse], sites: Sequence[str], reason: str) -> None:
    """With no sites, the whole wells."""
    decide(workspace, "exclude", [use.id for use in uses], about(uses, sites), reason, sites=sites)


def state_well_contents(workspace: Workspace, uses: Sequence[WellUse], control: Control | None, reason: str) -> None:
    """With no control, the wells hold a person's sample."""
    statement = _wells_hold(about(uses), control.kind if control else None)
    decide(workspace, "role", [use.id for use in uses], statement, reason, control=control)


def _wells_hold(wells: Text, kind: ControlKind | None) -> Message:
    statements: dict[ControlKind | None, Message] = {
        None: message("holds.sample", wells=wells),
        "no-template": message("holds.no-template", wells=wells),
        "unmethylated": message("holds.unmethylated", wells=wells),
        "methylated": message("holds.methylated", wells=wells),
        "intermediate": message("holds.intermediate", wells=wells),
        "known-age": message("holds.known-age", wells=wells),
        "positive": message("holds.positive", wells=wells),
    }
    return statements[kind]
