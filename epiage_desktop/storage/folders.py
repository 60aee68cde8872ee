"""Where the app keeps what belongs to no workspace."""

import os
from pathlib import Path
from typing import Literal

import platformdirs


def user_folder(kind: Literal["cache", "config", "log"]) -> Path:
    """The system's folder for this user, or one under EPIAGE_HOME where that is set. It may not exist yet."""
    if home := os.environ.get("EPIAGE_HOME"):
        return Path(home) / kind
    folders = platformdirs.PlatformDirs("EpiAge", appauthor=False)
    return {"cache": folders.user_cache_path, "config": folders.user_config_path, "log": folders.user_log_path}[kind]
