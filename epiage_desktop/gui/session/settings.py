"""This user's window, folders and recent workspaces. Nothing here bears on a result."""

from PySide6.QtCore import QSettings

from epiage_desktop.storage.folders import user_folder


def user_settings() -> QSettings:
    return QSettings(str(user_folder("config") / "window.ini"), QSettings.Format.IniFormat)
