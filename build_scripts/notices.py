"""The licence notices of everything that a frozen build carries."""

import sys
import sysconfig
import tomllib
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[1]
NOTICE_NAMES = ("licen", "copying", "notice", "ofl")

PREAMBLE = """\
EpiAge Desktop is built on the software, fonts and data below, each under its own licence.

Qt and PySide6 (The Qt Company and contributors) are used under the GNU Lesser General Public License, version 3,
unmodified, as shared libraries in _internal/PySide6. You may replace them with your own builds of the same
version. Their source is at https://code.qt.io. The licence and the GPL that it extends are at the end.
"""


def _distributions() -> list[metadata.Distribution]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    found, waiting = {}, list(project["dependencies"])
    while waiting:
        requirement = Requirement(waiting.pop())
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            distribution = metadata.distribution(requirement.name)
            if distribution.name not in found:
                found[distribution.name] = distribution
                waiting += distribution.requires or []
    return [found[name] for name in sorted(found, key=str.lower)]


def _is_notice(path: Path) -> bool:
    return path.is_file() and any(word in path.name.lower() for word in NOTICE_NAMES) and ".py" not in path.suffix


def _sections(system_libraries: list[Path]) -> Iterator[tuple[str, list[Path]]]:
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    yield f"Python {sys.version.split()[0]}", [path for home in homes for path in home.glob("LICENSE*.txt")]
    for package in _distributions():
        licence = package.metadata.get("License-Expression") or package.metadata.get("License") or "see below"
        files = (Path(str(file.locate())) for file in package.files or [])
        yield f"{package.name} {package.version} ({licence.splitlines()[0][:80]})", list(filter(_is_notice, files))
    for folder in ("models", "resources"):
        yield f"Bundled {folder}", sorted(filter(_is_notice, (ROOT / folder).rglob("*")))
    for copyright_file in system_libraries:
        yield f"System library {copyright_file.parent.name}", [copyright_file]
    yield "GNU LGPL 3 and GPL 3", sorted((ROOT / "build_scripts" / "licences").iterdir(), reverse=True)


def _system_libraries(app: Path) -> list[Path]:
    """The copyright files of the Debian packages whose libraries PyInstaller copied."""
    carried = {path.name for path in (app / "_internal").glob("*.so*")}
    packages = {
        listing.stem.partition(":")[0]
        for listing in Path("/var/lib/dpkg/info").glob("*.list")
        if carried & {line.rpartition("/")[2] for line in listing.read_text(encoding="utf-8").splitlines()}
    }
    return sorted(filter(Path.exists, (Path("/usr/share/doc", package, "copyright") for package in packages)))


def notices(app: Path) -> str:
    parts = [PREAMBLE]
    for title, files in _sections(_system_libraries(app) if sys.platform == "linux" else []):
        parts += [f"{'=' * 100}\n{title}\n", *(file.read_text(encoding="utf-8", errors="replace") for file in files)]
    return "\n".join(parts)
