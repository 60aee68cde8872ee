"""The lab's details and limits, and the heading that they give every report."""

import os

from epiage_desktop.domain.finding import SIMULATED
from epiage_desktop.domain.lab import Lab
from epiage_desktop.domain.limits import Limits
from epiage_desktop.reports.document import Heading
from epiage_desktop.storage.workspace import Workspace, now


def lab_of(workspace: Workspace) -> Lab:
    return workspace.get(Lab) or Lab()


def limits_of(workspace: Workspace) -> Limits:
    return workspace.get(Limits) or Limits()


def report_heading(workspace: Workspace, prefix: str, *stamps: str) -> Heading:
    """A heading with a new id, such as VAL-20270102-1A2B3C4D. Empty stamps are dropped."""
    lab, issued = lab_of(workspace), now()
    marks = (SIMULATED if workspace.practice else "", *stamps)
    return Heading(
        id=f"{prefix}-{issued[:10].replace('-', '')}-{os.urandom(4).hex().upper()}",
        issued=issued,
        lab=lab,
        logo=workspace.file(lab.logo),
        stamps=tuple(dict.fromkeys(filter(None, marks))),
        history_head=workspace.head() if workspace.path else "",
    )
