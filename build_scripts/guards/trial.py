"""Runs tests against one mutant, in a process of its own. Its input is JSON: the mutant, and the tests in order."""

import ast
import importlib
import json
import sys

import pytest

from build_scripts.guards.importing import Node, edit_on_import, module_name
from build_scripts.guards.mutant import Mutant

# Exit statuses that neither Python nor pytest uses, so that a crash is never taken for an outcome.
KILLED = 10
SURVIVED = 11

WINDOW_TESTS = "tests/gui/"


class Selection:
    """A pytest plugin that runs just these tests, in this order, and sees whether one fails."""

    def __init__(self, tests: list[str]) -> None:
        self._tests = tests
        self.has_failure = False

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items):
        by_name = {item.nodeid: item for item in items}
        items[:] = [by_name[test] for test in self._tests]

    def pytest_runtest_logreport(self, report):
        if report.failed:
            self.has_failure = True


def mutated(node: Node, mutant: Mutant) -> Node:
    [statement] = ast.parse(mutant.replacement).body
    return statement if isinstance(node, ast.stmt) else statement.value


def main() -> int:
    fields, tests = json.load(sys.stdin)
    mutant = Mutant(*fields)
    edit_on_import([mutant], mutated)
    importlib.import_module(module_name(mutant))  # a mutant that cannot be imported stops here, and is no kill
    files = dict.fromkeys(test.partition("::")[0] for test in tests)
    options = ["--exitfirst", "--quiet", "--tb=no", "--assert=plain", "-p", "no:cacheprovider"]
    if not any(file.startswith(WINDOW_TESTS) for file in files):
        options += ["-p", "no:pytest-qt"]  # it takes half a second to load Qt
    selection = Selection(tests)
    status = pytest.main([*options, *files], plugins=[selection])
    if selection.has_failure:  # the status would also count a test file that cannot be imported
        return KILLED
    if status == pytest.ExitCode.OK:
        return SURVIVED
    return status


if __name__ == "__main__":
    sys.exit(main())
