"""What every report of a lab shares: its heading, and its place in the workspace once it is frozen."""

import os

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.reports.layout.document import Heading
from epiage_desktop.reports.layout.render import Rendered
from epiage_desktop.storage.workspace import Workspace, now
from epiage_desktop.workflows.lab.settings import lab_of


def report_heading(workspace: Workspace, prefix: str, *stamps: str) -> Heading:
    """A heading with a new id, such as VAL-20270102-1A2B3C4D. Empty stamps are dropped."""
    lab = lab_of(workspace)
    issued = now()
    day = issued[:10].replace("-", "")
    if workspace.practice:
        stamps = (SIMULATED, *stamps)
    return Heading(
        id=f"{prefix}-{day}-{os.urandom(4).hex().upper()}",
        issued=issued,
        lab=lab,
        logo=workspace.file(lab.logo),
        stamps=tuple(dict.fromkeys(stamp for stamp in stamps if stamp)),
        history_head=workspace.head() if workspace.path else "",
    )


def stored_report(workspace: Workspace, pdf_hash: str, xlsx_hash: str) -> Rendered:
    pdf = workspace.file(pdf_hash)
    xlsx = workspace.file(xlsx_hash)
    if pdf is None or xlsx is None:
        raise Refusal("The report is missing from the workspace. Verify the workspace.")
    return Rendered(pdf, xlsx)
