"""Hashing a large file on another core, while it is read."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.progress import Progress
from epiage_desktop.domain.hashes import sha256_of_blocks
from epiage_desktop.readers.arrays.streams import NEARLY_DONE, PROGRESS_SECONDS, refusing_read_errors

HASHED_BLOCK = 32 << 20  # bytes; large, since the thread waits its turn in Python between blocks


@contextmanager
def hashing(path: Path, progress: Progress) -> Iterator[Callable[[], str]]:
    """Gives a function that waits for the file's SHA-256. Leaving the `with` stops the work."""
    from concurrent.futures import ThreadPoolExecutor, wait

    stop = threading.Event()
    with refusing_read_errors(path.name), ThreadPoolExecutor(1) as pool:
        size_and_time = _size_and_time(path)
        digest = pool.submit(sha256_of_blocks, _blocks_until(stop, path))

        def wait_for_hash() -> str:
            while wait([digest], PROGRESS_SECONDS).not_done:
                progress(NEARLY_DONE, f"Hashing {path.name}")
            if _size_and_time(path) != size_and_time:
                raise Refusal("the file changed while it was read. Wait until it is written in full.", path.name)
            return digest.result()

        try:
            yield wait_for_hash
        finally:
            stop.set()


def _blocks_until(stop: threading.Event, path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        while block := file.read(HASHED_BLOCK):
            if stop.is_set():
                return
            yield block


def _size_and_time(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns
