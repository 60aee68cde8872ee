"""What every page of the main window has."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.measurement.platform import Platform
from epiage_desktop.gui.session.jobs import Done
from epiage_desktop.gui.session.places import Target
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets.layouts import Content, Part, column, panel, row
from epiage_desktop.gui.widgets.text import Banner, Label, refusal_text
from epiage_desktop.storage.workspace import Workspace


class Page(QWidget):
    """A page lives as long as its workspace is open, and is refreshed when it is on show after a change."""

    TITLE: ClassVar[str]
    INTRO: ClassVar[str]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.banner = Banner()
        self._empty_text = Label(look="quiet")
        self._empty_text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._empty_text.setContentsMargins(140, 0, 140, 60)
        self._body_or_empty = QStackedLayout()
        self._head_on_show = ""  # of the workspace's history
        session.workspace_changed.connect(self._refresh_if_stale)

    @property
    def workspace(self) -> Workspace:
        return self.session.workspace

    def lay_out(self, tools: Sequence[Part], body: Content) -> None:
        self._body = panel(body)
        self._body_or_empty.addWidget(self._body)
        self._body_or_empty.addWidget(self._empty_text)
        intro = Label(self.INTRO, "quiet")
        heading = row(Label(self.TITLE, "title", wrap=False), intro, grow=intro)
        heading.setSpacing(16)
        layout = column(heading, row(*tools), self.banner, self._body_or_empty, grow=self._body_or_empty)
        layout.setContentsMargins(16, 10, 16, 8)
        self.setLayout(layout)

    def show_empty(self, text: str) -> None:
        """Says what goes here, in place of the body."""
        self._empty_text.setText(text)
        self._body_or_empty.setCurrentWidget(self._empty_text)

    def show_body(self) -> None:
        self._empty_text.clear()
        self._body_or_empty.setCurrentWidget(self._body)

    def fetch(self, work: Callable[..., Any], *arguments: object, done: Done) -> None:
        """Gets `work(workspace, *arguments)` from a child process. A refusal shows in the page."""
        self.session.jobs.fetch(self, work, self.workspace, *arguments, done=done, refused=self.show_refusal)

    def run(self, doing: str, work: Callable[..., Any], *arguments: object, done: Done) -> None:
        """Runs `work(workspace, *arguments)` in a child process, with progress and Cancel."""
        self.session.jobs.run(self, doing, work, self.workspace, *arguments, done=done)

    def write(self, work: Callable[..., Any], *arguments: object, done: Done) -> None:
        """Changes the workspace by `work(workspace, *arguments)`."""
        self.session.jobs.write(self, work, self.workspace, *arguments, done=done)

    def show_refusal(self, refusal: Refusal) -> None:
        self.show_empty(refusal_text(refusal))

    def refresh(self) -> None:
        """Shows the workspace as it now is."""

    def reveal(self, target: Target) -> None:
        """Brings into view what another page or a menu pointed to."""

    def receive_files(self, paths: list[Path], platform: Platform) -> bool:
        """Takes files dropped on the window. False leaves them to the main window."""
        return False

    def _refresh_if_stale(self) -> None:
        if not self.isVisible():
            return
        head = self.workspace.head()
        if head != self._head_on_show:
            self._head_on_show = head
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh_if_stale()
