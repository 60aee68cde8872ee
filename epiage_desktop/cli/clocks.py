"""epiage clocks FILE... [--ages FILE] [--out DIR]"""

import argparse
from pathlib import Path
from typing import get_args

from epiage_desktop.cli.common import add_common_arguments, print_table, say, show_progress, workspace_of, write_out
from epiage_desktop.domain.arrays.array import ArrayRun
from epiage_desktop.domain.arrays.clock import AgeUnit, Clock
from epiage_desktop.domain.common.errors import Question, Refusal
from epiage_desktop.reports.layout.csv_table import fixed
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.arrays import scoring as arrays
from epiage_desktop.workflows.arrays.clocks import clock_named, clocks, is_clock_file, load_clock, with_clock

HEADER = ("sample", "clock", "age", "filled", "status", "notes", "found", "platform", "correlation", "known_age")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="betas or signals: text, gzip, zip or xlsx")
    parser.add_argument("--ages", type=Path, metavar="FILE", help="known ages (sample,age), to evaluate the clocks")
    parser.add_argument("--by", metavar="COLUMN", help="group the evaluation by platform, file or a column of --ages")
    parser.add_argument("--tissue", default="", metavar="NAME", help="of samples that state none (default: blood)")
    parser.add_argument("--out", type=Path, metavar="DIR", help="also write the report, as PDF and workbook")
    parser.add_argument("--calibrate", metavar="CLOCK", help="validate this clock as a lab method, into --out")
    add_common_arguments(parser)
    own = parser.add_argument_group("a clock of your own, scored beside the others")
    own.add_argument("--clock", type=Path, metavar="FILE", help="a table of coefficients, or a trained clock.json")
    own.add_argument("--transform", choices=("none", "horvath"), help="how a table's score becomes an age")
    own.add_argument("--adult-age", type=float, metavar="AGE", help="of Horvath's transform (default: 20 years)")
    own.add_argument("--age-unit", choices=get_args(AgeUnit), help="what the clock was fitted in (default: years)")
    own.add_argument("--column", metavar="NAME", help="the table's column of coefficients, where it has several")
    own.add_argument("--intercept", type=float, metavar="NUMBER", help="where the table lists none")


def run(args: argparse.Namespace) -> None:
    if args.calibrate and not args.out:
        raise Refusal("--calibrate needs --out, the folder for the method and its validation.")
    with workspace_of(args) as workspace:
        using = clocks(workspace)
        if clock := _own_clock(args):
            using = with_clock(using, clock)
        if args.calibrate:
            clock_named(using, args.calibrate)
        scored = arrays.score_arrays(
            workspace,
            args.files,
            ages=args.ages,
            unit=args.unit,
            tissue=args.tissue,
            hashed=bool(args.out),
            using=using,
            progress=show_progress,
        )
        show_progress(1, "")
        if args.by and not scored.evaluated:
            raise Refusal("--by groups the evaluation, which needs known ages. Give them with --ages.")
        by = args.by and arrays.column_named(scored, args.by)
        for note in scored.notes:
            say(note)
        _say_accuracy(scored, by or "")
        if args.out:
            _write(workspace, scored, by, args)
    rows = (
        (
            sample.name,
            clock.name,
            fixed(result.age, 6),
            result.filled,
            result.status,
            scored.notes_on(sample, clock),
            len(clock.weights) - result.filled,
            sample.platform,
            fixed(sample.correlation, 4),
            sample.known_age,
        )
        for sample in scored.samples
        for clock, result in zip(scored.clocks, sample.ages.values(), strict=True)
    )
    print_table(HEADER, rows)


def _own_clock(args: argparse.Namespace) -> Clock | None:
    options = (args.transform, args.adult_age, args.age_unit, args.column, args.intercept)
    if not args.clock or is_clock_file(args.clock):
        if any(option is not None for option in options):
            raise Refusal("The options that describe a clock apply only to a table of coefficients, given by --clock.")
        return args.clock and load_clock(args.clock, adult_age=None)
    if not args.transform:
        raise Refusal("a table does not say how its score becomes an age. Give --transform.", args.clock.name)
    if args.transform == "none" and args.adult_age is not None:
        raise Refusal("--adult-age belongs to --transform horvath.")
    if args.transform == "horvath" and args.age_unit == "months" and args.adult_age is None:
        raise Refusal("Give --adult-age, in months as the clock was fitted.")
    try:
        return load_clock(
            args.clock,
            adult_age=None if args.transform == "none" else 20.0 if args.adult_age is None else args.adult_age,
            unit=args.age_unit or "years",
            column=args.column or "",
            intercept=args.intercept,
        )
    except Question as question:
        raise Refusal(f"{question.cause} Use --column.", question.file, question.place) from question


def _say_accuracy(scored: ArrayRun, by: str) -> None:
    for each in arrays.evaluate(scored, by) if scored.evaluated else ():
        say(each.sentence)


def _write(workspace: Workspace, scored: ArrayRun, by: str | None, args: argparse.Namespace) -> None:
    if args.calibrate:
        from epiage_desktop.workflows.methods.exports import validation_files

        validation = arrays.calibrate_clock(workspace, scored, args.calibrate, progress=show_progress)
        show_progress(1, "")
        files = validation_files(workspace, validation, args.out)
        say(f"Calibrated on {validation.method.donors} donors; expect a MAD of {validation.method.mad:.2f} years.")
    else:
        from epiage_desktop.reports.layout.render import report_files

        files = report_files(arrays.array_report(workspace, scored, by), args.out, "arrays")
    write_out(files)
