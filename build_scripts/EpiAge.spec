# One PyInstaller spec for every system. build.py runs it, having written the icon and the notices to build/.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_dynamic_libs

ROOT = Path(SPECPATH).parent
BUILD = ROOT / "build"
WINDOWS = sys.platform == "win32"

# Commands and pages are imported by name, on first use.
modules = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in sorted((ROOT / "epiage_desktop").rglob("[!_]*.py"))
]
analysis = Analysis(
    [str(ROOT / "epiage_desktop" / "__main__.py")],
    pathex=[str(ROOT)],
    binaries=collect_dynamic_libs("lightgbm"),
    datas=[(str(ROOT / folder), f"epiage_desktop/_bundled/{folder}") for folder in ("models", "resources", "docs")],
    hiddenimports=modules,
    hooksconfig={"matplotlib": {"backends": ["Agg", "svg"]}},
    excludes=[
        *("pandas", "tkinter", "pytest", "hypothesis", "mypy", "setuptools", "pkg_resources", "rich", "pygments"),
        *("PIL.AvifImagePlugin", "PIL._avif"),
    ],
)


def wanted(entry):
    parts = Path(entry[0].lower()).parts
    # Windows has its own C runtime, and the stand-ins that Wine needs must never reach a user.
    if parts[-1] in ("ucrtbase.dll", "icuuc.dll", "mscms.dll") or parts[-1].startswith("api-ms-win-"):
        return False
    # The app is in English, draws without OpenGL, and never uses the network.
    unused = {"translations", "opengl32sw.dll", "tls", "networkinformation", "libqvnc.so", "generic", "sample_data"}
    return unused.isdisjoint(parts)


archive = PYZ(analysis.pure)
programs = [
    EXE(
        archive,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        upx=False,
        icon=str(BUILD / "epiage.ico") if WINDOWS else None,
        version=str(BUILD / "version.txt") if WINDOWS else None,
    )
    for name, console in (("EpiAge", False), ("epiage-cli", True))
]
COLLECT(*programs, list(filter(wanted, analysis.binaries)), list(filter(wanted, analysis.datas)), name="EpiAge", upx=False)
