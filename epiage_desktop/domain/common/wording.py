"""Phrases that the window, the reports and the command line share."""

from collections.abc import Iterable
from datetime import datetime


def count(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or f'{one}s'}"


def listed(names: Iterable[str], most: int = 8) -> str:
    """Such as "A, B and C", or "A, B and 12 more"."""
    parts = list(dict.fromkeys(names))
    if len(parts) > most:
        parts[most - 1 :] = [f"{len(parts) - most + 1:,} more"]
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def moment(iso: str) -> str:
    """Such as 2027-01-03 14:05 UTC+01:00."""
    if not iso:
        return ""
    when = datetime.fromisoformat(iso)
    zone = f"{when:%z}"
    return f"{when:%Y-%m-%d %H:%M} UTC{zone[:3]}:{zone[3:5]}"
