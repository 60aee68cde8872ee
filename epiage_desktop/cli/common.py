"""What every command shares: its options, its workspace and its output."""

import argparse
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import get_args

from epiage_desktop.domain.common.messages import Text, sentence
from epiage_desktop.domain.measurement.plate import Unit
from epiage_desktop.reports.layout.csv_table import Cell, csv_text
from epiage_desktop.storage.files import write_files
from epiage_desktop.storage.workspace import Workspace


def add_common_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--workspace", type=Path, metavar="FILE", help="use this lab's assays, limits and approvals")
    parser.add_argument("--unit", choices=get_args(Unit), help="the scale of the input, where it is not the usual one")


def workspace_of(args: argparse.Namespace) -> Workspace:
    """The named workspace, which a command reads and never changes, or the defaults."""
    return Workspace.open(args.workspace, read_only=True) if args.workspace else Workspace.in_memory()


def print_table(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    sys.stdout.write(csv_text(header, rows))


def say(text: Text) -> None:
    print(sentence(text), file=sys.stderr)


def show_progress(share: float, doing: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{share:4.0%} {doing:<70}" if share < 1 else f"\r{'':75}\r", end="", file=sys.stderr)


def write_out(files: Mapping[Path, bytes]) -> None:
    write_files(files)
    show_progress(1, "")
    say(f"Wrote {', '.join(path.name for path in files)} in {next(iter(files)).parent}")
