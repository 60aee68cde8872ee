"""epiage estimate --method METHOD FILE... [--out DIR]"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from epiage_desktop.cli.common import print_table, say, show_progress, workspace_of, write_out
from epiage_desktop.cli.plate_input import add_input_arguments, profile_of
from epiage_desktop.domain.casework.case_file import CaseFile
from epiage_desktop.domain.casework.statement import interval_text
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.method.method import LEVELS
from epiage_desktop.domain.quality.finding import notes_of
from epiage_desktop.reports.layout.csv_table import Cell, fixed
from epiage_desktop.storage.method_file import read_method
from epiage_desktop.workflows.casework.estimates import estimate_ages, estimate_files, read_runs
from epiage_desktop.workflows.platforms.steps import FilesToRead

HEADER = ("sample", "age", "lower", "upper", "status", "notes", "scheme")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="results, or arrays for a clock's method")
    parser.add_argument("--method", type=Path, required=True, metavar="METHOD", help="a method.json")
    parser.add_argument("--out", type=Path, metavar="DIR", help="also write the report, as PDF and workbook")
    parser.add_argument("--level", type=int, choices=LEVELS, default=95, help="of the interval (default: 95)")
    parser.add_argument("--dna-ng", type=float, metavar="NG", help="the DNA input of samples that state none")
    add_input_arguments(parser, assay=False)


def run(args: argparse.Namespace) -> None:
    method = read_method(args.method)
    if args.dna_ng is not None and not 0 <= args.dna_ng < 1e6:
        raise Refusal("--dna-ng must be an amount in nanograms.")
    with workspace_of(args) as workspace:
        files = FilesToRead(args.files, profile_of(args), args.plate_sheet, for_report=bool(args.out))
        runs, notes = read_runs(workspace, method, files, show_progress)
        for note in notes:
            say(note)
        file = estimate_ages(
            workspace, method, runs, level=args.level, join=args.join, tissue=args.tissue, dna_ng=args.dna_ng
        )
        if args.out:
            write_out(estimate_files(workspace, file, args.out))
    if file.stamps:
        say(f"{', '.join(file.stamps)}: these results are not for casework.")
    print_table(HEADER, result_rows(file))


def result_rows(file: CaseFile) -> Iterator[tuple[Cell, ...]]:
    for estimate in (result.estimate for result in file.results):
        notes = [*(f"{stamp}." for stamp in file.stamps), notes_of(estimate.findings)]
        if estimate.scheme and None in (estimate.lower, estimate.upper):
            notes.append(f"{estimate.level}% interval: {interval_text(estimate, file.basis.method)}.")
        ages = map(fixed, (estimate.age, estimate.lower, estimate.upper))
        yield estimate.sample, *ages, estimate.status, " ".join(filter(None, notes)), str(estimate.scheme or "")
