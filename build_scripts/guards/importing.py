"""Changes modules as they are imported. No file is touched, and no changed bytecode is cached."""

import ast
import sys
from collections.abc import Callable
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path

from build_scripts.guards.mutant import Mutant, node_key

Node = ast.stmt | ast.expr
Edit = Callable[[Node, Mutant], Node | list[ast.stmt]]


def module_name(mutant: Mutant) -> str:
    return mutant.file.removesuffix(".py").replace("/", ".")


def edit_on_import(mutants: list[Mutant], edit: Edit) -> None:
    """`edit` gives what stands in place of each mutant's node."""
    sys.meta_path.insert(0, _Finder(mutants, edit))


class _Finder:
    def __init__(self, mutants: list[Mutant], edit: Edit) -> None:
        self._mutants = mutants
        self._edit = edit

    def find_spec(self, name, path, target=None):
        mutants = [mutant for mutant in self._mutants if module_name(mutant) == name]
        if not mutants:
            return None
        spec = PathFinder.find_spec(name, path)
        spec.loader = _Loader(name, spec.origin, _Editor(mutants, self._edit))
        return spec


class _Editor(ast.NodeTransformer):
    def __init__(self, mutants: list[Mutant], edit: Edit) -> None:
        self.unapplied = {mutant.node: mutant for mutant in mutants}
        self._edit = edit

    def visit(self, node):
        self.generic_visit(node)
        if isinstance(node, Node) and node_key(node) in self.unapplied:
            return self._edit(node, self.unapplied.pop(node_key(node)))
        return node


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, editor: _Editor) -> None:
        super().__init__(name, path)
        self._editor = editor

    def get_code(self, fullname):
        tree = self._editor.visit(ast.parse(Path(self.path).read_bytes()))
        if self._editor.unapplied:
            raise ImportError(f"{self.path} has changed since its rules were found.")
        return compile(ast.fix_missing_locations(tree), self.path, "exec")
