"""Comparing tissues as labs type them."""

from epiage_desktop.domain.common.names import folded

ASSUMED = "blood"
BLOOD = {"whole blood", "peripheral blood", "venous blood", "peripheral whole blood"}


def tissue_of(stated: str) -> str:
    """One spelling for each tissue; blood where none is stated."""
    name = folded(stated.replace("_", " "))
    if not name or name in BLOOD:
        return ASSUMED
    return name
