"""A child process for work that would hold up the window. Killing it is how Cancel takes effect at once."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from epiage_desktop.domain.common.errors import Cancelled, Refusal
from epiage_desktop.domain.common.progress import Progress
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.lab.crashes import Crash, trace

PROGRESS_SECONDS = 0.05  # between two reports of progress, and two looks at whether the work is cancelled

Preload = Callable[[], None]
Pipe = Any  # its class differs between Windows and the other systems


class Request(NamedTuple):
    work: Callable[..., Any]
    arguments: Sequence[object]
    reports_progress: bool


class Progressed(NamedTuple):
    share: float
    doing: str


class Outcome(NamedTuple):
    result: Any = None
    error: Exception | None = None


class _ProgressSender:
    def __init__(self, pipe: Pipe) -> None:
        self._pipe = pipe
        self._last_sent = 0.0

    def __call__(self, share: float, doing: str) -> None:
        if time.monotonic() - self._last_sent > PROGRESS_SECONDS:
            self._last_sent = time.monotonic()
            self._pipe.send(Progressed(share, doing))


def _serve(pipe: Pipe, preloads: Sequence[Preload]) -> None:
    """The child process's whole life."""
    progress = _ProgressSender(pipe)
    waiting = list(preloads)
    with suppress(EOFError, OSError, KeyboardInterrupt):  # the window has gone
        while True:
            while waiting and not pipe.poll():
                preload = waiting.pop(0)
                preload()
            pipe.poll(None)  # waits for a request
            pipe.send(_answer_request(pipe, progress))


def _answer_request(pipe: Pipe, progress: Progress) -> Outcome:
    arguments: Sequence[object] = ()
    try:
        work, arguments, reports_progress = pipe.recv()  # this opens any workspace among them, which may be refused
        if reports_progress:
            return Outcome(result=work(*arguments, progress=progress))
        return Outcome(result=work(*arguments))
    except Refusal as refusal:
        return Outcome(error=refusal)
    except Exception as error:
        return Outcome(error=Crash(trace(error)))
    finally:
        for argument in arguments:
            if isinstance(argument, Workspace):
                argument.close()  # an open file cannot be moved on Windows


class Worker:
    """One thread calls it at a time; any thread may cancel."""

    def __init__(self, preloads: Sequence[Preload]) -> None:
        self._preloads = preloads
        self._process: Any = None
        self._pipe: Pipe = None

    def start(self) -> None:
        import multiprocessing  # late, so that the first window does not wait for it

        if self._process and self._process.is_alive():
            return
        context = multiprocessing.get_context("spawn")
        self._pipe, childs_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(childs_end, self._preloads), daemon=True)
        self._process.start()
        childs_end.close()

    def call(
        self,
        work: Callable[..., Any],
        arguments: Sequence[object],
        progress: Progress | None = None,
        is_cancelled: Callable[[], bool] = lambda: False,
    ) -> Any:
        self.start()
        try:
            self._pipe.send(Request(work, arguments, reports_progress=progress is not None))
            outcome = self._await_outcome(progress, is_cancelled)
        except (EOFError, OSError) as error:
            self.stop()
            raise Crash("The worker process ended, perhaps for lack of memory\n") from error
        if outcome.error:
            raise outcome.error
        return outcome.result

    def _await_outcome(self, progress: Progress | None, is_cancelled: Callable[[], bool]) -> Outcome:
        while not is_cancelled():
            if not self._pipe.poll(PROGRESS_SECONDS):
                continue
            answer = self._pipe.recv()
            if isinstance(answer, Outcome):
                return answer
            if progress:
                progress(answer.share, answer.doing)
        self.stop()
        raise Cancelled

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
