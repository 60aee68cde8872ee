"""epiage recompute BUNDLE"""

import argparse
from pathlib import Path

from epiage_desktop.cli import exit_status
from epiage_desktop.cli.estimate import HEADER, result_rows
from epiage_desktop.cli.output import print_table, say
from epiage_desktop.workflows.casework.recomputing import recompute


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bundle", type=Path, metavar="BUNDLE")


def run(args: argparse.Namespace) -> int:
    recomputed = recompute(args.bundle)
    rows = []
    for report_id, case_file in recomputed.files.items():
        rows += [(*row, report_id) for row in result_rows(case_file)]
    print_table((*HEADER, "report"), rows)
    say(recomputed.verdict)
    return exit_status.DIFFERENCE_FOUND if recomputed.differences else exit_status.DONE
