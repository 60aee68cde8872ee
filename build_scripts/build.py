"""Freezes the app into dist/EpiAge, then packs it for this system.

    pip install ".[build]"
    python -m build_scripts.build

Linux gets an archive with a desktop entry. Windows gets a portable zip and, where NSIS is installed, an installer.
Packing needs the standard library alone, so that a bare Python can pack what another has frozen.
"""

import argparse
import hashlib
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from epiage_desktop import __version__ as VERSION

SCRIPTS = Path(__file__).resolve().parent
ROOT = SCRIPTS.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"
APP = DIST / "EpiAge"
ICON = ROOT / "resources" / "icons" / "epiage.png"
MAX_MEGABYTES = 500

# Only these are stripped: it breaks the libraries that NumPy's and SciPy's wheels have patched.
SAFE_TO_STRIP = ("libpython*", "python3*/lib-dynload/*.so", "typst/*.so", "kiwisolver/*.so")

# Windows' codes for the language and encoding of a program's version resource.
US_ENGLISH = 0x0409
UNICODE = 0x04B0


def freeze() -> None:
    BUILD.mkdir(exist_ok=True)
    if sys.platform == "win32":
        write_windows_icon()
        write_windows_version()
    options = ["--noconfirm", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={BUILD}"]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, SCRIPTS / "EpiAge.spec"], check=True)
    if sys.platform == "linux":
        strip_libraries()
    write_documents(APP)
    check_size(APP)


def write_windows_icon() -> None:
    from PIL import Image

    Image.open(ICON).save(BUILD / "epiage.ico")


def write_windows_version() -> None:
    from PyInstaller.utils.win32 import versioninfo

    major, minor, patch = (int(number) for number in VERSION.split("."))
    numbers = (major, minor, patch, 0)
    strings = [
        versioninfo.StringStruct("ProductName", "EpiAge Desktop"),
        versioninfo.StringStruct("FileDescription", "EpiAge Desktop"),
        versioninfo.StringStruct("FileVersion", VERSION),
        versioninfo.StringStruct("ProductVersion", VERSION),
    ]
    texts = versioninfo.StringFileInfo([versioninfo.StringTable(f"{US_ENGLISH:04X}{UNICODE:04X}", strings)])
    language = versioninfo.VarFileInfo([versioninfo.VarStruct("Translation", [US_ENGLISH, UNICODE])])
    resource = versioninfo.VSVersionInfo(versioninfo.FixedFileInfo(numbers, numbers), [texts, language])
    (BUILD / "version.txt").write_text(str(resource), encoding="utf-8")


def strip_libraries() -> None:
    libraries = []
    for pattern in SAFE_TO_STRIP:
        libraries += (APP / "_internal").glob(pattern)
    subprocess.run(["strip", "--strip-unneeded", *libraries], check=True)


def write_documents(app: Path) -> None:
    """They lie beside the program, so every package and the installer carry them."""
    from build_scripts.notices import notices

    shutil.copy(ROOT / "LICENSE", app / "LICENSE.txt")
    (app / "THIRD-PARTY-NOTICES.txt").write_text(notices(app), encoding="utf-8")
    (app / "VERSION.txt").write_text(f"{VERSION}\n", encoding="utf-8")


def check_size(app: Path) -> None:
    megabytes = sum(path.lstat().st_size for path in app.rglob("*")) / 1e6
    print(f"{app}: {megabytes:.0f} MB")
    if megabytes > MAX_MEGABYTES:
        sys.exit(f"The build is larger than {MAX_MEGABYTES} MB.")


def pack() -> None:
    # Asked of the build, not of this system: Linux packs what Wine has frozen.
    if (APP / "EpiAge.exe").exists():
        write_checksums(pack_windows(), "windows")
    else:
        write_checksums(pack_linux(), "linux")


def pack_linux() -> list[Path]:
    for file in (ICON, *(SCRIPTS / "linux").iterdir()):
        shutil.copy(file, APP)
    return [archive_app(f"EpiAge-{VERSION}-linux-{platform.machine()}", "gztar")]


def pack_windows() -> list[Path]:
    portable = archive_app(f"EpiAge-{VERSION}-windows-portable", "zip")
    makensis = shutil.which("makensis") or shutil.which("makensis", path=r"C:\Program Files (x86)\NSIS")
    if not makensis:
        print("NSIS is not installed, so there is no installer.")
        return [portable]
    return [portable, make_installer(makensis)]


def archive_app(name: str, archive_format: str) -> Path:
    return Path(shutil.make_archive(str(DIST / name), archive_format, root_dir=DIST, base_dir=APP.name))


def make_installer(makensis: str) -> Path:
    installer = DIST / f"EpiAge-{VERSION}-windows-setup.exe"
    (BUILD / "remove.nsh").write_text(removal_script(), encoding="utf-8-sig")
    defines = [f"-DVERSION={VERSION}", f"-DAPP={APP}", f"-DBUILD={BUILD}", f"-DOUT={installer}"]
    subprocess.run([makensis, "-V2", *defines, SCRIPTS / "installer.nsi"], check=True)
    return installer


def removal_script() -> str:
    """Names each installed file, so that a workspace is left alone even if it was saved among them."""
    lines = []
    for path in sorted(APP.rglob("*"), reverse=True):  # a folder comes after what it holds
        command = "RMDir" if path.is_dir() else "Delete"
        name = "\\".join(path.relative_to(APP).parts).replace("$", "$$")
        lines.append(f'{command} "$INSTDIR\\{name}"\n')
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
        pack()


if __name__ == "__main__":
    main()
