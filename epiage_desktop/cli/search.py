"""epiage search --donors FILE... --out DIR"""

import argparse
from pathlib import Path
from typing import get_args

from epiage_desktop.cli import exit_status
from epiage_desktop.cli.options import workspace_of
from epiage_desktop.cli.output import say, show_progress, write_out
from epiage_desktop.cli.plate_options import add_assay_arguments, add_input_arguments, assay_of, profile_of
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.method.combination import model_number
from epiage_desktop.domain.method.method import Procedure
from epiage_desktop.domain.method.validation import Settings
from epiage_desktop.domain.quality.sample import parse_scheme
from epiage_desktop.science.models.equation import parse_equation
from epiage_desktop.workflows.methods.from_files import SearchRequest, rank_files, validate_files

# By their names on the command line. A model is hand-picked with --pick.
PROCEDURES: dict[str, Procedure] = {
    procedure.replace(" ", "-"): procedure for procedure in get_args(Procedure) if procedure != "hand-picked"
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--donors", type=Path, nargs="+", action="extend", required=True, metavar="FILE")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--reference", type=Path, metavar="FILE", help="without it, the donors alone are used")
    parser.add_argument("--ages", type=Path, metavar="FILE", help="sample,age, where the measurements carry no age")
    parser.add_argument("--standards", type=Path, metavar="FILE", help="methylation standards, for PCR-bias curves")
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--procedure", choices=PROCEDURES, help="which becomes the method (default: calibrated)")
    either.add_argument("--pick", metavar="FAMILY:TERMS", help="a ranked model instead, such as MQR:CpG6+CpG7^2")
    parser.add_argument("--equation", metavar="TEXT", help="a published equation to validate beside the others")
    parser.add_argument("--scheme", metavar="2x1", help="the replicate scheme to rank by (default: all wells)")
    parser.add_argument("--hold-out", type=int, default=0, metavar="N", help="reference people to set aside")
    parser.add_argument("--min-dna-ng", type=float, metavar="NG", help="the least DNA input that the donors had")
    parser.add_argument("--name", default="", help="the method's name")
    parser.add_argument("--seed", type=int, default=0, help="of the folds and resamples (default: 0)")
    parser.add_argument("--ranking-only", action="store_true", help="write ranking.csv and stop")
    add_assay_arguments(parser)
    add_input_arguments(parser)


def run(args: argparse.Namespace) -> int:
    with workspace_of(args) as workspace:
        assay = assay_of(workspace, args)
        request = SearchRequest(
            assay=assay,
            settings=_settings(args, assay),
            donors=args.donors,
            ages=args.ages,
            reference=args.reference,
            standards=args.standards,
            profile=profile_of(args),
            plate_sheet=args.plate_sheet,
            join=args.join,
        )
        search = rank_files if args.ranking_only else validate_files
        outcome = search(workspace, request, args.out, on_note=say, progress=show_progress)
    write_out(outcome.files)
    say("\n".join(sentence(note) for note in outcome.notes))
    return exit_status.DONE


def _settings(args: argparse.Namespace, assay: Assay) -> Settings:
    return Settings(
        procedure="hand-picked" if args.pick else PROCEDURES[args.procedure or "calibrated"],
        scheme=parse_scheme(args.scheme) if args.scheme else None,
        hold_out=args.hold_out,
        pick=model_number(assay.site_names, args.pick) if args.pick else None,
        equation=parse_equation(args.equation, assay.site_names) if args.equation else None,
        name=args.name,
        min_dna_ng=args.min_dna_ng,
        seed=args.seed,
    )
