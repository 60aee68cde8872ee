"""How long work reports to its caller."""

from collections.abc import Callable

Progress = Callable[[float, str], None]
"""Takes the share done, 0 to 1, and what is happening. It may raise `Cancelled`."""


def silent(share: float, doing: str) -> None:
    """Progress that nobody watches."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """Progress for a step that takes up `start` to `end` of the whole."""
    return lambda share, doing: progress(start + share * (end - start), doing)
