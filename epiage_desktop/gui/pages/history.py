"""Everything that was done, and whether it is as it was written."""

from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets.basic import button
from epiage_desktop.gui.widgets.page import Page
from epiage_desktop.gui.widgets.table import TableView
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.lab.history import history_table


class HistoryPage(Page):
    TITLE = "History"
    INTRO = "Every step is chained to the one before. Search for the head that a report prints, to find its step."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = TableView("History", filtered=True)
        verify = button(
            "&Verify", self._verify, primary=True, explain="Finds any row edited, removed or added from outside."
        )
        self.build([verify, None], self.table)

    def refresh(self) -> None:
        self.banner.say("")
        self.fetch(history_table, done=self.table.show_table)

    def _verify(self) -> None:
        self.session.jobs.run(self, "Verifying", Workspace.verify, self.workspace, done=self._verified)

    def _verified(self, differences: list[str]) -> None:
        self.banner.say(
            "\n".join(differences[:8]) or "Every record is as it was written.", "bad" if differences else "good"
        )
