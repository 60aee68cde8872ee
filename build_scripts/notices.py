"""The licence notices of everything that a frozen build carries."""

import platform
import sys
import sysconfig
import tomllib
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from build_scripts.crates import crate_notices, crates_in

ROOT = Path(__file__).resolve().parents[1]
LICENCES = ROOT / "build_scripts" / "licences"
NOTICE_NAMES = ("licen", "copying", "notice", "ofl")
LONGEST_LICENCE_NAME = 80  # some packages put their whole licence in the field for its name
DIVIDER = "=" * 100

PREAMBLE = """\
EpiAge Desktop is under the MIT License, in LICENSE.txt. It is built on the software, fonts and data below, each under
its own licence.

Qt and PySide6 (The Qt Company and contributors) are used under the GNU Lesser General Public License, version 3,
unmodified, as shared libraries in _internal/PySide6. You may replace them with your own builds of the same
version. Their source is at https://code.qt.io. The licence and the GPL that it extends are at the end.
"""

QT_PDF = """\
Qt PDF holds PDFium, with parts of Chromium and the libraries below. It also holds Abseil, under the Apache License 2.0,
whose text is at the end. This software is based in part on the work of the FreeType Team, and on the work of the
Independent JPEG Group.
"""

TYPST = """\
typst holds the fonts below, and PDFium's standard fonts, under PDFium's licence. The GPL that one font names is at the
end. On Linux it also holds OpenSSL, under the Apache License 2.0.
"""

# What a wheel holds but has no licence file for: a few words, and the folder of the texts.
UNDECLARED_PARTS = {"pyside6-pdf": (QT_PDF, LICENCES / "pdfium"), "typst": (TYPST, LICENCES / "typst")}


def notices(app: Path) -> str:
    sections = [PREAMBLE, _python_section()]
    for package in runtime_packages():
        sections.append(package_section(package))
    for folder in ("models", "resources"):
        sections.append(_section(f"Bundled {folder}", _notice_texts((ROOT / folder).rglob("*"))))
    if sys.platform == "linux":
        for copyright_file in _debian_copyright_files(app):
            sections.append(_section(f"System library {copyright_file.parent.name}", [_read(copyright_file)]))
    for licence in ("Apache-2.0", "LGPL-3.0", "GPL-3.0"):
        sections.append(_section(licence, [_read(LICENCES / f"{licence}.txt")]))
    return "\n".join(sections)


def runtime_packages() -> list[metadata.Distribution]:
    """The project's dependencies, and theirs in turn, as installed here."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    packages = {}
    waiting = list(project["dependencies"])
    while waiting:
        requirement = Requirement(waiting.pop())
        if requirement.marker and not requirement.marker.evaluate({"extra": ""}):
            continue
        name = canonicalize_name(requirement.name)
        if name not in packages:
            packages[name] = metadata.distribution(name)
            waiting += packages[name].requires or []
    return [packages[name] for name in sorted(packages)]


def package_section(package: metadata.Distribution) -> str:
    texts = _notice_texts(Path(file.locate()) for file in package.files or [])
    name = canonicalize_name(package.name)
    if name in UNDECLARED_PARTS:
        introduction, folder = UNDECLARED_PARTS[name]
        texts.append(introduction)
        for file in sorted(folder.iterdir()):
            texts.append(f"--- {file.stem}\n\n{_read(file)}")
    crates = crates_in(package)
    if crates:
        texts.append(crate_notices(crates))
    return _section(f"{package.name} {package.version} ({_licence_name(package)})", texts)


def _licence_name(package: metadata.Distribution) -> str:
    licence = package.metadata.get("License-Expression") or package.metadata.get("License") or "see below"
    return licence.splitlines()[0][:LONGEST_LICENCE_NAME]


def _python_section() -> str:
    texts = []
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):  # where Linux and Windows keep it
        texts += _notice_texts(Path(folder).glob("LICENSE*.txt"))
    return _section(f"Python {platform.python_version()}", texts)


def _debian_copyright_files(app: Path) -> list[Path]:
    """Of the packages whose libraries PyInstaller copied."""
    carried = {library.name for library in (app / "_internal").glob("*.so*")}
    copyright_files = set()
    for listing in Path("/var/lib/dpkg/info").glob("*.list"):
        installed = {line.rpartition("/")[2] for line in _read(listing).splitlines()}
        package, _, _architecture = listing.stem.partition(":")
        copyright_file = Path("/usr/share/doc", package, "copyright")
        if carried & installed and copyright_file.exists():
            copyright_files.add(copyright_file)
    return sorted(copyright_files)


def _notice_texts(paths: Iterable[Path]) -> list[str]:
    return [_read(path) for path in sorted(paths) if _is_notice(path)]


def _is_notice(path: Path) -> bool:
    is_named_so = any(word in path.name.lower() for word in NOTICE_NAMES)
    return is_named_so and not path.suffix.startswith(".py") and path.is_file()


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def _section(title: str, texts: list[str]) -> str:
    return "\n".join([DIVIDER, title, "", *texts])
