# One PyInstaller spec for every system. build.py runs it, having written Windows' icon and version to build/.
# PyInstaller's own hook adds all of Babel's locale data, so that no language's dates depend on a list kept here.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_dynamic_libs

ROOT = Path(SPECPATH).parent
BUILD = ROOT / "build"
WINDOWS = sys.platform == "win32"

# Libraries name these in imports that the app never reaches.
UNUSED_MODULES = [
    "PIL.AvifImagePlugin",
    "PIL._avif",
    "hypothesis",
    "mypy",
    "pandas",
    "pkg_resources",
    "pygments",
    "pytest",
    "rich",
    "setuptools",
    "tkinter",
]
# The app is in English, draws without OpenGL, and never uses the network.
UNUSED_FILES = {"translations", "opengl32sw.dll", "tls", "networkinformation", "libqvnc.so", "generic", "sample_data"}
# Windows has its own, and the stand-ins that Wine needs must never reach a user.
WINDOWS_OWN_LIBRARIES = ("ucrtbase.dll", "icuuc.dll", "mscms.dll", "api-ms-win-")


def app_modules():
    """All of them, since some are imported by name on first use."""
    files = sorted((ROOT / "epiage_desktop").rglob("[!_]*.py"))
    return [".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files]


def is_needed(entry):
    destination = Path(entry[0].lower())
    if destination.name.startswith(WINDOWS_OWN_LIBRARIES):
        return False
    return UNUSED_FILES.isdisjoint(destination.parts)


def program(name, console):
    return EXE(
        archive,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        upx=False,
        icon=str(BUILD / "epiage.ico") if WINDOWS else None,
        version=str(BUILD / "version.txt") if WINDOWS else None,
    )


analysis = Analysis(
    [str(ROOT / "epiage_desktop" / "__main__.py")],
    pathex=[str(ROOT)],
    binaries=collect_dynamic_libs("lightgbm"),
    datas=[(str(ROOT / folder), f"epiage_desktop/_bundled/{folder}") for folder in ("models", "resources", "docs")],
    hiddenimports=app_modules(),
    hooksconfig={"matplotlib": {"backends": ["Agg", "svg"]}},
    excludes=UNUSED_MODULES,
)
archive = PYZ(analysis.pure)
COLLECT(
    program("EpiAge", console=False),
    program("epiage-cli", console=True),
    [entry for entry in analysis.binaries if is_needed(entry)],
    [entry for entry in analysis.datas if is_needed(entry)],
    name="EpiAge",
    upx=False,
)
