"""Start-up order, then the window or the command line."""

import os
import sys


def main() -> int:
    # A windowed build has no console, and libraries assume that they can write to one.
    for stream in ("stdout", "stderr"):
        if getattr(sys, stream) is None:
            setattr(sys, stream, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
    # Our matrices are small and the work is spread over threads already; BLAS threads would only compete.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if getattr(sys, "frozen", False):
        import multiprocessing

        from epiage_desktop.storage.folders import user_folder

        # PyInstaller gives matplotlib a new folder at each start, which would rebuild its font cache every time.
        os.environ["MPLCONFIGDIR"] = str(user_folder("cache") / "matplotlib")
        multiprocessing.freeze_support()

    arguments = sys.argv[1:]
    if not arguments or (len(arguments) == 1 and arguments[0].lower().endswith(".epiage")):
        from epiage_desktop.gui.app import run

        return run(arguments[0] if arguments else None)

    from epiage_desktop.cli.main import main as command_line

    return command_line(arguments)


if __name__ == "__main__":
    sys.exit(main())
