"""The options of the commands that take pyrosequencing results."""

import argparse
from pathlib import Path

from epiage_desktop.cli.options import add_common_arguments, add_sheet_argument, add_tissue_argument
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.importing.assays import DEFAULT, assay_named, custom_assay


def add_assay_arguments(parser: argparse.ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--sites", metavar="A,B,…", help="the columns to use, as a custom assay")
    either.add_argument("--assay", default=DEFAULT, metavar="NAME", help="one of the workspace's (default: ELOVL2)")


def add_input_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--id-pattern", default="", metavar="PATTERN", help="splits a well's name, as in '{sample}_{pcr}{run}'"
    )
    parser.add_argument("--join", action="store_true", help="a name repeated across run files is one sample")
    add_tissue_argument(parser)
    add_sheet_argument(parser)
    parser.add_argument("--plate-sheet", type=Path, metavar="FILE", help="says what is in each well")
    parser.add_argument("--dates", choices=("day-first", "month-first"), help="how to read a date such as 03/04/1990")
    add_common_arguments(parser)


def assay_of(workspace: Workspace, args: argparse.Namespace) -> Assay:
    if args.sites is None:
        return assay_named(workspace, args.assay)
    return custom_assay(args.sites.split(","))


def profile_of(args: argparse.Namespace) -> Profile:
    return Profile(sheet=args.sheet, unit=args.unit, id_pattern=args.id_pattern, tissue=args.tissue, dates=args.dates)
