"""How each platform's files come into the workspace."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from epiage_desktop.domain.measurement.platform import ARRAY, PYROSEQUENCING, Platform
from epiage_desktop.domain.method.method import Method
from epiage_desktop.gui.arrays.importing import ARRAY_KINDS, import_arrays
from epiage_desktop.gui.importing.dialog import ONLY_CASEWORK, ImportDialog, Imported
from epiage_desktop.gui.session.places import PageId
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.importing.assays import assay_for
from epiage_desktop.workflows.methods.methods import approved_methods

TakeRunIds = Callable[[list[str]], object]


class Importer(NamedTuple):
    file_kinds: str  # for the file dialog
    import_casework: Callable[[QWidget, Session, Method, Sequence[Path], TakeRunIds], None]
    # Where a dropped file goes, if the page on show does not take it:
    page_before_approval: PageId
    page_after_approval: PageId


def _import_plates(parent: QWidget, session: Session, method: Method, paths: Sequence[Path], done: TakeRunIds) -> None:
    def pass_on(imported: Imported) -> None:
        if imported.run_ids:
            done(imported.run_ids)

    assay = assay_for(session.workspace, method.assay)
    ImportDialog(parent, session, paths, ONLY_CASEWORK, [assay], pass_on).start("casework", assay)


def _import_arrays(parent: QWidget, session: Session, method: Method, paths: Sequence[Path], done: TakeRunIds) -> None:
    import_arrays(parent, session, paths, done)


IMPORTERS: dict[Platform, Importer] = {
    PYROSEQUENCING: Importer(
        file_kinds=files.TABLE_KINDS,
        import_casework=_import_plates,
        page_before_approval=PageId.IMPORT,
        page_after_approval=PageId.CASES,
    ),
    ARRAY: Importer(
        file_kinds=ARRAY_KINDS,
        import_casework=_import_arrays,
        page_before_approval=PageId.ARRAYS,
        page_after_approval=PageId.ARRAYS,
    ),
}


def import_casework(parent: QWidget, session: Session, method: Method, paths: Sequence[Path], done: TakeRunIds) -> None:
    IMPORTERS[method.platform].import_casework(parent, session, method, paths, done)


def choose_and_import_casework(parent: QWidget, session: Session, method: Method, done: TakeRunIds) -> None:
    if paths := files.open_paths(parent, "Choose the results", IMPORTERS[method.platform].file_kinds):
        import_casework(parent, session, method, paths, done)


def page_for_platform(workspace: Workspace, platform: Platform) -> PageId:
    """Once a lab has an approved method, a dropped file is more likely casework than donors."""
    importer = IMPORTERS[platform]
    return importer.page_after_approval if approved_methods(workspace) else importer.page_before_approval
