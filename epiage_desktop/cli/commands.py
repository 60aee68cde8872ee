"""The commands. Each is imported by a function of its own, so that only the chosen one pays for its imports."""

import argparse
from collections.abc import Callable
from typing import NamedTuple, Protocol


class CommandModule(Protocol):
    def add_arguments(self, parser: argparse.ArgumentParser) -> None: ...

    def run(self, args: argparse.Namespace) -> int:
        """Returns the exit status."""


class Command(NamedTuple):
    summary: str
    load: Callable[[], CommandModule]


def _load_read() -> CommandModule:
    from epiage_desktop.cli import read

    return read


def _load_aggregate() -> CommandModule:
    from epiage_desktop.cli import aggregate

    return aggregate


def _load_search() -> CommandModule:
    from epiage_desktop.cli import search

    return search


def _load_estimate() -> CommandModule:
    from epiage_desktop.cli import estimate

    return estimate


def _load_clocks() -> CommandModule:
    from epiage_desktop.cli import clocks

    return clocks


def _load_train() -> CommandModule:
    from epiage_desktop.cli import train

    return train


def _load_recompute() -> CommandModule:
    from epiage_desktop.cli import recompute

    return recompute


def _load_demo() -> CommandModule:
    from epiage_desktop.cli import demo

    return demo


def _load_verify() -> CommandModule:
    from epiage_desktop.cli import verify

    return verify


def _load_selftest() -> CommandModule:
    from epiage_desktop.cli import selftest

    return selftest


COMMANDS = {
    "read": Command("list a file's readings, a row per well and position", _load_read),
    "aggregate": Command("average the replicates of each sample", _load_aggregate),
    "search": Command("search the CpG combinations, and validate a method on known-age donors", _load_search),
    "estimate": Command("estimate ages with a method", _load_estimate),
    "clocks": Command("score methylation arrays", _load_clocks),
    "train": Command("train an array clock", _load_train),
    "recompute": Command("recompute a case from its disclosure bundle", _load_recompute),
    "demo": Command("run the whole job on the SIMULATED example", _load_demo),
    "verify": Command("check that every record of a workspace is as it was written", _load_verify),
    "selftest": Command("check that this installation gives every known answer", _load_selftest),
}
