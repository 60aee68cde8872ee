"""epiage demo --out DIR"""

import argparse
from pathlib import Path

from epiage_desktop.cli import exit_status
from epiage_desktop.cli.output import clear_progress, say, show_progress
from epiage_desktop.example.demo import write_demo
from epiage_desktop.workflows.lab.standing import EXAMPLE_PASSPHRASE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")


def run(args: argparse.Namespace) -> int:
    write_demo(args.out, show_progress)
    clear_progress()
    say(f"Wrote the SIMULATED example in {args.out}. Its users' passphrase is “{EXAMPLE_PASSPHRASE}”.")
    return exit_status.DONE
