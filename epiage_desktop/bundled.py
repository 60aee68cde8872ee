"""Finds the files that ship with the app."""

from pathlib import Path


def bundled(*parts: str) -> Path:
    """A path under `models`, `resources` or `docs`, in a wheel, a frozen build or a checkout."""
    package = Path(__file__).parent
    packed = package / "_bundled"
    return (packed if packed.is_dir() else package.parent).joinpath(*parts)
