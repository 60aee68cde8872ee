"""epiage read FILE"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from epiage_desktop.cli import exit_status
from epiage_desktop.cli.options import add_common_arguments, add_sheet_argument, workspace_of
from epiage_desktop.cli.output import print_table, say
from epiage_desktop.domain.measurement.plate import Plate
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.reports.layout.csv_table import Cell
from epiage_desktop.workflows.importing.plates import read_plates

HEADER = ("well", "sample", "assay", "position", "percent", "quality")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    add_sheet_argument(parser)
    add_common_arguments(parser)


def run(args: argparse.Namespace) -> int:
    with workspace_of(args) as workspace:
        loaded = read_plates(workspace, args.file, Profile(sheet=args.sheet, unit=args.unit))
    say(*loaded.notes)
    print_table(HEADER, _rows(loaded.plates))
    return exit_status.DONE


def _rows(plates: Sequence[Plate]) -> Iterator[tuple[Cell, ...]]:
    for plate in plates:
        for well in plate.wells:
            for reading in well.readings:
                yield well.place, well.name, well.instrument_assay, reading.position, reading.percent, reading.quality
