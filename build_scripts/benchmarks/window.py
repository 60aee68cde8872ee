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
from epiage_desktop.gui.app import configure_application
from epiage_desktop.gui.session.places import PageId
from epiage_desktop.gui.shell.main_window import MainWindow
from epiage_desktop.gui.shell.pages import PAGE_NAMES
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.casework import cases
from epiage_desktop.workflows.casework.items import free_items
from epiage_desktop.workflows.importing.assays import default_assay
from epiage_desktop.workflows.importing.plates import load_plates, store_plates
from epiage_desktop.workflows.methods.methods import methods

ROOT = Path(__file__).resolve().parents[2]
EMPTY_WINDOW = """
from PySide6.QtWidgets import QApplication, QMainWindow
app = QApplication([]); window = QMainWindow(); window.show(); app.exec()
"""
PLATES = 108
SAMPLES_PER_PLATE = 93  # with the controls, 96 wells
WARM_UP_SECONDS = 5  # for the child processes to import their libraries
STARTS = 11


def simulated_plate(path, plate_number):
    from tests.plates import CONTROLS, TYPICAL, write_plate

    noise = np.random.default_rng(plate_number).normal(0, 2, (SAMPLES_PER_PLATE, len(TYPICAL)))
    values = np.add(TYPICAL, noise).round(2).tolist()
    samples = [(f"SIM-{plate_number}-{number}", row) for number, row in enumerate(values)]
    return write_plate(path, samples + CONTROLS)


def write_big_workspace(folder):
    with Workspace.from_image(demo_image()) as workspace:
        method_id = methods(workspace)[0].id
        assay = default_assay(workspace)
        for plate_number in range(PLATES):
            plate = simulated_plate(folder / "plate.csv", plate_number)
            run_ids, _ = store_plates(workspace, load_plates(workspace, [plate], "casework", assay, Profile()))
            for item in free_items(workspace, run_ids):
                cases.open_case(workspace, Details(f"Case {item.sample}", method_id, (replace(item, tissue="blood"),)))
        workspace.copy_to(folder / "big.epiage")
    return folder / "big.epiage"


def wait_until(condition):
    QApplication.processEvents()
    while not condition():
        time.sleep(0.001)
        QApplication.processEvents()


def rest(seconds):
    end = time.perf_counter() + seconds
    wait_until(lambda: time.perf_counter() > end)


class Stopwatch:
    """Times an action until its jobs have ended, and the longest pause of the window's event loop meanwhile."""

    def __init__(self, jobs):
        self._jobs = jobs
        self._last_tick = time.perf_counter()
        self._longest_pause = 0.0
        self._ticker = QTimer(interval=2, timeout=self._tick)
        self._ticker.start()

    def _tick(self):
        now = time.perf_counter()
        self._longest_pause = max(self._longest_pause, now - self._last_tick)
        self._last_tick = now

    def time(self, name, action, *arguments):
        rest(0.5)
        wait_until(lambda: self._jobs.idle)
        start = time.perf_counter()
        self._last_tick = start
        self._longest_pause = 0.0
        action(*arguments)
        wait_until(lambda: self._jobs.idle)
        self._tick()
        seconds = time.perf_counter() - start
        print(f"{name:40} {seconds:6.2f} s, longest pause {1000 * self._longest_pause:4.0f} ms", flush=True)


def time_many_cases(folder):
    path = write_big_workspace(folder)
    app = QApplication([])
    configure_application(app)
    window = MainWindow()
    window.show()
    rest(WARM_UP_SECONDS)
    wait_until(lambda: window.ready)
    stopwatch = Stopwatch(window.session.jobs)
    stopwatch.time("open the workspace", window.workspaces.open, path)
    for page, name in PAGE_NAMES.items():
        stopwatch.time(f"show {name}", window.session.go_to, page)
    window.session.go_to(PageId.VALIDATE)
    stopwatch.time("search 17,018 models", window.page.ranking.search.setText, "CpG7^2")
    time_casework(window, stopwatch, folder)
    time_cancelling(window)
    window.session.close()


def time_casework(window, stopwatch, folder):
    window.session.go_to(PageId.CASES)
    page = window.page
    stopwatch.time(f"search {len(page.case_ids):,} cases", page.cases.search.setText, "SIM-77-12")
    stopwatch.time("show a case", page.cases.select, page.cases.model.order[0])
    stopwatch.time("make its report", page.preview_report)
    QApplication.activeModalWidget().close()
    stopwatch.time("preview a 96-well export", window.receive_files, [simulated_plate(folder / "new.csv", 999)])
    stopwatch.time("import it, and list its samples", QApplication.activeModalWidget().confirm.click)
    QApplication.activeModalWidget().close()


def time_cancelling(window):
    progress = window.status_bar.progress
    window.workspaces.open_example()
    wait_until(lambda: progress.value() > 100)  # of 1,000: the example is in its validation by then
    start = time.perf_counter()
    window.session.jobs.cancel()
    wait_until(lambda: window.session.jobs.idle)
    print(f"{'cancel a validation':40} {time.perf_counter() - start:6.2f} s")


def has_visible_window(process):
    search = ["xdotool", "search", "--all", "--onlyvisible", "--pid", str(process.pid)]
    return subprocess.run(search, capture_output=True, check=False).returncode == 0


def seconds_to_first_window(program):
    start = time.perf_counter()
    with subprocess.Popen([program], stderr=subprocess.DEVNULL) as process:
        while not has_visible_window(process):
            time.sleep(0.005)
        seconds = time.perf_counter() - start
        process.kill()
    time.sleep(0.3)
    return seconds


def time_start_up(folder):
    (folder / "empty.py").write_text(EMPTY_WINDOW, encoding="utf-8")
    freeze = [sys.executable, "-m", "PyInstaller", "--log-level=ERROR", "--windowed", "empty.py"]
    subprocess.run(freeze, cwd=folder, check=True)
    empty_times = []
    our_times = []
    for _ in range(STARTS):  # in turns, so that other load on the machine falls on both
        empty_times.append(seconds_to_first_window(folder / "dist" / "empty" / "empty"))
        our_times.append(seconds_to_first_window(ROOT / "dist" / "EpiAge" / "EpiAge"))
    empty = statistics.median(empty_times)
    ours = statistics.median(our_times)
    print(f"first window: {ours:.2f} s; an empty one: {empty:.2f} s; {ours / empty:.2f}x")


BENCHMARKS = {"cases": time_many_cases, "start": time_start_up}

if __name__ == "__main__":
    sys.path.insert(0, str(ROOT))
    for chosen in sys.argv[1:] or BENCHMARKS:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["EPIAGE_HOME"] = scratch
            BENCHMARKS[chosen](Path(scratch))
