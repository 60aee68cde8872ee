"""The options by which a lab scores a clock of its own."""

import argparse
from pathlib import Path
from typing import get_args

from epiage_desktop.domain.arrays.clock import AgeUnit, Clock
from epiage_desktop.domain.common.errors import Question, Refusal
from epiage_desktop.workflows.arrays.clocks import is_clock_file, load_clock

DEFAULT_ADULT_AGE = 20.0  # years, as in Horvath's clock


def add_clock_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("a clock of your own, scored beside the others")
    group.add_argument("--clock", type=Path, metavar="FILE", help="a table of coefficients, or a trained clock.json")
    group.add_argument("--transform", choices=("none", "horvath"), help="how a table's score becomes an age")
    group.add_argument("--adult-age", type=float, metavar="AGE", help="of Horvath's transform (default: 20 years)")
    group.add_argument("--age-unit", choices=get_args(AgeUnit), help="what the clock was fitted in (default: years)")
    group.add_argument("--column", metavar="NAME", help="the table's column of coefficients, where it has several")
    group.add_argument("--intercept", type=float, metavar="NUMBER", help="where the table lists none")


def clock_of(args: argparse.Namespace) -> Clock | None:
    """The one that --clock names, if any."""
    if args.clock and not is_clock_file(args.clock):
        return _clock_from_table(args)
    table_options = (args.transform, args.adult_age, args.age_unit, args.column, args.intercept)
    if any(option is not None for option in table_options):
        raise Refusal("The options that describe a clock apply only to a table of coefficients, given by --clock.")
    if args.clock:
        return load_clock(args.clock, adult_age=None)
    return None


def _clock_from_table(args: argparse.Namespace) -> Clock:
    if not args.transform:
        raise Refusal("a table does not say how its score becomes an age. Give --transform.", args.clock.name)
    try:
        return load_clock(
            args.clock,
            adult_age=_adult_age(args),
            unit=args.age_unit or "years",
            column=args.column or "",
            intercept=args.intercept,
        )
    except Question as question:
        raise Refusal(f"{question.cause} Use --column.", question.file, question.place) from question


def _adult_age(args: argparse.Namespace) -> float | None:
    """None for a clock with no transform."""
    adult_age: float | None = args.adult_age
    if args.transform == "none":
        if adult_age is not None:
            raise Refusal("--adult-age belongs to --transform horvath.")
        return None
    if adult_age is not None:
        return adult_age
    if args.age_unit == "months":
        raise Refusal("Give --adult-age, in months as the clock was fitted.")
    return DEFAULT_ADULT_AGE
