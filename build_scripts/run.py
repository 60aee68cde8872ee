"""Sets up all that EpiAge needs, system libraries included, then runs it, tests it, checks it or builds it.

    python3 build_scripts/run.py app|test|lint|build [arguments]
    python3 build_scripts/run.py guards [paths]    # removes each guard in turn, to see that a test fails
    python3 build_scripts/run.py lock              # after a change to the dependencies; needs uv

It uses the standard library alone, and installs Python packages into .venv.
"""

from __future__ import annotations  # so that an old Python gets as far as being told that it is too old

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
LINUX_LIBRARIES = {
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

# What LightGBM's Windows wheel loads, and does not carry.
VISUAL_CPP_LIBRARIES = ("msvcp140.dll", "vcomp140.dll", "vcruntime140.dll", "vcruntime140_1.dll")
VISUAL_CPP_ADVICE = (
    "LightGBM, which EpiAge uses, needs the Microsoft Visual C++ Redistributable (x64). Install it from "
    "https://aka.ms/vs/17/release/vc_redist.x64.exe, which takes administrator rights, then try again. "
    "EpiAge's installer and portable zip do not need it."
)

# Where LightGBM's macOS wheels look for OpenMP.
LIBOMP_PLACES = (
    "/opt/homebrew/opt/libomp/lib/libomp.dylib",  # Homebrew on Apple silicon
    "/usr/local/opt/libomp/lib/libomp.dylib",  # Homebrew on Intel
    "/opt/local/lib/libomp/libomp.dylib",  # MacPorts
)
LIBOMP_ADVICE = (
    "LightGBM, which EpiAge uses, needs the OpenMP library. Install it with Homebrew (brew install libomp) or "
    "MacPorts (sudo port install libomp), then try again."
)

TASKS = {
    "app": [["python", "-m", "epiage_desktop"]],
    "test": [["python", "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]],
    "lint": [["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"], ["lint-imports"]],
    "build": [["python", "-m", "build_scripts.build"]],
    "guards": [["python", "-m", "build_scripts.remove_guards"]],
}


def run_or_exit(*command: str | Path, cwd: Path = ROOT) -> None:
    status = subprocess.run(command, cwd=cwd, check=False).returncode
    if status != 0:
        sys.exit(status)


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_system_libraries(task: str) -> None:
    if sys.platform == "linux":
        install_debian_packages(missing_debian_packages(task))
    elif sys.platform == "win32":
        install_visual_cpp_runtime()
    elif sys.platform == "darwin":
        install_libomp()


def missing_debian_packages(task: str) -> list[str]:
    missing = [package for library, package in LINUX_LIBRARIES.items() if not can_load(library)]
    python = f"python{sysconfig.get_python_version()}"
    if not importlib.util.find_spec("ensurepip"):
        missing += [f"{python}-venv", "ca-certificates"]
    if task == "build":
        if not shutil.which("objdump"):
            missing.append("binutils")
        is_system_python = sys.base_prefix == "/usr"
        if is_system_python and not can_load(f"lib{python}.so.1.0"):
            missing.append(f"lib{python}")
    return missing


def install_debian_packages(packages: list[str]) -> None:
    if not packages:
        return
    names = " ".join(packages)
    if not shutil.which("apt-get"):
        sys.exit(f"Install your system's equivalents of these Debian packages, then try again: {names}")
    print(f"Installing system packages: {names}", flush=True)
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if os.geteuid() != 0:
        apt.insert(0, "sudo")
    subprocess.run([*apt, "update"], check=False)  # one unreachable third-party source must not stop the install
    run_or_exit(*apt, "install", "--yes", "--no-install-recommends", *packages)


def has_visual_cpp_runtime() -> bool:
    return all(can_load(library) for library in VISUAL_CPP_LIBRARIES)


def install_visual_cpp_runtime() -> None:
    if has_visual_cpp_runtime():
        return
    if shutil.which("winget"):
        print("Installing the Microsoft Visual C++ Redistributable. Windows will ask for permission.", flush=True)
        subprocess.run(["winget", "install", "--exact", "--id", "Microsoft.VCRedist.2015+.x64"], check=False)
    if not has_visual_cpp_runtime():
        sys.exit(VISUAL_CPP_ADVICE)


def has_libomp() -> bool:
    return any(can_load(library) for library in LIBOMP_PLACES)


def install_libomp() -> None:
    if has_libomp():
        return
    if shutil.which("brew"):
        print("Installing libomp with Homebrew.", flush=True)
        subprocess.run(["brew", "install", "libomp"], check=False)
    if not has_libomp():
        sys.exit(LIBOMP_ADVICE)


def install_python_packages() -> None:
    """Again only when the dependencies have changed, or the checkout has moved."""
    stamp = VENV / "installed"
    fingerprint = hashlib.sha256(LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).digest()
    if stamp.exists() and stamp.read_bytes() == fingerprint:
        return
    print("Installing Python packages into .venv. This takes a few minutes, once.", flush=True)
    run_or_exit(sys.executable, "-m", "venv", VENV)
    pip_install = [BIN / "python", "-m", "pip", "install", "--quiet", "--no-deps"]
    run_or_exit(*pip_install, "--requirement", LOCK)
    run_or_exit(*pip_install, "--editable", ROOT)
    stamp.write_bytes(fingerprint)


def write_lock(arguments: tuple[str, ...]) -> None:
    options = ["--all-extras", "--universal", "--python-version=3.11", "--no-header", "--no-annotate", "--quiet"]
    run_or_exit("uv", "pip", "compile", "pyproject.toml", *options, "--output-file", LOCK, *arguments)


def main(task: str = "", *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("EpiAge needs Python 3.11 or newer.")
    if task == "lock":
        write_lock(arguments)
        return
    if task not in TASKS:
        sys.exit(__doc__)
    install_system_libraries(task)
    install_python_packages()
    folder = Path.cwd() if task == "app" else ROOT  # the app's arguments are the user's own paths
    for program, *options in TASKS[task]:
        run_or_exit(BIN / program, *options, *arguments, cwd=folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
