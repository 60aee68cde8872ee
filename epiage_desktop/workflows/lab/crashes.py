"""The log of unexpected errors."""

import traceback
from contextlib import suppress
from pathlib import Path

from epiage_desktop import __version__
from epiage_desktop.storage.folders import user_folder
from epiage_desktop.storage.workspace import now


class Crash(Exception):
    """An unexpected error in another process, as `trace` describes it."""


def trace(error: BaseException) -> str:
    """Where it happened. The error's own text is left out, since it may quote a name or a measurement."""
    if isinstance(error, Crash):
        return str(error)
    lines = [type(error).__name__]
    for frame in traceback.extract_tb(error.__traceback__):
        folder_and_file = "/".join(Path(frame.filename).parts[-2:])  # the rest of the path may hold a user's name
        lines.append(f"  {folder_and_file}:{frame.lineno} in {frame.name}")
    return "\n".join(lines) + "\n"


def log_path() -> Path:
    return user_folder("log") / "errors.log"


def log(error: BaseException) -> None:
    with suppress(OSError):
        log_path().parent.mkdir(parents=True, exist_ok=True)
        with log_path().open("a", encoding="utf-8") as file:
            file.write(f"{now()} EpiAge {__version__}: {trace(error)}")
