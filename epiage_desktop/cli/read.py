"""epiage read FILE"""

import argparse
from pathlib import Path

from epiage_desktop.cli.common import add_common_arguments, print_table, say, workspace_of
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.workflows.importing.plates import read_plates


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--sheet", default="", metavar="NAME", help="the workbook's sheet, or * for every sheet")
    add_common_arguments(parser)


def run(args: argparse.Namespace) -> None:
    with workspace_of(args) as workspace:
        loaded = read_plates(workspace, args.file, Profile(sheet=args.sheet, unit=args.unit))
    for note in loaded.notes:
        say(note)
    print_table(
        ("well", "sample", "assay", "position", "percent", "quality"),
        (
            (well.place, well.name, well.instrument_assay, reading.position, reading.percent, reading.quality)
            for plate in loaded.plates
            for well in plate.wells
            for reading in well.readings
        ),
    )
