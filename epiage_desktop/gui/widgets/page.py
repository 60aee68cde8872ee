"""What every page of the main window has."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QStackedLayout, QWidget

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.gui.jobs import Done
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets.basic import Banner, Part, column, label, panel, row, sentence
from epiage_desktop.storage.workspace import Workspace


class Page(QWidget):
    """A page lives as long as its workspace is open, and is refreshed when it is on show after a change."""

    TITLE: ClassVar[str]
    INTRO: ClassVar[str]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.banner = session, Banner()
        self._empty = label(look="quiet")
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._empty.setContentsMargins(140, 0, 140, 60)
        self._stack = QStackedLayout()
        self._head = ""
        session.changed.connect(self._catch_up)

    @property
    def workspace(self) -> Workspace:
        return self.session.workspace

    def build(self, tools: Sequence[Part], body: QWidget | QLayout) -> None:
        self._stack.addWidget(panel(body))
        self._stack.addWidget(self._empty)
        heading = row(label(self.TITLE, "title", wrap=False), intro := label(self.INTRO, "quiet"), grow=intro)
        heading.setSpacing(16)
        layout = column(heading, row(*tools), self.banner, self._stack, grow=self._stack)
        layout.setContentsMargins(16, 10, 16, 8)
        self.setLayout(layout)

    def show_empty(self, text: str) -> None:
        """Says what goes here in place of the body. With no text, shows the body."""
        self._empty.setText(text)
        self._stack.setCurrentIndex(bool(text))

    def fetch(self, work: Callable[..., Any], *arguments: object, done: Done) -> None:
        """Gets `work(workspace, *arguments)` from a child process. A refusal shows in the page."""
        self.session.jobs.fetch(self, work, self.workspace, *arguments, done=done, failed=self.refused)

    def refused(self, refusal: Refusal) -> None:
        self.show_empty(sentence(refusal))

    def refresh(self) -> None:
        """Shows the workspace as it now is."""

    def reveal(self, what: str) -> None:
        """Brings into view what another page pointed to."""

    def dropped(self, paths: list[Path]) -> bool:
        """Takes files dropped on the window, or leaves them to the main window."""
        return False

    def _catch_up(self) -> None:
        if self.isVisible() and (head := self.workspace.head()) != self._head:
            self._head = head
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()
