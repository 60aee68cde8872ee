"""The names by which one page points to another, and to something on it."""

from dataclasses import dataclass
from enum import Enum, auto


class PageId(Enum):
    START = auto()
    IMPORT = auto()
    VALIDATE = auto()
    METHODS = auto()
    ESTIMATE = auto()
    CASES = auto()
    ARRAYS = auto()
    CONTROLS = auto()
    HISTORY = auto()


class Task(Enum):
    """What a page starts as soon as it is on show."""

    CHOOSE_FILES = auto()
    PASTE_TABLE = auto()
    NEW_CASE = auto()


@dataclass(frozen=True)
class ShowMethod:
    method_id: str


Target = Task | ShowMethod
