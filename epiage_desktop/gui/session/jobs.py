"""Work done away from the window's thread, whose result comes back to it."""

import inspect
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from epiage_desktop.domain.common.errors import Cancelled, Refusal
from epiage_desktop.gui.session import preloading
from epiage_desktop.gui.session.worker import Worker

Done = Callable[[Any], object]
Refused = Callable[[Refusal], object]

UNKNOWN_SHARE = -1  # of work that has reported no progress yet

# Two processes, so that a figure is drawn while a search runs, and survives its Cancel.
LONG_WORKER = Worker(preloading.FOR_LONG_WORK)
VIEW_WORKER = Worker(preloading.FOR_VIEWS)


@dataclass(eq=False)
class Job:
    owner: QObject  # its callbacks are dropped if this widget has gone
    done: Done | None
    refused: Refused | None
    cancelled: bool = False
    result: Any = None
    error: Exception | None = None


class Jobs(QObject):
    progressed = Signal(float, str)
    busy_changed = Signal(bool)
    wrote = Signal()
    failed = Signal(object)  # any error that its job did not take
    _ended = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._long_queue = ThreadPoolExecutor(1)
        self._view_queue = ThreadPoolExecutor(1)
        self._write_queue = ThreadPoolExecutor(1)
        self._unfinished: set[Job] = set()
        self._long_jobs: set[Job] = set()
        self._writes: set[Job] = set()
        self._fetches: dict[tuple[int, object], Job] = {}  # by owner and function
        self._ended.connect(self._end, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._unfinished

    @property
    def busy(self) -> bool:
        """Whether long work is in hand."""
        return bool(self._long_jobs)

    def start_workers(self) -> None:
        self._long_queue.submit(LONG_WORKER.start)
        self._view_queue.submit(VIEW_WORKER.start)

    def run(
        self,
        owner: QObject,
        doing: str,
        work: Callable[..., Any],
        *arguments: object,
        done: Done | None = None,
        refused: Refused | None = None,
    ) -> None:
        """Long work in a child process, with progress and Cancel. `work` gets `progress` if it takes one."""
        job = Job(owner, done, refused)
        progress = self.progressed.emit if "progress" in inspect.signature(work).parameters else None
        self._long_jobs.add(job)
        self.busy_changed.emit(True)
        self.progressed.emit(UNKNOWN_SHARE, doing)
        self._submit(self._long_queue, job, partial(LONG_WORKER.call, work, arguments, progress, lambda: job.cancelled))

    def fetch(
        self, owner: QObject, work: Callable[..., Any], *arguments: object, done: Done, refused: Refused | None = None
    ) -> None:
        """Quick work in a child process, for something on show. It replaces the owner's last fetch of `work`."""
        key = (id(owner), work)
        if earlier := self._fetches.get(key):
            earlier.cancelled = True
        job = Job(owner, done, refused)
        self._fetches[key] = job
        self._submit(self._view_queue, job, partial(VIEW_WORKER.call, work, arguments))

    def write(
        self,
        owner: QObject,
        work: Callable[..., Any],
        *arguments: object,
        done: Done | None = None,
        refused: Refused | None = None,
    ) -> None:
        """A change to the workspace or to files. Writes happen in order, in this process, and are never cancelled."""
        job = Job(owner, done, refused)
        self._writes.add(job)
        self._submit(self._write_queue, job, partial(work, *arguments))

    def cancel(self) -> None:
        for job in self._long_jobs:
            job.cancelled = True

    def finish_writes_and_drop_the_rest(self) -> None:
        """Call it before the workspace closes."""
        for job in self._unfinished:
            job.done = None
            job.refused = None
            job.cancelled = job not in self._writes
        last_in_queue = self._write_queue.submit(lambda: None)
        last_in_queue.result()

    def _submit(self, queue: ThreadPoolExecutor, job: Job, call: Callable[[], Any]) -> None:
        self._unfinished.add(job)
        queue.submit(self._attempt, job, call)

    def _attempt(self, job: Job, call: Callable[[], Any]) -> None:
        """Runs in a queue's thread."""
        try:
            if not job.cancelled:
                job.result = call()
        except Exception as error:
            job.error = error
        if isValid(self):
            self._ended.emit(job)

    def _end(self, job: Job) -> None:
        """Runs in the window's thread."""
        was_write = job in self._writes
        self._writes.discard(job)
        self._fetches = {key: other for key, other in self._fetches.items() if other is not job}
        if job in self._long_jobs:
            self._long_jobs.remove(job)
            self.busy_changed.emit(self.busy)
        try:
            self._deliver(job)
        finally:
            if was_write:
                self.wrote.emit()
            self._unfinished.remove(job)

    def _deliver(self, job: Job) -> None:
        if job.cancelled or isinstance(job.error, Cancelled):
            return
        owner_exists = isValid(job.owner)
        if job.error is None:
            if job.done and owner_exists:
                job.done(job.result)
        elif job.refused and owner_exists and isinstance(job.error, Refusal):
            job.refused(job.error)
        else:
            self.failed.emit(job.error)
