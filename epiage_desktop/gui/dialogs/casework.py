"""Importing casework for a method, whichever kind of measurement it takes."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from epiage_desktop.domain.method.method import Method
from epiage_desktop.gui.dialogs import arrays
from epiage_desktop.gui.dialogs.imports import ImportDialog
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.methods.methods import methods


def method_options(workspace: Workspace) -> list[tuple[str, str]]:
    """Approved ones first, and the newest first among them."""
    entries = sorted(methods(workspace), key=lambda entry: entry.state == "approved")[::-1]
    return [(entry.label, entry.id) for entry in entries if entry.state != "retired"]


def import_casework(
    parent: QWidget, session: Session, method: Method, paths: Sequence[Path], done: Callable[[list[str]], object]
) -> None:
    """With no paths, it asks for them. `done` gets the ids of the runs."""
    paths = paths or files.open_paths(parent, "Choose the results", arrays.KINDS if method.clock else files.TABLES)
    if method.clock:
        arrays.import_arrays(parent, session, paths, done)
    elif paths:
        ImportDialog(parent, session, paths, "casework", lambda ids, *_: ids and done(ids), method.assay)
