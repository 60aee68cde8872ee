"""epiage estimate --method METHOD FILE... [--out DIR]"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from epiage_desktop.cli import exit_status
from epiage_desktop.cli.options import add_report_argument, workspace_of
from epiage_desktop.cli.output import print_table, say, show_progress, write_out
from epiage_desktop.cli.plate_options import add_input_arguments, profile_of
from epiage_desktop.domain.casework.case_file import CaseFile
from epiage_desktop.domain.casework.estimate import Estimate
from epiage_desktop.domain.casework.statement import interval_text
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.method.method import LEVELS
from epiage_desktop.domain.quality.finding import notes_of
from epiage_desktop.reports.layout.csv_table import Cell, fixed
from epiage_desktop.storage.method_file import read_method
from epiage_desktop.workflows.casework.estimates import estimate_ages, estimate_files, read_runs
from epiage_desktop.workflows.platforms.steps import FilesToRead

HEADER = ("sample", "age", "lower", "upper", "status", "notes", "scheme")
IMPOSSIBLE_DNA_NG = 1e6  # a milligram, which no PCR takes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="results, or arrays for a clock's method")
    parser.add_argument("--method", type=Path, required=True, metavar="METHOD", help="a method.json")
    add_report_argument(parser)
    parser.add_argument("--level", type=int, choices=LEVELS, default=95, help="of the interval (default: 95)")
    parser.add_argument("--dna-ng", type=float, metavar="NG", help="the DNA input of samples that state none")
    add_input_arguments(parser)


def run(args: argparse.Namespace) -> int:
    method = read_method(args.method)
    if args.dna_ng is not None and not 0 <= args.dna_ng < IMPOSSIBLE_DNA_NG:
        raise Refusal("--dna-ng must be an amount in nanograms.")
    with workspace_of(args) as workspace:
        files = FilesToRead(args.files, profile_of(args), plate_sheet=args.plate_sheet, for_report=bool(args.out))
        runs, notes = read_runs(workspace, method, files, show_progress)
        say(*notes)
        case_file = estimate_ages(
            workspace, method, runs, level=args.level, join=args.join, tissue=args.tissue, dna_ng=args.dna_ng
        )
        if args.out:
            write_out(estimate_files(workspace, case_file, args.out))
    if case_file.stamps:
        say(f"{', '.join(case_file.stamps)}: these results are not for casework.")
    print_table(HEADER, result_rows(case_file))
    return exit_status.DONE


def result_rows(case_file: CaseFile) -> Iterator[tuple[Cell, ...]]:
    for result in case_file.results:
        estimate = result.estimate
        yield (
            estimate.sample,
            fixed(estimate.age),
            fixed(estimate.lower),
            fixed(estimate.upper),
            estimate.status,
            _notes(estimate, case_file),
            str(estimate.scheme) if estimate.scheme else "",
        )


def _notes(estimate: Estimate, case_file: CaseFile) -> str:
    """The stamps, the findings, and in words an interval that has an open end."""
    notes = [f"{stamp}." for stamp in case_file.stamps]
    if estimate.findings:
        notes.append(notes_of(estimate.findings))
    has_open_end = estimate.lower is None or estimate.upper is None
    if estimate.scheme and has_open_end:
        notes.append(f"{estimate.level}% interval: {interval_text(estimate, case_file.basis.method)}.")
    return " ".join(notes)
