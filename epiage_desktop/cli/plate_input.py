"""The options of the commands that take pyrosequencing results, and reading files under them."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from epiage_desktop.cli.common import add_common_arguments, say, show_progress
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.plate import Plate, Use
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.importing.assays import DEFAULT, assay_named, custom_assay
from epiage_desktop.workflows.importing.plates import load_plates


def add_input_arguments(parser: argparse.ArgumentParser, *, assay: bool) -> None:
    if assay:
        which = parser.add_mutually_exclusive_group()
        which.add_argument("--sites", metavar="A,B,…", help="the columns to use, as a custom assay")
        which.add_argument("--assay", default=DEFAULT, metavar="NAME", help="one of the workspace's (default: ELOVL2)")
    pattern = "splits a well's name, as in '{sample}_{pcr}{run}'"
    parser.add_argument("--id-pattern", default="", metavar="PATTERN", help=pattern)
    parser.add_argument("--join", action="store_true", help="a name repeated across run files is one sample")
    parser.add_argument("--tissue", default="", metavar="NAME", help="of samples that state none (default: blood)")
    parser.add_argument("--sheet", default="", metavar="NAME", help="the workbook's sheet, or * for every sheet")
    parser.add_argument("--plate-sheet", type=Path, metavar="FILE", help="says what is in each well")
    parser.add_argument("--dates", choices=("day-first", "month-first"), help="how to read a date such as 03/04/1990")
    add_common_arguments(parser)


def assay_of(workspace: Workspace, args: argparse.Namespace) -> Assay:
    return assay_named(workspace, args.assay) if args.sites is None else custom_assay(args.sites.split(","))


def profile_of(args: argparse.Namespace) -> Profile:
    return Profile(sheet=args.sheet, unit=args.unit, id_pattern=args.id_pattern, tissue=args.tissue, dates=args.dates)


def plates_in(
    workspace: Workspace, paths: Sequence[Path], use: Use, assay: Assay, args: argparse.Namespace
) -> list[Plate]:
    own = use in ("donors", "casework")  # the lab's way of naming wells says nothing of other people's tables
    profile = Profile(
        sheet=args.sheet * own, unit=args.unit, id_pattern=args.id_pattern * own, tissue=args.tissue, dates=args.dates
    )
    sheet = args.plate_sheet if own else None
    loaded = load_plates(workspace, paths, use, assay, profile, plate_sheet=sheet, progress=show_progress)
    for note in loaded.notes:
        say(note)
    return loaded.plates
