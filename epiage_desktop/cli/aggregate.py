"""epiage aggregate FILE..."""

import argparse
from pathlib import Path

from epiage_desktop.cli.common import print_table, workspace_of
from epiage_desktop.cli.plate_input import add_input_arguments, assay_of, plates_in
from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.domain.quality.finding import notes_of
from epiage_desktop.reports.layout.csv_table import fixed
from epiage_desktop.reports.quality.tables import replication
from epiage_desktop.workflows.review.samples import samples_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    add_input_arguments(parser, assay=True)


def run(args: argparse.Namespace) -> None:
    with workspace_of(args) as workspace:
        assay = assay_of(workspace, args)
        found = samples_of(workspace, plates_in(workspace, args.files, "casework", assay, args), assay, join=args.join)
    rows = (
        (
            sample.name,
            *replication(sample),
            *(None if sample.status == "withheld" else fixed(sample.means.get(site)) for site in found.sites),
            sample.status,
            f"{f'{SIMULATED}.' * found.simulated} {notes_of(sample.findings)}".strip(),
        )
        for sample in found.samples
    )
    print_table(("sample", "pcrs", "runs", *found.sites, "status", "notes"), rows)
