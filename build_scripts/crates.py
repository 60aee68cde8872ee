"""The Rust crates that are compiled into a wheel, and the licence texts that they demand."""

import json
import re
import tomllib
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

LICENCE_TEXTS = Path(__file__).resolve().parent / "licences" / "crates.toml"

INTRODUCTION = """\
It holds the Rust standard library (MIT OR Apache-2.0) and the crates below, whose source is at the addresses given.
Where the Apache License 2.0 is offered, that is the licence taken; its text is at the end. The others follow this list.
"""


class Crate(NamedTuple):
    name: str
    version: str
    licence: str  # an SPDX expression
    repository: str


class MissingLicence(Exception):
    pass


def crates_in(package: metadata.Distribution) -> list[Crate]:
    """From the wheel's bill of materials, less the crates that only build it."""
    crates = []
    for file in package.files or []:
        if not file.match("sboms/*.cyclonedx.json"):
            continue
        for component in json.loads(file.read_text(encoding="utf-8"))["components"]:
            if component.get("purl", "").startswith("pkg:cargo/") and component.get("scope") != "excluded":
                crates.append(_crate_of(component))
    return crates


def _crate_of(component: dict) -> Crate:
    addresses = {reference["type"]: reference["url"] for reference in component.get("externalReferences", [])}
    return Crate(
        name=component["name"],
        version=component["version"],
        licence=component["licenses"][0]["expression"],
        repository=addresses.get("vcs", ""),
    )


def needs_own_text(crate: Crate) -> bool:
    """One copy of the Apache License serves every crate that offers it. Other licences name their holder."""
    choices = re.split(r"\s+OR\s+", crate.licence)
    return " AND " in crate.licence or "Apache-2.0" not in choices


def crate_notices(crates: list[Crate]) -> str:
    lines = [INTRODUCTION]
    for crate in crates:
        lines.append(f"{crate.name} {crate.version} ({crate.licence}) {crate.repository}".rstrip())

    needing_text = {crate.name for crate in crates if needs_own_text(crate)}
    covered = set()
    for licence in tomllib.loads(LICENCE_TEXTS.read_text(encoding="utf-8"))["licence"]:
        names = [name for name in licence["crates"] if name in needing_text]
        if names:
            lines.append(f"\n--- {', '.join(names)}\n\n{licence['text']}")
            covered.update(names)
    missing = sorted(needing_text - covered)
    if missing:
        raise MissingLicence(f"Add the licence text of each of these crates to {LICENCE_TEXTS}: {', '.join(missing)}")
    return "\n".join(lines)
