"""Everything that was done, and whether it is as it was written."""

from epiage_desktop.domain.common.messages import Text, sentence
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets.buttons import Button
from epiage_desktop.gui.widgets.layouts import STRETCH
from epiage_desktop.gui.widgets.page import Page
from epiage_desktop.gui.widgets.table import TableView
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.lab.history import history_table

MOST_DIFFERENCES = 8  # more would push the history off the page


class HistoryPage(Page):
    TITLE = "History"
    INTRO = "Every step is chained to the one before. Search for the head that a report prints, to find its step."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.steps = TableView("History", searchable=True)
        explanation = "Finds any row edited, removed or added from outside."
        self.lay_out([Button("&Verify", self._verify, primary=True, explain=explanation), STRETCH], self.steps)

    def refresh(self) -> None:
        self.banner.dismiss()
        self.fetch(history_table, done=self.steps.show_table)

    def _verify(self) -> None:
        self.run("Verifying", Workspace.verify, done=self._show_verdict)

    def _show_verdict(self, differences: list[Text]) -> None:
        if differences:
            self.banner.show_text("\n".join(map(sentence, differences[:MOST_DIFFERENCES])), "bad")
        else:
            self.banner.show_text("Every record is as it was written.", "good")
