"""Choosing and saving files, starting from the folder that was last used."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from epiage_desktop.domain.common.wording import listed
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.session.settings import user_settings
from epiage_desktop.storage.files import write_files

TABLE_KINDS = "Exports and tables (*.csv *.tsv *.txt *.html *.htm *.xlsx *.xls);;All files (*)"
FORBIDDEN_ON_WINDOWS = r'[\\/:*?"<>|\x00-\x1f]'
LONGEST_NAME = 100  # characters, which leaves room for the folders in a Windows path

Purpose = Literal["open", "save"]


def _last_folder(purpose: Purpose) -> str:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return str(user_settings().value(f"folders/{purpose}", documents))


def _remember_folder(purpose: Purpose, folder: Path) -> None:
    user_settings().setValue(f"folders/{purpose}", str(folder))


def _safe_name(text: str) -> str:
    return re.sub(FORBIDDEN_ON_WINDOWS, "-", text)[:LONGEST_NAME].strip(". ")


def _suffix_of(kind: str) -> str:
    """Such as "svg" for "SVG drawing (*.svg)"."""
    return kind.rstrip(")").rpartition(".")[2]


def open_paths(parent: QWidget, title: str, kinds: str = TABLE_KINDS) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, title, _last_folder("open"), kinds)
    paths = [Path(name) for name in names]
    if paths:
        _remember_folder("open", paths[0].parent)
    return paths


def open_path(parent: QWidget, title: str, kinds: str = TABLE_KINDS) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, _last_folder("open"), kinds)
    if not name:
        return None
    _remember_folder("open", Path(name).parent)
    return Path(name)


def save_path(parent: QWidget, title: str, name: str, kinds: str) -> Path | None:
    """`name` may hold users' text. The dialog asks before it replaces a file."""
    dialog = QFileDialog(parent, title, _last_folder("save"), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    stem, _, suffix = name.rpartition(".")
    dialog.selectFile(f"{_safe_name(stem)}.{suffix}")
    dialog.setDefaultSuffix(suffix)
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(_suffix_of(kind)))
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        _remember_folder("save", path.parent)
    return path


def folder_path(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, _last_folder("save"))
    if not name:
        return None
    _remember_folder("save", Path(name))
    return Path(name)


def new_folder_path(parent: QWidget, title: str, name: str) -> Path | None:
    """A folder that does not exist yet, inside the chosen one, so that no earlier export is overwritten."""
    chosen = folder_path(parent, title)
    if not chosen:
        return None
    folder = chosen / _safe_name(name)
    number = 1
    while folder.exists():
        number += 1
        folder = chosen / f"{_safe_name(name)} ({number})"
    return folder


def save_files(parent: QWidget, session: Session, contents: Mapping[Path, bytes]) -> None:
    paths = list(contents)
    status = f"Saved {listed(path.name for path in paths)} in {paths[0].parent}"
    session.jobs.write(parent, write_files, contents, done=lambda _: session.show_status(status))


def ask_where_and_save(parent: QWidget, session: Session, name: str, kinds: str, data: bytes) -> None:
    if path := save_path(parent, "Save", name, kinds):
        save_files(parent, session, {path: data})
