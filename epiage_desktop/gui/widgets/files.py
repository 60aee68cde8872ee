"""Choosing and saving files, starting from the folder that was last used."""

import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from epiage_desktop.domain.common.wording import listed
from epiage_desktop.gui.session import Session, settings
from epiage_desktop.storage.files import write_files

TABLES = "Exports and tables (*.csv *.tsv *.txt *.html *.htm *.xlsx *.xls);;All files (*)"


def _last(use: str) -> str:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return str(settings().value(f"folders/{use}", documents))


def _file_name(text: str) -> str:
    return re.sub(r'[\\/:*?"<>|\x00-\x1f]', "-", text)[:100].strip(". ")


def open_paths(parent: QWidget, title: str, kinds: str = TABLES, *, many: bool = True) -> list[Path]:
    if many:
        names = QFileDialog.getOpenFileNames(parent, title, _last("open"), kinds)[0]
    else:
        names = [QFileDialog.getOpenFileName(parent, title, _last("open"), kinds)[0]]
    if paths := [Path(name) for name in names if name]:
        settings().setValue("folders/open", str(paths[0].parent))
    return paths


def open_path(parent: QWidget, title: str, kinds: str = TABLES) -> Path | None:
    return next(iter(open_paths(parent, title, kinds, many=False)), None)


def save_path(parent: QWidget, title: str, name: str, kinds: str) -> Path | None:
    """`name` may hold users' text. The dialog asks before it replaces a file."""
    dialog = QFileDialog(parent, title, _last("save"), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    stem, _, suffix = name.rpartition(".")
    dialog.selectFile(f"{_file_name(stem)}.{suffix}")
    dialog.setDefaultSuffix(suffix)
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(kind.rstrip(")").rpartition(".")[2]))
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        settings().setValue("folders/save", str(path.parent))
    return path


def folder_path(parent: QWidget, title: str) -> Path | None:
    if name := QFileDialog.getExistingDirectory(parent, title, _last("save")):
        settings().setValue("folders/save", name)
    return Path(name) if name else None


def new_folder(parent: QWidget, title: str, name: str) -> Path | None:
    """A folder that does not exist yet, inside the chosen one, so that no earlier export is overwritten."""
    if not (chosen := folder_path(parent, title)):
        return None
    names = (f"{_file_name(name)}{f' ({number})' * (number > 1)}" for number in count(1))
    return next(chosen / each for each in names if not (chosen / each).exists())


def save(parent: QWidget, session: Session, files: Mapping[Path, bytes]) -> None:
    message = f"Saved {listed(path.name for path in files)} in {next(iter(files)).parent}"
    session.jobs.write(parent, write_files, files, done=lambda _: session.say(message))


def save_as(parent: QWidget, session: Session, name: str, kinds: str, data: bytes) -> None:
    if path := save_path(parent, "Save", name, kinds):
        save(parent, session, {path: data})
