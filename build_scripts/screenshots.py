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
from epiage_desktop.gui.app import dress
from epiage_desktop.gui.main_window import MainWindow

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"


def main(folder):
    write_demo(folder)
    app = QApplication([])
    dress(app)
    window = MainWindow()
    window.resize(1280, 720)
    window.show()

    def settle():
        for _ in range(3):
            rest = time.monotonic() + 0.3
            while app.processEvents() or time.monotonic() < rest or not (window.ready and window.session.jobs.idle):
                time.sleep(0.005)

    def save(name):
        settle()
        path = IMAGES / f"{name}.png"
        (app.activeModalWidget() or window).grab().save(str(path))
        Image.open(path).convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)

    IMAGES.mkdir(exist_ok=True)
    save("start")
    window.workspaces.open(folder / "demo.epiage")
    settle()
    window.go("Import")
    save("import")
    window.take([folder / "SIMULATED input" / example.DONOR_PLATES[0]])
    app.activeModalWidget().pattern.setEditText(example.ID_PATTERN)
    save("preview")
    app.activeModalWidget().close()
    for page in ("Validate", "Methods", "Arrays", "Cases"):
        window.go(page)
        save(page.lower())
    window.page._report()
    settle()
    app.activeModalWidget().resize(860, 1120)
    save("report")
    window.session.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["EPIAGE_HOME"] = scratch
        main(Path(scratch))
