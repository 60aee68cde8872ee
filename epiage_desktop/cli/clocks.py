"""epiage clocks FILE... [--ages FILE] [--out DIR]"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from epiage_desktop.cli import exit_status
from epiage_desktop.cli.clock_options import add_clock_arguments, clock_of
from epiage_desktop.cli.options import add_common_arguments, add_report_argument, add_tissue_argument, workspace_of
from epiage_desktop.cli.output import clear_progress, print_table, say, show_progress, write_out
from epiage_desktop.domain.arrays.array import ArrayRun
from epiage_desktop.domain.arrays.clock import Clock
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.reports.layout.csv_table import Cell, fixed
from epiage_desktop.reports.layout.render import report_files
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.arrays.clocks import clock_named, clocks, with_clock
from epiage_desktop.workflows.arrays.scoring import array_report, calibrate_clock, column_named, evaluate, score_arrays

HEADER = ("sample", "clock", "age", "filled", "status", "notes", "found", "platform", "correlation", "known_age")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="betas or signals: text, gzip, zip or xlsx")
    parser.add_argument("--ages", type=Path, metavar="FILE", help="known ages (sample,age), to evaluate the clocks")
    parser.add_argument("--by", metavar="COLUMN", help="group the evaluation by platform, file or a column of --ages")
    add_tissue_argument(parser)
    add_report_argument(parser)
    parser.add_argument("--calibrate", metavar="CLOCK", help="validate this clock as a lab method, into --out")
    add_common_arguments(parser)
    add_clock_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.calibrate and not args.out:
        raise Refusal("--calibrate needs --out, the folder for the method and its validation.")
    with workspace_of(args) as workspace:
        scored = score_arrays(
            workspace,
            args.files,
            ages=args.ages,
            unit=args.unit,
            tissue=args.tissue,
            hashed=bool(args.out),
            using=_clocks_to_score(workspace, args),
            progress=show_progress,
        )
        clear_progress()
        grouping = _grouping_column(scored, args)
        say(*scored.notes)
        if scored.evaluated:
            say(*(accuracy.sentence for accuracy in evaluate(scored, grouping)))
        if args.calibrate:
            _write_calibration(workspace, scored, args.calibrate, args.out)
        elif args.out:
            write_out(report_files(array_report(workspace, scored, args.by), args.out, "arrays"))
    print_table(HEADER, _rows(scored))
    return exit_status.DONE


def _clocks_to_score(workspace: Workspace, args: argparse.Namespace) -> tuple[Clock, ...]:
    available = clocks(workspace)
    added = clock_of(args)
    if added:
        available = with_clock(available, added)
    if args.calibrate:
        clock_named(available, args.calibrate)  # refuses a wrong name before the files, which are slow to read
    return available


def _grouping_column(scored: ArrayRun, args: argparse.Namespace) -> str:
    if not args.by:
        return ""
    if not scored.evaluated:
        raise Refusal("--by groups the evaluation, which needs known ages. Give them with --ages.")
    return column_named(scored, args.by)


def _write_calibration(workspace: Workspace, scored: ArrayRun, clock_name: str, folder: Path) -> None:
    # Late, since it imports every model, which scoring alone does not need.
    from epiage_desktop.workflows.methods.exports import validation_files

    validation = calibrate_clock(workspace, scored, clock_name, progress=show_progress)
    clear_progress()
    files = validation_files(workspace, validation, folder)
    say(f"Calibrated on {validation.method.donors} donors; expect a MAD of {validation.method.mad:.2f} years.")
    write_out(files)


def _rows(scored: ArrayRun) -> Iterator[tuple[Cell, ...]]:
    for sample in scored.samples:
        for clock in scored.clocks:
            result = sample.ages[clock.name]
            yield (
                sample.name,
                clock.name,
                fixed(result.age),
                result.filled,
                result.status,
                scored.notes_on(sample, clock),
                len(clock.weights) - result.filled,
                sample.platform,
                fixed(sample.correlation, decimals=4),
                sample.known_age,
            )
