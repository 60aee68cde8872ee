"""epiage aggregate FILE..."""

import argparse
from pathlib import Path

from epiage_desktop.cli import exit_status
from epiage_desktop.cli.options import workspace_of
from epiage_desktop.cli.output import print_table, say, show_progress
from epiage_desktop.cli.plate_options import add_assay_arguments, add_input_arguments, assay_of, profile_of
from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.domain.quality.finding import notes_of
from epiage_desktop.domain.quality.sample import Sample, SampleSet
from epiage_desktop.reports.layout.csv_table import Cell, fixed
from epiage_desktop.reports.quality.tables import replication
from epiage_desktop.workflows.importing.plates import load_plates
from epiage_desktop.workflows.review.samples import samples_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    add_assay_arguments(parser)
    add_input_arguments(parser)


def run(args: argparse.Namespace) -> int:
    with workspace_of(args) as workspace:
        assay = assay_of(workspace, args)
        profile = profile_of(args)
        loaded = load_plates(
            workspace, args.files, "casework", assay, profile, plate_sheet=args.plate_sheet, progress=show_progress
        )
        say(*loaded.notes)
        sample_set = samples_of(workspace, loaded.plates, assay, join=args.join)
    header = ("sample", "pcrs", "runs", *sample_set.sites, "status", "notes")
    print_table(header, (_row(sample, sample_set) for sample in sample_set.samples))
    return exit_status.DONE


def _row(sample: Sample, sample_set: SampleSet) -> tuple[Cell, ...]:
    means = {} if sample.status == "withheld" else sample.means
    values = [fixed(means.get(site)) for site in sample_set.sites]
    notes = notes_of(sample.findings)
    if sample_set.simulated:
        notes = f"{SIMULATED}. {notes}"
    return (sample.name, *replication(sample), *values, sample.status, notes.strip())
