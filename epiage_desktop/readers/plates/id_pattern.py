"""Splitting a well's name, such as 0012_B1, into sample, PCR and run."""

import re
from functools import lru_cache
from typing import NamedTuple

from epiage_desktop.domain.common.errors import Refusal

PARTS = {"{sample}": r"(?P<sample>.+)", "{pcr}": r"(?P<pcr>[^\W_]+?)", "{run}": r"(?P<run>[0-9]+)", "{skip}": r".+?"}
USUAL_PATTERNS = (
    "{sample}_{pcr}{run}",
    "{sample}_{pcr}_{run}",
    "{sample}-{pcr}{run}",
    "{sample}_{pcr}",
    "{sample}_{run}",
)


class Split(NamedTuple):
    sample: str
    pcr: str = ""
    run: str = ""


@lru_cache(maxsize=32)
def compiled(pattern: str) -> re.Pattern[str]:
    pieces = re.split(r"(\{\w*})", pattern.strip().lower())
    parts = pieces[1::2]
    is_sound = "{sample}" in parts and len(set(parts)) == len(parts) and set(parts) <= set(PARTS)
    if not is_sound or re.search("[{}]", "".join(pieces[::2])):
        raise Refusal(
            f'the name pattern "{pattern}" must hold {{sample}}, and may hold {{pcr}}, {{run}} and {{skip}}, each once.'
        )
    known = dict(PARTS)
    if "{pcr}{run}" in pattern.lower():
        known["{pcr}"] = r"(?P<pcr>[^\W\d_]+)"  # or Item_12 and Item_13 would be two runs of one sample
    return re.compile("".join(known.get(piece) or re.escape(piece) for piece in pieces), re.IGNORECASE)


def split_name(name: str, pattern: str) -> Split | None:
    """None for a name that does not fit, such as a control's."""
    if not (match := compiled(pattern).fullmatch(name)) or not match["sample"].strip():
        return None
    parts = match.groupdict()
    run = parts.get("run", "")
    return Split(parts["sample"].strip(), parts.get("pcr", "").upper(), run and (run.lstrip("0") or "0"))
