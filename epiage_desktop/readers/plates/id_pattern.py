"""Splitting a well's name, such as 0012_B1, into sample, PCR and run."""

import re
from functools import lru_cache
from typing import NamedTuple

from epiage_desktop.domain.common.errors import Refusal

PLACEHOLDERS = {
    "{sample}": r"(?P<sample>.+)",
    "{pcr}": r"(?P<pcr>[^\W_]+?)",
    "{run}": r"(?P<run>[0-9]+)",
    "{skip}": r".+?",
}
PCR_OF_LETTERS = r"(?P<pcr>[^\W\d_]+)"
USUAL_PATTERNS = (
    "{sample}_{pcr}{run}",
    "{sample}_{pcr}_{run}",
    "{sample}-{pcr}{run}",
    "{sample}_{pcr}",
    "{sample}_{run}",
)


class NameParts(NamedTuple):
    sample: str
    pcr: str = ""
    run: str = ""


@lru_cache(maxsize=32)
def compile_pattern(pattern: str) -> re.Pattern[str]:
    pieces = re.split(r"(\{\w*})", pattern.strip().lower())  # literal text and placeholders, by turns
    if not _is_sound(literals=pieces[::2], placeholders=pieces[1::2]):
        raise Refusal(
            f'the name pattern "{pattern}" must hold {{sample}}, and may hold {{pcr}}, {{run}} and {{skip}}, each once.'
        )
    expressions = dict(PLACEHOLDERS)
    if "{pcr}{run}" in pattern.lower():
        expressions["{pcr}"] = PCR_OF_LETTERS  # or Item_12 and Item_13 would be two runs of one sample
    return re.compile("".join(expressions.get(piece, re.escape(piece)) for piece in pieces), re.IGNORECASE)


def split_name(name: str, pattern: str) -> NameParts | None:
    """None for a name that does not fit, such as a control's."""
    match = compile_pattern(pattern).fullmatch(name)
    if not match or not match["sample"].strip():
        return None
    parts = match.groupdict()
    run = str(int(parts["run"])) if "run" in parts else ""  # 01 is 1
    return NameParts(parts["sample"].strip(), parts.get("pcr", "").upper(), run)


def _is_sound(literals: list[str], placeholders: list[str]) -> bool:
    if any("{" in text or "}" in text for text in literals):
        return False
    distinct = set(placeholders)
    return "{sample}" in distinct and len(distinct) == len(placeholders) and distinct <= PLACEHOLDERS.keys()
