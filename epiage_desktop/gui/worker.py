"""A child process for work that would hold up the window. Killing it is how Cancel takes effect at once."""

import multiprocessing
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any

from epiage_desktop.domain.common.errors import Cancelled, Refusal
from epiage_desktop.domain.common.progress import Progress
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.lab.crashes import Crash, trace

PROGRESS_SECONDS = 0.05


def _serve(pipe: Any, preload: Sequence[str]) -> None:
    last = 0.0

    def progress(share: float, doing: str) -> None:
        nonlocal last
        if time.monotonic() - last > PROGRESS_SECONDS:
            last = time.monotonic()
            pipe.send(("progress", (share, doing)))

    waiting = list(preload)
    with suppress(EOFError, OSError, KeyboardInterrupt):  # the window has gone
        while True:
            while waiting and not pipe.poll():
                import_module(waiting.pop(0))
            pipe.poll(None)
            arguments: Sequence[object] = ()
            try:
                work, arguments, reports = pipe.recv()
                answer = ("done", work(*arguments, progress=progress) if reports else work(*arguments))
            except Refusal as refusal:
                answer = ("failed", refusal)
            except Exception as error:
                answer = ("failed", Crash(trace(error)))
            for argument in arguments:
                if isinstance(argument, Workspace):
                    argument.close()  # an open file cannot be moved on Windows
            pipe.send(answer)


class Worker:
    """One thread calls it at a time; any thread may cancel."""

    def __init__(self, *preload: str) -> None:
        self._preload = preload
        self._process: Any = None
        self._pipe: Any = None

    def start(self) -> None:
        if not (self._process and self._process.is_alive()):
            context = multiprocessing.get_context("spawn")
            self._pipe, theirs = context.Pipe()
            self._process = context.Process(target=_serve, args=(theirs, self._preload), daemon=True)
            self._process.start()
            theirs.close()

    def call(
        self,
        work: Callable[..., Any],
        arguments: Sequence[object],
        progress: Progress | None = None,
        cancelled: Callable[[], bool] = bool,
    ) -> Any:
        self.start()
        try:
            self._pipe.send((work, arguments, progress is not None))
            while not cancelled():
                if self._pipe.poll(PROGRESS_SECONDS):
                    kind, content = self._pipe.recv()
                    if kind == "done":
                        return content
                    if kind == "failed":
                        raise content
                    if progress:
                        progress(*content)
        except (EOFError, OSError) as error:
            self.stop()
            raise Crash("The worker process ended, perhaps for lack of memory\n") from error
        self.stop()
        raise Cancelled

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
