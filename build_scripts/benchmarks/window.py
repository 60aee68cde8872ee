"""Times the window on a SIMULATED workspace of 10,000 cases, and a frozen build's start beside an empty window's.

xvfb-run python build_scripts/benchmarks/window.py [cases] [start]
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from epiage_desktop.domain.casework.case import Details
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.example.demo import demo_image
from epiage_desktop.gui.app import dress
from epiage_desktop.gui.main_window import PAGES, MainWindow
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.casework import cases
from epiage_desktop.workflows.casework.items import free_items
from epiage_desktop.workflows.importing.assays import default_assay
from epiage_desktop.workflows.importing.plates import load_plates, store_plates
from epiage_desktop.workflows.methods.methods import methods

ROOT = Path(__file__).resolve().parents[2]
EMPTY = """
from PySide6.QtWidgets import QApplication, QMainWindow
app = QApplication([]); window = QMainWindow(); window.show(); app.exec()
"""


def simulated_plate(path, number):
    from tests.plates import CONTROLS, TYPICAL, write_plate

    values = np.add(TYPICAL, np.random.default_rng(number).normal(0, 2, (93, 7))).round(2).tolist()
    return write_plate(path, [(f"SIM-{number}-{at}", row) for at, row in enumerate(values)] + CONTROLS)


def big_workspace(folder):
    with Workspace.from_image(demo_image()) as workspace:
        method, assay = methods(workspace)[0].id, default_assay(workspace)
        for number in range(108):
            loaded = load_plates(
                workspace, [simulated_plate(folder / "plate.csv", number)], "casework", assay, Profile()
            )
            for item in free_items(workspace, store_plates(workspace, loaded)[0]):
                cases.open_case(workspace, Details(f"Case {item.sample}", method, (replace(item, tissue="blood"),)))
        workspace.copy_to(folder / "big.epiage")
    return folder / "big.epiage"


def with_many_cases(folder):
    path, app = big_workspace(folder), QApplication([])
    dress(app)
    window, pauses = MainWindow(), [time.perf_counter(), 0.0]
    jobs = window.session.jobs

    def tick():
        pauses[:] = time.perf_counter(), max(pauses[1], time.perf_counter() - pauses[0])

    def wait(done):
        while app.processEvents() or not done():
            time.sleep(0.001)

    def timed(name, action, *arguments):
        rest = time.perf_counter() + 0.5
        wait(lambda: jobs.idle and time.perf_counter() > rest)
        pauses[:] = (start := time.perf_counter()), 0
        action(*arguments)
        wait(lambda: jobs.idle)
        tick()
        print(f"{name:40} {time.perf_counter() - start:6.2f} s, longest pause {1000 * pauses[1]:4.0f} ms", flush=True)

    timer = QTimer(interval=2, timeout=tick)
    timer.start()
    window.show()
    ready = time.perf_counter() + 5
    wait(lambda: window.ready and time.perf_counter() > ready)
    timed("open the workspace", window.workspaces.open, path)
    for name in PAGES:
        timed(f"show {name}", window.go, name)
    window.go("Validate")
    timed("search 17,018 models", window.page.ranking.filter.setText, "CpG7^2")
    window.go("Cases")
    page = window.page
    timed(f"search {len(page.ids):,} cases", page.list.filter.setText, "SIM-77-12")
    timed("show a case", lambda: page.list.select(page.list.view.model().order[0]))
    timed("make its report", page._report)
    app.activeModalWidget().close()
    timed("preview a 96-well export", window.take, [simulated_plate(folder / "new.csv", 999)])
    timed("import it, and list its samples", lambda: app.activeModalWidget().confirm.click())
    app.activeModalWidget().close()
    window.workspaces.example()
    wait(lambda: window.progress.value() > 100)
    start = time.perf_counter()
    jobs.cancel()
    wait(lambda: jobs.idle)
    print(f"{'cancel a validation':40} {time.perf_counter() - start:6.2f} s")
    window.session.close()


def first_window(program):
    start = time.perf_counter()
    with subprocess.Popen([program], stderr=subprocess.DEVNULL) as process:
        while subprocess.run(
            ["xdotool", "search", "--all", "--onlyvisible", "--pid", str(process.pid)], capture_output=True, check=False
        ).returncode:
            time.sleep(0.005)
        seconds = time.perf_counter() - start
        process.kill()
    time.sleep(0.3)
    return seconds


def start_up(folder):
    (folder / "empty.py").write_text(EMPTY, encoding="utf-8")
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "--log-level=ERROR", "--windowed", "empty.py"], cwd=folder, check=True
    )
    programs = (folder / "dist" / "empty" / "empty", ROOT / "dist" / "EpiAge" / "EpiAge")
    empty, ours = map(statistics.median, zip(*(map(first_window, programs) for _ in range(11)), strict=True))
    print(f"first window: {ours:.2f} s; an empty one: {empty:.2f} s; {ours / empty:.2f}x")


if __name__ == "__main__":
    sys.path.insert(0, str(ROOT))
    for chosen in sys.argv[1:] or ("cases", "start"):
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["EPIAGE_HOME"] = scratch
            {"cases": with_many_cases, "start": start_up}[chosen](Path(scratch))
