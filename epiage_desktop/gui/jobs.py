"""Work done away from the window's thread, whose result comes back to it."""

import inspect
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from epiage_desktop.domain.common.errors import Cancelled, Refusal
from epiage_desktop.gui.worker import Worker

Done = Callable[[Any], object]
Failed = Callable[[Refusal], object]

# Two processes, so that a figure is drawn while a search runs, and survives its Cancel.
COMPUTER = Worker(
    "numpy", "epiage_desktop.figures.style", "epiage_desktop.reports.layout.pdf", "lightgbm", "sklearn.svm"
)
VIEWER = Worker(
    "epiage_desktop.workflows.importing.preview", "charset_normalizer", "numpy", "epiage_desktop.figures.style"
)


@dataclass(eq=False)
class Job:
    owner: QObject
    done: Done | None
    failed: Failed | None
    cancelled: bool = False


class Jobs(QObject):
    progressed = Signal(float, str)
    busy_changed = Signal(bool)
    wrote = Signal()
    failed = Signal(object)  # any error that its job did not take
    _ended = Signal(object, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._computing, self._viewing, self._writing = (ThreadPoolExecutor(1) for _ in range(3))
        self._open: set[Job] = set()
        self._long: set[Job] = set()
        self._writes: set[Job] = set()
        self._views: dict[tuple[int, object], Job] = {}
        self._ended.connect(self._end, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._open

    @property
    def busy(self) -> bool:
        return bool(self._long)

    def warm_up(self) -> None:
        self._computing.submit(COMPUTER.start)
        self._viewing.submit(VIEWER.start)

    def run(
        self,
        owner: QObject,
        doing: str,
        work: Callable[..., Any],
        *arguments: object,
        done: Done | None = None,
        failed: Failed | None = None,
    ) -> None:
        """Long work in a child process, with progress and Cancel. `work` gets `progress` if it takes one."""
        job = Job(owner, done, failed)
        progress = self.progressed.emit if "progress" in inspect.signature(work).parameters else None
        self._long.add(job)
        self.busy_changed.emit(True)
        self.progressed.emit(-1, doing)
        self._submit(self._computing, job, lambda: COMPUTER.call(work, arguments, progress, lambda: job.cancelled))

    def fetch(
        self, owner: QObject, work: Callable[..., Any], *arguments: object, done: Done, failed: Failed | None = None
    ) -> None:
        """Quick work in a child process, for something on show. It replaces the owner's last fetch of `work`."""
        key = (id(owner), getattr(work, "func", work))
        if earlier := self._views.get(key):
            earlier.cancelled = True
        job = self._views[key] = Job(owner, done, failed)
        self._submit(self._viewing, job, lambda: VIEWER.call(work, arguments))

    def write(
        self,
        owner: QObject,
        work: Callable[..., Any],
        *arguments: object,
        done: Done | None = None,
        failed: Failed | None = None,
    ) -> None:
        """A change to the workspace or to files. Writes happen in order, in this process, and are never cancelled."""
        job = Job(owner, done, failed)
        self._writes.add(job)
        self._submit(self._writing, job, lambda: work(*arguments))

    def cancel(self) -> None:
        for job in self._long:
            job.cancelled = True

    def settle(self) -> None:
        """Lets every write finish, and drops all else, before the workspace closes."""
        for job in self._open:
            job.done = job.failed = None
            job.cancelled = job not in self._writes
        self._writing.submit(bool).result()

    def _submit(self, pool: ThreadPoolExecutor, job: Job, call: Callable[[], Any]) -> None:
        def attempt() -> None:
            result, error = None, None
            try:
                result = None if job.cancelled else call()
            except Exception as raised:
                error = raised
            if isValid(self):
                self._ended.emit(job, [result], error)  # in a list, or Qt would turn a tuple or dict into its own kind

        self._open.add(job)
        pool.submit(attempt)

    def _end(self, job: Job, result: list[Any], error: Exception | None) -> None:
        wrote = job in self._writes
        self._views = {key: other for key, other in self._views.items() if other is not job}
        self._writes.discard(job)
        if job in self._long:
            self._long.remove(job)
            self.busy_changed.emit(self.busy)
        try:
            if job.cancelled or isinstance(error, Cancelled):
                return
            alive = isValid(job.owner)
            if error is None:
                if job.done and alive:
                    job.done(result[0])
            elif job.failed and alive and isinstance(error, Refusal):
                job.failed(error)
            else:
                self.failed.emit(error)
        finally:
            if wrote:
                self.wrote.emit()
            self._open.remove(job)
