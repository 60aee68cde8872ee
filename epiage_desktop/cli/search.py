"""epiage search --donors FILE... --out DIR"""

import argparse
from pathlib import Path
from typing import get_args

from epiage_desktop.cli.common import say, show_progress, workspace_of, write_out
from epiage_desktop.cli.plate_input import add_input_arguments, assay_of, plates_in
from epiage_desktop.domain.casework.statement import expected_error
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.domain.method.assessment import left_out_notes
from epiage_desktop.domain.method.combination import model_number
from epiage_desktop.domain.method.method import Procedure
from epiage_desktop.domain.method.validation import Settings
from epiage_desktop.domain.quality.sample import parse_scheme
from epiage_desktop.science.models.equation import parse_equation
from epiage_desktop.workflows.importing.donors import load_ages
from epiage_desktop.workflows.methods.exports import ranking_csv, validation_files
from epiage_desktop.workflows.methods.methods import export_notice, method_stamps
from epiage_desktop.workflows.methods.validation import rank, validate
from epiage_desktop.workflows.review.samples import require_ages, samples_of, with_bias_curves

PROCEDURES = {name.replace(" ", "-"): name for name in get_args(Procedure) if name != "hand-picked"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--donors", type=Path, nargs="+", action="extend", required=True, metavar="FILE")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--reference", type=Path, metavar="FILE", help="without it, the donors alone are used")
    parser.add_argument("--ages", type=Path, metavar="FILE", help="sample,age, where the measurements carry no age")
    parser.add_argument("--standards", type=Path, metavar="FILE", help="methylation standards, for PCR-bias curves")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--procedure", choices=PROCEDURES, help="which becomes the method (default: calibrated)")
    which.add_argument("--pick", metavar="FAMILY:TERMS", help="a ranked model instead, such as MQR:CpG6+CpG7^2")
    parser.add_argument("--equation", metavar="TEXT", help="a published equation to validate beside the others")
    parser.add_argument("--scheme", metavar="2x1", help="the replicate scheme to rank by (default: all wells)")
    parser.add_argument("--hold-out", type=int, default=0, metavar="N", help="reference people to set aside")
    parser.add_argument("--min-dna-ng", type=float, metavar="NG", help="the least DNA input that the donors had")
    parser.add_argument("--name", default="", help="the method's name")
    parser.add_argument("--seed", type=int, default=0, help="of the folds and resamples (default: 0)")
    parser.add_argument("--ranking-only", action="store_true", help="write ranking.csv and stop")
    add_input_arguments(parser, assay=True)


def _settings(args: argparse.Namespace, assay: Assay) -> Settings:
    procedure: Procedure = PROCEDURES[args.procedure or "calibrated"]
    return Settings(
        procedure="hand-picked" if args.pick else procedure,
        scheme=parse_scheme(args.scheme) if args.scheme else None,
        hold_out=args.hold_out,
        pick=model_number(assay.site_names, args.pick) if args.pick else None,
        equation=parse_equation(args.equation, assay.site_names) if args.equation else None,
        name=args.name,
        min_dna_ng=args.min_dna_ng,
        seed=args.seed,
    )


def run(args: argparse.Namespace) -> None:
    with workspace_of(args) as workspace:
        assay = assay_of(workspace, args)
        settings = _settings(args, assay)
        sheets = [load_ages(workspace, args.ages, profile=Profile(dates=args.dates))] if args.ages else []
        plates = plates_in(workspace, args.donors, "donors", assay, args)
        donors, reference = samples_of(workspace, plates, assay, sheets, args.join), None
        require_ages(donors)
        if args.reference:
            plates = plates_in(workspace, [args.reference], "reference", assay, args)
            require_ages(reference := samples_of(workspace, plates, assay, join=args.join))
        if args.ranking_only:
            ranking, notes = rank(donors, reference, settings, show_progress)
            simulated = any(each and each.simulated for each in (donors, reference))
            files = {args.out / "ranking.csv": ranking_csv(ranking, simulated)}
        else:
            if args.standards:
                donors = with_bias_curves(donors, plates_in(workspace, [args.standards], "standards", assay, args))
            validation = validate(workspace, donors, reference, assay, settings, show_progress)
            files = validation_files(workspace, validation, args.out)
            method, assessment = validation.method, validation.assessment
            notes = [
                *validation.notes,
                *left_out_notes(assessment.left_out),
                *assessment.cautions,
                f"{', '.join(method_stamps(workspace, method))}: {method.description}. {expected_error(method)}",
                export_notice(method),
            ]
    write_out(files)
    say("\n".join(map(sentence, notes)))
