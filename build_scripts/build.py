"""Freezes the app into dist/EpiAge, then packs it for this system.

    pip install ".[build]"
    python build_scripts/build.py

Linux gets an archive with a desktop entry. Windows gets a portable zip and, where NSIS is installed, an installer.
"""

import argparse
import hashlib
import platform
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parent
ROOT = SCRIPTS.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
APP = DIST / "EpiAge"
ICON = ROOT / "resources" / "icons" / "epiage.png"
VERSION = runpy.run_path(str(ROOT / "epiage_desktop" / "__init__.py"))["__version__"]
MAX_MEGABYTES = 500


def write_windows_resources() -> None:
    from PIL import Image
    from PyInstaller.utils.win32 import versioninfo as info

    Image.open(ICON).save(BUILD / "epiage.ico")
    numbers = (*map(int, VERSION.split(".")), 0)
    names = {"ProductName": "EpiAge Desktop", "FileDescription": "EpiAge Desktop"}
    strings = [
        info.StringStruct(*pair) for pair in (names | {"FileVersion": VERSION, "ProductVersion": VERSION}).items()
    ]
    english_unicode = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])])
    version = info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [info.StringFileInfo([info.StringTable("040904B0", strings)]), english_unicode],
    )
    (BUILD / "version.txt").write_text(str(version), encoding="utf-8")


def freeze() -> None:
    from notices import notices

    BUILD.mkdir(exist_ok=True)
    if sys.platform == "win32":
        write_windows_resources()
    options = ["--noconfirm", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={BUILD}"]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, SCRIPTS / "EpiAge.spec"], check=True)
    if sys.platform == "linux":
        # Only these: stripping breaks the libraries that NumPy's and SciPy's wheels have patched.
        patterns = ("libpython*", "python3*/lib-dynload/*.so", "typst/*.so", "kiwisolver/*.so")
        libraries = [path for pattern in patterns for path in (APP / "_internal").glob(pattern)]
        subprocess.run(["strip", "--strip-unneeded", *libraries], check=True)
    (APP / "THIRD-PARTY-NOTICES.txt").write_text(notices(APP), encoding="utf-8")
    (APP / "VERSION.txt").write_text(f"{VERSION}\n", encoding="utf-8")
    megabytes = sum(path.lstat().st_size for path in APP.rglob("*")) / 1e6
    print(f"{APP}: {megabytes:.0f} MB")
    if megabytes > MAX_MEGABYTES:
        sys.exit(f"The build is larger than {MAX_MEGABYTES} MB.")


def pack_linux() -> list[Path]:
    for file in (ICON, *(SCRIPTS / "linux").iterdir()):
        shutil.copy(file, APP)
    name = DIST / f"EpiAge-{VERSION}-linux-{platform.machine()}"
    return [Path(shutil.make_archive(str(name), "gztar", DIST, APP.name))]


def pack_windows() -> list[Path]:
    name = DIST / f"EpiAge-{VERSION}-windows"
    portable = Path(shutil.make_archive(f"{name}-portable", "zip", DIST, APP.name))
    makensis = shutil.which("makensis") or shutil.which("makensis", path=r"C:\Program Files (x86)\NSIS")
    if not makensis:
        print("NSIS is not installed, so there is no installer.")
        return [portable]
    installer = Path(f"{name}-setup.exe")
    (BUILD / "remove.nsh").write_text(removal_script(), encoding="utf-8-sig")
    defines = {"VERSION": VERSION, "APP": APP, "BUILD": BUILD, "OUT": installer}
    options = [f"-D{key}={value}" for key, value in defines.items()]
    subprocess.run([makensis, "-V2", *options, SCRIPTS / "installer.nsi"], check=True)
    return [portable, installer]


def removal_script() -> str:
    """Names each installed file, so that a workspace is left alone even if it was saved among them."""
    lines = []
    for path in sorted(APP.rglob("*"), reverse=True):
        name = "\\".join(path.relative_to(APP).parts).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)


def write_checksums(packages: list[Path], system: str) -> None:
    lines = "".join(f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in packages)
    (DIST / f"SHA256SUMS-{system}.txt").write_text(lines, encoding="utf-8", newline="\n")
    print(lines, end="")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", choices=["freeze", "pack"], help="do one of the two steps")
    only = parser.parse_args().only
    if only != "pack":
        freeze()
    if only != "freeze":
        # Asked of the build, not of this system: Linux packs what Wine has frozen.
        if (APP / "EpiAge.exe").exists():
            write_checksums(pack_windows(), "windows")
        else:
            write_checksums(pack_linux(), "linux")


if __name__ == "__main__":
    main()
