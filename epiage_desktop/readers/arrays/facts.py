"""What a file says of its samples besides their betas: GEO's characteristics, ages and the platform."""

import re
from collections.abc import Sequence

from epiage_desktop.domain.arrays.probes import has_suffix
from epiage_desktop.domain.common.names import folded
from epiage_desktop.readers.arrays.cells import split
from epiage_desktop.readers.arrays.head import Head
from epiage_desktop.readers.arrays.streams import decoded

GEO_PLATFORMS = {
    "GPL8490": "27K",
    "GPL13534": "450K",
    "GPL16304": "450K",
    "GPL21145": "EPIC",
    "GPL23976": "EPIC",
    "GPL33022": "EPICv2",
}
GEO_LINES = {"title": "title", "source_name_ch1": "source", "organism_ch1": "organism", "platform_id": "platform"}
# Filtering leaves fewer probes than an array has, so a count names the smallest array that could hold them.
PROBE_COUNTS = (
    ("27K", 25_000, 27_578),
    ("450K", 350_000, 486_500),
    ("EPIC", 486_501, 868_000),
    ("EPICv2", 868_001, 940_000),
)

UNIT = r"y(?:ea)?rs?|y|months?|mos?|weeks?|wks?|days?"
AGE_KEY = re.compile(
    rf"(?:(?:chronological|donor|subject|patient)[ _.]?)?age(?:[ _.]at[ _.](?:\w*draw|sampling|collection))?"
    rf"[ _.(\[]*(?:in[ _.])?({UNIT})?[.)\]]*"
)
AGE = re.compile(rf"(\d+(?:[.,]\d+)?) ?({UNIT})?(?: old)?")
PER_YEAR = {"y": 1.0, "m": 12.0, "w": 365.25 / 7, "d": 365.25}
OLDEST = 125


def series_facts(head: Head) -> dict[str, dict[str, str]]:
    """By accession. A characteristic is named in each cell, since GEO does not keep them in line."""
    rows = [
        split(decoded(line), head.separator)
        for line in head.above
        if line[:9].lower().lstrip(b'"').startswith(b"!sample_")
    ]
    names = next((row[1:] for row in rows if row[0].lower() == "!sample_geo_accession"), [])
    facts: dict[str, dict[str, str]] = {name: {} for name in names}
    for label, *cells in rows:
        kind = label.lower().removeprefix("!sample_")
        for name, cell in zip(names, cells, strict=False):
            if kind in GEO_LINES:
                facts[name][GEO_LINES[kind]] = GEO_PLATFORMS.get(cell, cell)
            elif kind.startswith("characteristics") and ":" in cell:
                key, _, value = cell.partition(": " if ": " in cell else ":")
                facts[name][key.strip()] = value.strip()
    return facts


def take_age(facts: dict[str, str]) -> float | None:
    """Removes the age from `facts` and gives it in years. One that is no plain figure, such as ">89", stays."""
    for key, value in facts.items():
        if (named := AGE_KEY.fullmatch(folded(key))) and (age := AGE.fullmatch(folded(value))):
            years = float(age[1].replace(",", ".")) / PER_YEAR[(age[2] or named[1] or "y")[0]]
            if years <= OLDEST:
                del facts[key]
                return years
    return None


def platform_of(names: Sequence[str], count: int, facts: dict[str, dict[str, str]]) -> str:
    """Empty where the table does not show it, as when it holds only some probes."""
    stated = {each.get("platform", "") for each in facts.values()}
    if len(stated) == 1 and stated <= set(GEO_PLATFORMS.values()):
        return stated.pop()
    if any(map(has_suffix, names)):
        return "EPICv2"
    return next((platform for platform, least, most in PROBE_COUNTS if least <= count <= most), "")
