"""epiage train FILE... --ages FILE --out DIR"""

import argparse
from pathlib import Path

from epiage_desktop.cli.common import add_common_arguments, say, show_progress, workspace_of, write_out
from epiage_desktop.workflows.arrays.clocks import clock_named, clocks
from epiage_desktop.workflows.arrays.training import KINDS, Plan, train_clock

PLATFORMS = ("27K", "450K", "EPIC", "EPICv2")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", type=Path, nargs="+", metavar="FILE", help="array files; only the probes that all share are used"
    )
    parser.add_argument("--ages", type=Path, metavar="FILE", help="sample,age and optionally study")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--model", choices=KINDS, default="elastic-net", help="the last two use another clock's probes")
    parser.add_argument("--probes-of", metavar="CLOCK", help="for filtered and retrained (default: horvath-353)")
    shared = "also keep to the probes of these manifests, lists or array files"
    parser.add_argument("--shared-with", type=Path, nargs="+", default=(), metavar="FILE", help=shared)
    parser.add_argument(
        "--platform", choices=PLATFORMS, nargs="+", default=(), help="drop the clock's probes that these lack"
    )
    parser.add_argument(
        "--study", default="", metavar="COLUMN", help="names each cohort (default: study, else the file)"
    )
    parser.add_argument("--name", default="trained", help="of the new clock")
    parser.add_argument("--seed", type=int, default=0, help="of the folds (default: 0)")
    add_common_arguments(parser)


def run(args: argparse.Namespace) -> None:
    with workspace_of(args) as workspace:
        name = args.probes_of or ("" if args.model == "elastic-net" else "horvath-353")
        basis = clock_named(clocks(workspace), name) if name else None
        plan = Plan(
            args.name, args.model, basis, args.shared_with, args.platform, args.study, args.unit, abs(args.seed)
        )
        trained = train_clock(workspace, args.files, args.ages, plan, show_progress)
    write_out(trained.files(args.out))
    mark = "SIMULATED. " * trained.clock.simulated
    say("\n".join((*trained.notes, mark + trained.clock.training, *(each.sentence for each in trained.accuracies))))
