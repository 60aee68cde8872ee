"""The options that commands share."""

import argparse
from pathlib import Path
from typing import get_args

from epiage_desktop.domain.measurement.plate import Unit
from epiage_desktop.storage.workspace import Workspace


def add_common_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--workspace", type=Path, metavar="FILE", help="use this lab's assays, limits and approvals")
    parser.add_argument("--unit", choices=get_args(Unit), help="the scale of the input, where it is not the usual one")


def add_report_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, metavar="DIR", help="also write the report, as PDF and workbook")


def add_sheet_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--sheet", default="", metavar="NAME", help="the workbook's sheet, or * for every sheet")


def add_tissue_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tissue", default="", metavar="NAME", help="of samples that state none (default: blood)")


def workspace_of(args: argparse.Namespace) -> Workspace:
    """The named workspace, which a command reads and never changes, or the defaults."""
    if args.workspace:
        return Workspace.open(args.workspace, read_only=True)
    return Workspace.in_memory()
