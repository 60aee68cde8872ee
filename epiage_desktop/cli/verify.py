"""epiage verify WORKSPACE"""

import argparse
from pathlib import Path

from epiage_desktop.cli import exit_status
from epiage_desktop.workflows.lab.backups import holds_head, verify


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("workspace", type=Path, metavar="WORKSPACE")
    parser.add_argument("--head", metavar="HASH", help="also require this history head, as printed on a report")


def run(args: argparse.Namespace) -> int:
    differences, head = verify(args.workspace)
    if differences:
        print("\n".join(differences))
        return exit_status.DIFFERENCE_FOUND
    if args.head and not holds_head(args.workspace, args.head):
        print("The history does not hold that head: this is another workspace, an older copy or a rebuilt one.")
        return exit_status.DIFFERENCE_FOUND
    print(f"Every record is as it was written. History head: {head}")
    return exit_status.DONE
