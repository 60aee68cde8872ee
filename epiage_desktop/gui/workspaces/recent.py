"""The workspaces that this user opened last."""

from pathlib import Path

from epiage_desktop.gui.session.settings import user_settings

MOST_RECENT = 8


def recent_workspaces() -> list[Path]:
    """Newest first."""
    return [Path(name) for name in str(user_settings().value("recent", "")).splitlines()]


def remember_workspace(path: Path) -> None:
    others = [other for other in recent_workspaces() if other != path]
    paths = [path, *others][:MOST_RECENT]
    user_settings().setValue("recent", "\n".join(map(str, paths)))
