"""One change to the source that takes a rule, or one of its causes, away."""

import ast
from typing import NamedTuple


class Mutant(NamedTuple):
    file: str  # from the project's root, with forward slashes
    node: str  # the node_key of what is replaced
    line: int
    original: str
    replacement: str
    change: str  # in words
    fires_when: bool | None  # the value of the original at which the change can show; None for any

    @property
    def place(self) -> str:
        return f"{self.file} {self.node}"


def node_key(node: ast.stmt | ast.expr) -> str:
    """The same in every parse of one source."""
    return f"{type(node).__name__} {node.lineno}:{node.col_offset}-{node.end_lineno}:{node.end_col_offset}"
