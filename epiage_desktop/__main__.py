"""Start-up order, then the window or the command line."""

import os
import sys


def main() -> int:
    _replace_missing_console()
    # Our matrices are small and the work is spread over threads already; BLAS threads would only compete.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if getattr(sys, "frozen", False):
        _prepare_frozen_build()

    arguments = sys.argv[1:]
    if not arguments:
        return _run_window(None)
    if len(arguments) == 1 and arguments[0].lower().endswith(".epiage"):
        return _run_window(arguments[0])
    return _run_command(arguments)


def _replace_missing_console() -> None:
    """A windowed build has no console, and libraries assume that they can write to one."""
    if sys.stdout is None:
        sys.stdout = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115


def _prepare_frozen_build() -> None:
    import multiprocessing

    from epiage_desktop.storage.folders import user_folder

    # PyInstaller gives matplotlib a new folder at each start, which would rebuild its font cache every time.
    os.environ["MPLCONFIGDIR"] = str(user_folder("cache") / "matplotlib")
    multiprocessing.freeze_support()


def _run_window(workspace_path: str | None) -> int:
    from epiage_desktop.gui.app import run_window

    return run_window(workspace_path)


def _run_command(arguments: list[str]) -> int:
    from epiage_desktop.cli.main import main as command_line

    return command_line(arguments)


if __name__ == "__main__":
    sys.exit(main())
