"""Makes the manual's pictures from the SIMULATED example.

xvfb-run --server-args="-screen 0 1366x768x24" python build_scripts/screenshots.py
"""

import os
import tempfile
import time
from pathlib import Path

from PIL import Image
from PySide6.QtWidgets import QApplication

from epiage_desktop.example import files as example
from epiage_desktop.example.demo import write_demo
from epiage_desktop.gui.app import configure_application
from epiage_desktop.gui.session.places import PageId
from epiage_desktop.gui.shell.main_window import MainWindow

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
PAGE_PICTURES = {"validate": PageId.VALIDATE, "methods": PageId.METHODS, "arrays": PageId.ARRAYS, "cases": PageId.CASES}
QUIET_SECONDS = 0.6  # longer than the pauses after which the window reads files or draws figures again
COLOURS = 256  # keeps the pictures small


def wait_until_quiet(window):
    last_busy = time.monotonic()
    while time.monotonic() - last_busy < QUIET_SECONDS:
        QApplication.processEvents()
        if not window.ready or not window.session.jobs.idle:
            last_busy = time.monotonic()
        time.sleep(0.005)


def save_picture(window, name):
    """Of the open dialog, or else of the window."""
    wait_until_quiet(window)
    path = IMAGES / f"{name}.png"
    subject = QApplication.activeModalWidget() or window
    subject.grab().save(str(path))
    Image.open(path).convert("RGB").quantize(COLOURS, Image.Quantize.FASTOCTREE).save(path, optimize=True)


def save_pictures(window, demo_folder):
    save_picture(window, "start")
    window.workspaces.open(demo_folder / "demo.epiage")
    wait_until_quiet(window)
    window.session.go_to(PageId.IMPORT)
    save_picture(window, "import")

    window.receive_files([demo_folder / "SIMULATED input" / example.DONOR_PLATES[0]])
    wait_until_quiet(window)
    QApplication.activeModalWidget().pattern.setEditText(example.ID_PATTERN)
    save_picture(window, "preview")
    QApplication.activeModalWidget().close()

    for name, page in PAGE_PICTURES.items():
        window.session.go_to(page)
        save_picture(window, name)

    window.page.preview_report()
    wait_until_quiet(window)
    QApplication.activeModalWidget().resize(860, 1120)
    save_picture(window, "report")


def main(folder):
    write_demo(folder)
    IMAGES.mkdir(exist_ok=True)
    app = QApplication([])
    configure_application(app)
    window = MainWindow()
    window.resize(1280, 720)
    window.show()
    save_pictures(window, folder)
    window.session.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["EPIAGE_HOME"] = scratch
        main(Path(scratch))
