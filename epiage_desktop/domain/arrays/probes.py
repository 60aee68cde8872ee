"""Illumina's probe names."""

import re

# CpG and CpH probes, SNP probes, and EPICv2's variant and control probes.
PROBE = r"cg\d{8}|ch\.[\dxy]+\.\d+[fr]?|rs\d+|nv-[\w-]+|ctl_\w+"
_NAME = re.compile(rf"({PROBE})(_[tb][co]\d+)?", re.IGNORECASE)


def probe_name(text: str) -> str | None:
    """The name in lower case, less any EPICv2 design suffix such as `_TC21`. None if `text` names no probe."""
    match = _NAME.fullmatch(text.strip(" \t\r\n\"'\xa0"))
    return match[1].lower() if match else None


def has_suffix(text: str) -> bool:
    return text.lower().startswith(("cg", "ch")) and "_" in text
