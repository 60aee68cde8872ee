"""Work spread over the processor's cores. NumPy, libsvm and LightGBM release the interpreter while they compute."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from epiage_desktop.domain.common.progress import Progress, silent

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_THREADS = 8  # beyond this they mostly wait for the interpreter


def in_threads(
    work: Callable[[Item], Result], items: Iterable[Item], progress: Progress = silent, doing: str = ""
) -> list[Result]:
    """`work` on each item, in order. If `progress` cancels, the items not yet begun are dropped."""
    pool = ThreadPoolExecutor(min(_usable_cores(), MOST_THREADS))
    try:
        futures = [pool.submit(work, item) for item in items]
        results: list[Result] = []
        for future in futures:
            progress(len(results) / len(futures), doing)
            results.append(future.result())
        return results
    finally:
        pool.shutdown(cancel_futures=True)


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):  # Linux, where a process may be held to some of the cores
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
