"""Picks the command, and turns a refusal into a message and exit status 2."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from epiage_desktop import __version__
from epiage_desktop.domain.common.errors import Question, Refusal

COMMANDS = {
    "read": "list a file's readings, a row per well and position",
    "aggregate": "average the replicates of each sample",
    "search": "search the CpG combinations, and validate a method on known-age donors",
    "estimate": "estimate ages with a method",
    "clocks": "score methylation arrays",
    "train": "train an array clock",
    "recompute": "recompute a case from its disclosure bundle",
    "demo": "run the whole job on the SIMULATED example",
    "verify": "check that every record of a workspace is as it was written",
    "selftest": "check that this installation gives every known answer",
}
ANSWERS = {
    "unit": "Declare the scale with --unit.",
    "join": "If they are one sample, confirm it with --join.",
    "sheet": "Name the sheet with --sheet.",
}


def main(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    parser = argparse.ArgumentParser(
        prog="epiage", description="Age from DNA methylation. With no command, opens the window."
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name in arguments[:1]:  # only the chosen command pays for its imports
            module = import_module(f"epiage_desktop.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(arguments)
    try:
        status: int = args.run(args) or 0
        sys.stdout.flush()
    except Refusal as refusal:
        answer = ANSWERS.get(refusal.topic, "") if isinstance(refusal, Question) else ""
        print(f"epiage: {refusal} {answer}".rstrip(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
