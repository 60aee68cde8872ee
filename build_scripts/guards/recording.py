"""A pytest plugin that records which tests fire which rules. GUARDS_FOLDER holds its input and takes its output."""

import ast
import builtins
import json
import os
import time
from pathlib import Path

import pytest

from build_scripts.guards.importing import Node, edit_on_import
from build_scripts.guards.mutant import Mutant

FOLDER = Path(os.environ["GUARDS_FOLDER"])

sightings: set[tuple[str, bool]] = set()  # since the current test or fixture began: a place, and its truth there
sightings_by_fixture: dict[str, set[tuple[str, bool]]] = {}
seconds_by_fixture: dict[str, float] = {}


def probe(place: str, value: object = True) -> object:
    is_array = getattr(value, "ndim", 0) > 0
    if is_array:
        sightings.update([(place, True), (place, False)])
    else:
        sightings.add((place, bool(value)))
    return value


def with_probe(node: Node, mutant: Mutant) -> Node | list[ast.stmt]:
    call = ast.Call(ast.Name("_guard_probe", ast.Load()), [ast.Constant(mutant.place)], keywords=[])
    if isinstance(node, ast.stmt):
        return [ast.Expr(call), node]
    call.args.append(node)
    return call


def pytest_load_initial_conftests():
    builtins._guard_probe = probe  # so that every changed module finds it
    mutants = [Mutant(*fields) for fields in json.loads((FOLDER / "mutants.json").read_bytes())]
    edit_on_import(mutants, with_probe)


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef):
    """A shared fixture runs once, but any test that uses it may be the one to notice."""
    earlier = set(sightings)
    sightings.clear()
    start = time.perf_counter()
    try:
        return (yield)
    finally:
        seconds_by_fixture[fixturedef.argname] = time.perf_counter() - start
        sightings_by_fixture[fixturedef.argname] = set(sightings)
        sightings.update(earlier)


def pytest_runtest_logstart():
    sightings.clear()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.when == "call" and report.passed:
        seen = set(sightings)
        for fixture in item.fixturenames:
            seen |= sightings_by_fixture.get(fixture, set())
        record = {
            "name": item.nodeid,
            "seconds": report.duration,
            "fixture_seconds": sum(seconds_by_fixture.get(fixture, 0) for fixture in item.fixturenames),
            "sightings": sorted(seen),
        }
        with (FOLDER / f"{os.getpid()}.jsonl").open("a", encoding="utf-8") as records:
            print(json.dumps(record), file=records)
    return report
