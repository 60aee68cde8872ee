"""Sets up all that EpiAge needs, system libraries included, then runs it, tests it, checks it or builds it.

    python3 build_scripts/run.py app|test|lint|build [arguments]
    python3 build_scripts/run.py lock     # after a change to the dependencies; needs uv

It uses the standard library alone, and installs Python packages into .venv.
"""

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
LOCK = ROOT / "requirements.lock"

# The shared libraries that Qt and LightGBM load, and the Debian or Ubuntu package of each.
LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libcups.so.2": "libcups2",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgomp.so.1": "libgomp1",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}

TASKS = {
    "app": [["python", "-m", "epiage_desktop"]],
    "test": [["python", "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]],
    "lint": [["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"], ["lint-imports"]],
    "build": [["python", "build_scripts/build.py"]],
}


def call(*command: str | Path, cwd: Path | None = ROOT) -> None:
    if status := subprocess.run(command, cwd=cwd, check=False).returncode:
        sys.exit(status)


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_system_packages(task: str) -> None:
    missing = [package for library, package in LIBRARIES.items() if not loads(library)]
    python = f"python{sysconfig.get_python_version()}"
    if not importlib.util.find_spec("ensurepip"):
        missing += [f"{python}-venv", "ca-certificates"]
    if task == "build":
        if not shutil.which("objdump"):
            missing.append("binutils")
        if sys.base_prefix == "/usr" and not loads(f"lib{python}.so.1.0"):
            missing.append(f"lib{python}")
    if not missing:
        return
    if not shutil.which("apt-get"):
        sys.exit(f"Install your system's equivalents of these Debian packages, then try again: {' '.join(missing)}")
    print(f"Installing system packages: {' '.join(missing)}", flush=True)
    apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.run([*apt, "update"], check=False)  # one unreachable third-party source must not stop the install
    call(*apt, "install", "--yes", "--no-install-recommends", *missing)


def install_python_packages() -> None:
    stamp = VENV / "installed"
    wanted = hashlib.sha256(LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).digest()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing Python packages into .venv. This takes a few minutes, once.", flush=True)
    call(sys.executable, "-m", "venv", VENV)
    pip = [BIN / "python", "-m", "pip", "install", "--quiet", "--no-deps"]
    call(*pip, "--requirement", LOCK)
    call(*pip, "--editable", ROOT)
    stamp.write_bytes(wanted)


def main(task: str = "", *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("EpiAge needs Python 3.11 or newer.")
    if task == "lock":
        options = ["--all-extras", "--universal", "--python-version=3.11", "--no-header", "--no-annotate", "--quiet"]
        call("uv", "pip", "compile", "pyproject.toml", *options, "--output-file", LOCK, *arguments)
        return
    if task not in TASKS:
        sys.exit(__doc__)
    if sys.platform == "linux":
        install_system_packages(task)
    install_python_packages()
    for program, *options in TASKS[task]:
        call(BIN / program, *options, *arguments, cwd=None if task == "app" else ROOT)


if __name__ == "__main__":
    main(*sys.argv[1:])
