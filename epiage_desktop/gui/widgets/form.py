"""A dialog with fields. It never stops the window's event loop."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLayout, QWidget

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.gui.session.jobs import Done
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets.buttons import Button
from epiage_desktop.gui.widgets.inputs import Field
from epiage_desktop.gui.widgets.layouts import column, set_margin
from epiage_desktop.gui.widgets.text import Banner, Label

W = TypeVar("W", bound=QWidget)

ROOM_FOR_FRAME = QSize(20, 60)  # the title bar and the borders, which a dialog's size leaves out


class Fields(QFormLayout):
    def __init__(self) -> None:
        super().__init__()
        self.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def add(self, widget: W) -> W:
        """A row labelled with the widget's accessible name."""
        label = Label(widget.accessibleName(), wrap=False)
        label.setBuddy(widget)
        self.addRow(label, widget)
        return widget

    def add_field(self, name: str, value: str | float | None = "", hint: str = "", *, secret: bool = False) -> Field:
        return self.add(Field(name, value, hint, secret=secret))


class Form(QDialog):
    """Stays open, with all that was typed, until what it submits has gone through."""

    SIZE: ClassVar[QSize | None] = None  # by default, as small as its fields allow

    def __init__(self, parent: QWidget, session: Session, title: str, intro: str = "", confirm: str = "Save") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(540)
        self.session = session
        self.fields = Fields()
        self.banner = Banner()
        self._submit: Callable[[], object] = self.submit
        self.confirm = Button(confirm, self._confirm, primary=True)
        self._buttons = QDialogButtonBox()
        cancel = self._buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        cancel.setAutoDefault(False)
        self._buttons.addButton(self.confirm, QDialogButtonBox.ButtonRole.AcceptRole)
        self._buttons.rejected.connect(self.reject)
        self.body = column(Label(intro), self.fields) if intro else column(self.fields)
        layout = column(self.body, self.banner, self._buttons, grow=self.body)
        set_margin(layout, 14)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetDefaultConstraint)
        self.setLayout(layout)
        self.confirm.setDefault(True)  # only now that it is in the dialog, or Enter would cancel

    def submit(self) -> None:
        """What confirming does. It ends in `write` or `accept`, or raises a Refusal, which the form shows."""
        self.accept()

    def ask(self, submit: Callable[[], object] | None = None) -> None:
        """Opens the form. One that is too small for a class of its own passes its `submit` here."""
        if submit:
            self._submit = submit
        if self.SIZE:  # before it opens, so that it is placed on the screen whole
            self.resize(self.SIZE.boundedTo(self.screen().availableSize() - ROOM_FOR_FRAME))
        self.open()
        self._focus_first_field()
        self._grow_to_fit()

    def write(self, work: Callable[..., Any], *arguments: object, done: Done | None = None) -> None:
        """Calls `work(workspace, *arguments)`, and closes if that goes well."""

        def close(result: object) -> None:
            self.accept()
            if done:
                done(result)

        jobs = self.session.jobs
        self._buttons.setEnabled(False)
        jobs.wrote.connect(self._enable_buttons, Qt.ConnectionType.SingleShotConnection)
        jobs.write(self, work, self.session.workspace, *arguments, done=close, refused=self.show_refusal)

    def show_refusal(self, refusal: Refusal) -> None:
        self.banner.show_refusal(refusal)
        self._grow_to_fit()

    def _focus_first_field(self) -> None:
        for field in self.findChildren(Field):
            if field.isVisible() and field.isEnabled():
                field.setFocus()
                return

    def _grow_to_fit(self) -> None:
        """Qt does not make room for text that wraps."""
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _enable_buttons(self) -> None:
        self._buttons.setEnabled(True)

    def _confirm(self) -> None:
        self.confirm.setFocus()  # takes in a cell that is still being typed
        try:
            self._submit()
        except Refusal as refusal:
            self.show_refusal(refusal)
