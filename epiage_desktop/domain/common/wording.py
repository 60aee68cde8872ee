"""English phrases for what is shown and never stored: refusals, labels and the reports' own text."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from epiage_desktop.domain.common.messages import Part, first_few, listing, sentence


def counted(number: int, singular: str, plural: str = "") -> str:
    """Such as "1 well" or "1,200 wells"."""
    if number == 1:
        return f"1 {singular}"
    return f"{number:,} {plural or singular + 's'}"


def listed(names: Iterable[Part], most: int = 8) -> str:
    """Such as "A, B and C", or "A, B and 12 more"."""
    return sentence(listing(names, most))


def first_names(names: Sequence[str], most: int = 5) -> str:
    """Such as `"A", "B" and others`."""
    return sentence(first_few(names, most))


def date_and_time(iso: str) -> str:
    """Such as 2027-01-03 14:05 UTC+01:00."""
    if not iso:
        return ""
    when = datetime.fromisoformat(iso)
    zone = f"{when:%z}"
    return f"{when:%Y-%m-%d %H:%M} UTC{zone[:3]}:{zone[3:5]}"
