"""Illumina's probe names."""

import re

# CpG and CpH probes, SNP probes, and EPICv2's variant and control probes.
PROBE = r"cg\d{8}|ch\.[\dxy]+\.\d+[fr]?|rs\d+|nv-[\w-]+|ctl_\w+"
_NAME_AND_SUFFIX = re.compile(rf"(?P<name>{PROBE})(_[tb][co]\d+)?", re.IGNORECASE)
_SPACES_AND_QUOTES = " \t\r\n\"'\xa0"


def probe_name(text: str) -> str | None:
    """The name in lower case, less any EPICv2 design suffix such as `_TC21`. None if `text` names no probe."""
    match = _NAME_AND_SUFFIX.fullmatch(text.strip(_SPACES_AND_QUOTES))
    return match["name"].lower() if match else None


def has_suffix(text: str) -> bool:
    """Whether a probe's name has a design suffix, as only EPICv2's do."""
    return text.lower().startswith(("cg", "ch")) and "_" in text
