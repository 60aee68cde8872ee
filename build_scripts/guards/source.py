"""The app's source as syntax trees, and the questions that are asked of them."""

import ast
from collections.abc import Iterator
from pathlib import Path

from build_scripts.guards.mutant import Mutant, node_key

PACKAGE = "epiage_desktop"


class Module:
    def __init__(self, root: Path, path: Path) -> None:
        self.file = path.relative_to(root).as_posix()
        self.name = self.file.removesuffix(".py").replace("/", ".")
        self.room = path.parent
        self.tree = ast.parse(path.read_bytes())
        self.nodes = list(ast.walk(self.tree))
        self.parents: dict[ast.AST, ast.AST] = {}
        self.imported_from: dict[str, str] = {}
        self.functions: dict[str, ast.FunctionDef] = {}
        for node in self.nodes:
            self.parents.update(dict.fromkeys(ast.iter_child_nodes(node), node))
            if isinstance(node, ast.ImportFrom):
                self.imported_from.update({alias.name: node.module for alias in node.names})
            elif isinstance(node, ast.FunctionDef):
                self.functions.setdefault(node.name, node)

    def lineage(self, node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
        """Each child with its parent, from `node` up to its function."""
        while node in self.parents and not isinstance(node, ast.FunctionDef):
            yield node, self.parents[node]
            node = self.parents[node]

    def function_around(self, node: ast.AST) -> ast.FunctionDef | None:
        for _, parent in self.lineage(node):
            if isinstance(parent, ast.FunctionDef):
                return parent
        return None

    def values_of(self, name: ast.Name) -> list[ast.expr]:
        """What its function assigns to a name before this use of it."""
        function = self.function_around(name)
        if function is None:
            return []
        values = []
        for node in ast.walk(function):
            if name.id in assigned_names(node) and node.value and _ends_before(node, name):
                values.append(node.value)
        return values

    def additions_to(self, name: ast.Name) -> list[ast.Call]:
        """Where its function appends to the list of that name."""
        function = self.function_around(name)
        if function is None:
            return []
        calls = [node for node in ast.walk(function) if isinstance(node, ast.Call)]
        return [call for call in calls if ast.unparse(call.func) == f"{name.id}.append"]

    def mutant(self, node: ast.stmt | ast.expr, replacement: str, change: str, fires_when: bool | None) -> Mutant:
        return Mutant(
            file=self.file,
            node=node_key(node),
            line=node.lineno,
            original=ast.unparse(node),
            replacement=replacement,
            change=change,
            fires_when=fires_when,
        )


class Source:
    def __init__(self, root: Path) -> None:
        modules = [Module(root, path) for path in sorted((root / PACKAGE).rglob("*.py"))]
        self.modules = {module.name: module for module in modules}

    def home_of(self, name: str, user: Module) -> Module:
        """The module that defines a name which `user` uses."""
        return self.modules.get(user.imported_from.get(name, ""), user)


def assigned_names(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Assign):
        targets = node.targets
    elif isinstance(node, ast.AnnAssign | ast.AugAssign | ast.NamedExpr):
        targets = [node.target]
    else:
        return []
    return [target.id for target in targets if isinstance(target, ast.Name)]


def called_name(call: ast.Call) -> str:
    """`name` of both `name()` and `thing.name()`."""
    return ast.unparse(call.func).rpartition(".")[2]


def return_type(function: ast.FunctionDef) -> str:
    return ast.unparse(function.returns) if function.returns else ""


def is_constant(node: ast.AST | None, *values: object) -> bool:
    return isinstance(node, ast.Constant) and node.value in values


def is_empty(node: ast.expr | None) -> bool:
    return node is None or ast.unparse(node) in ("None", "False", "''", "[]", "()")


def _ends_before(first: ast.stmt | ast.expr, second: ast.expr) -> bool:
    return (first.end_lineno, first.end_col_offset) <= (second.lineno, second.col_offset)
