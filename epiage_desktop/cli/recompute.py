"""epiage recompute BUNDLE"""

import argparse
from pathlib import Path

from epiage_desktop.cli.common import print_table, say
from epiage_desktop.cli.estimate import HEADER, result_rows
from epiage_desktop.workflows.casework.recomputing import recompute


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bundle", type=Path, metavar="BUNDLE")


def run(args: argparse.Namespace) -> int:
    found = recompute(args.bundle)
    print_table((*HEADER, "report"), ((*row, id) for id, file in found.files.items() for row in result_rows(file)))
    say(found.verdict)
    return 1 if found.differences else 0
