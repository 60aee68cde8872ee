"""epiage train FILE... --ages FILE --out DIR"""

import argparse
from pathlib import Path

from epiage_desktop.cli import exit_status
from epiage_desktop.cli.options import add_common_arguments, workspace_of
from epiage_desktop.cli.output import say, show_progress, write_out
from epiage_desktop.domain.arrays.clock import Clock
from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.arrays.clocks import clock_named, clocks
from epiage_desktop.workflows.arrays.training import KINDS, Plan, train_clock

PLATFORMS = ("27K", "450K", "EPIC", "EPICv2")
DEFAULT_PROBES_OF = "horvath-353"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", type=Path, nargs="+", metavar="FILE", help="array files; only the probes that all share are used"
    )
    parser.add_argument("--ages", type=Path, metavar="FILE", help="sample,age and optionally study")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--model", choices=KINDS, default="elastic-net", help="the last two use another clock's probes")
    parser.add_argument(
        "--probes-of", metavar="CLOCK", help=f"for filtered and retrained (default: {DEFAULT_PROBES_OF})"
    )
    parser.add_argument(
        "--shared-with",
        type=Path,
        nargs="+",
        default=(),
        metavar="FILE",
        help="also keep to the probes of these manifests, lists or array files",
    )
    parser.add_argument(
        "--platform", choices=PLATFORMS, nargs="+", default=(), help="drop the clock's probes that these lack"
    )
    parser.add_argument(
        "--study", default="", metavar="COLUMN", help="names each cohort (default: study, else the file)"
    )
    parser.add_argument("--name", default="trained", help="of the new clock")
    parser.add_argument("--seed", type=int, default=0, help="of the folds (default: 0)")
    add_common_arguments(parser)


def run(args: argparse.Namespace) -> int:
    with workspace_of(args) as workspace:
        plan = Plan(
            name=args.name,
            kind=args.model,
            basis=_clock_whose_probes_are_used(workspace, args),
            shared_with=args.shared_with,
            platforms=args.platform,
            study=args.study,
            unit=args.unit,
            seed=abs(args.seed),  # NumPy takes no negative seed
        )
        trained = train_clock(workspace, args.files, args.ages, plan, show_progress)
    write_out(trained.files(args.out))
    clock = trained.clock
    say(*trained.notes)
    say(f"{SIMULATED}. {clock.training}" if clock.simulated else clock.training)
    say(*(accuracy.sentence for accuracy in trained.accuracies))
    return exit_status.DONE


def _clock_whose_probes_are_used(workspace: Workspace, args: argparse.Namespace) -> Clock | None:
    if args.model == "elastic-net" and not args.probes_of:
        return None
    return clock_named(clocks(workspace), args.probes_of or DEFAULT_PROBES_OF)
