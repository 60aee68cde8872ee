"""Dialogs. None of them stops the window's event loop."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLayout, QMessageBox, QWidget

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.gui.jobs import Done
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets.basic import Banner, Field, button, column, label, tip

W = TypeVar("W", bound=QWidget)


class Fields(QFormLayout):
    def __init__(self) -> None:
        super().__init__()
        self.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def add(self, widget: W, explain: str = "") -> W:
        """A row labelled with the widget's accessible name."""
        name = label(widget.accessibleName(), wrap=False)
        name.setBuddy(widget)
        self.addRow(name, widget)
        widget.setToolTip(tip(explain))
        return widget

    def field(self, name: str, value: str | float | None = "", hint: str = "", *, secret: bool = False) -> Field:
        return self.add(Field(name, value, hint, secret=secret))


class Form(QDialog):
    """Stays open, with all that was typed, until its `submit` has gone through."""

    def __init__(self, parent: QWidget, session: Session, title: str, intro: str = "", confirm: str = "Save") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(540)
        self.session, self.fields, self.banner = session, Fields(), Banner()
        self._submit: Callable[[], object] = self.accept
        self.confirm = button(confirm, self._confirmed, primary=True)
        self.buttons = QDialogButtonBox()
        self.buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole).setAutoDefault(False)
        self.buttons.addButton(self.confirm, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.rejected.connect(self.reject)
        self.body = column(*([label(intro)] if intro else []), self.fields)
        layout = column(self.body, self.banner, self.buttons, grow=self.body)
        layout.setContentsMargins(14, 14, 14, 14)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetDefaultConstraint)
        self.setLayout(layout)
        self.confirm.setDefault(True)  # only now that it is in the dialog, or Enter would cancel

    def ask(self, submit: Callable[[], object], size: tuple[int, int] | None = None) -> None:
        """Opens the form. `submit` ends in `write` or `accept`, or raises a Refusal, which the form shows."""
        self._submit = submit
        if size:  # before it opens, so that it is placed on the screen whole
            self.resize(QSize(*size).boundedTo(self.screen().availableSize() - QSize(20, 60)))
        self.open()
        fields = (each for each in self.findChildren(Field) if each.isVisible() and each.isEnabled())
        if first := next(fields, None):
            first.setFocus()
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def write(self, work: Callable[..., Any], *arguments: object, done: Done | None = None) -> None:
        """Calls `work(workspace, *arguments)`, and closes if that goes well."""

        def written(result: object) -> None:
            self.accept()
            if done:
                done(result)

        self.buttons.setEnabled(False)
        self.session.jobs.wrote.connect(self._enable, Qt.ConnectionType.SingleShotConnection)
        self.session.jobs.write(self, work, self.session.workspace, *arguments, done=written, failed=self.refuse)

    def refuse(self, refusal: Refusal) -> None:
        self.banner.refuse(refusal)
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _enable(self) -> None:
        self.buttons.setEnabled(True)

    def _confirmed(self) -> None:
        self.confirm.setFocus()  # takes in a cell that is still being typed
        try:
            self._submit()
        except Refusal as refusal:
            self.refuse(refusal)


def tell(parent: QWidget, title: str, text: str, *, warning: bool = False) -> QMessageBox:
    icon = QMessageBox.Icon.Warning if warning else QMessageBox.Icon.Information
    box = QMessageBox(icon, title, "", QMessageBox.StandardButton.Ok, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
    return box
