"""Picks the command, and turns a refusal into a message and an exit status."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from epiage_desktop import __version__
from epiage_desktop.cli import exit_status
from epiage_desktop.cli.commands import COMMANDS
from epiage_desktop.domain.common.errors import Question, Refusal, Topic

HOW_TO_ANSWER: dict[Topic, str] = {
    "unit": "Declare the scale with --unit.",
    "join": "If they are one sample, confirm it with --join.",
    "sheet": "Name the sheet with --sheet.",
}


def main(arguments: Sequence[str]) -> int:
    _write_utf8_everywhere()
    args = _parser(chosen=arguments[0] if arguments else "").parse_args(arguments)
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except Refusal as refusal:
        print(_refusal_line(refusal), file=sys.stderr)
        return exit_status.REFUSED
    except KeyboardInterrupt:
        return exit_status.INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python flushes again as it exits, and must not fail then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return exit_status.DONE
    return status


def _write_utf8_everywhere() -> None:
    """So that the output is the same bytes on Windows."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")


def _parser(chosen: str) -> argparse.ArgumentParser:
    """It lists every command, but knows only the options of the chosen one."""
    parser = argparse.ArgumentParser(
        prog="epiage", description="Age from DNA methylation. With no command, opens the window."
    )
    parser.add_argument("--version", action="version", version=__version__)
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, command in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=command.summary, description=command.summary)
        if name == chosen:
            module = command.load()
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    return parser


def _refusal_line(refusal: Refusal) -> str:
    if isinstance(refusal, Question) and refusal.topic in HOW_TO_ANSWER:
        return f"epiage: {refusal} {HOW_TO_ANSWER[refusal.topic]}"
    return f"epiage: {refusal}".rstrip()
