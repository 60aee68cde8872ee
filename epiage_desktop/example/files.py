"""The files of the SIMULATED example lab, as its instruments and staff would have saved them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.example import simulation
from epiage_desktop.example.array_files import example_arrays
from epiage_desktop.reports.layout.csv_table import Cell, csv_text
from epiage_desktop.science.common.metrics import Floats
from epiage_desktop.storage.files import write_files

ID_PATTERN = "{sample}_{pcr}{run}"
REFERENCE = "SIMULATED reference.csv"
DONOR_PLATES = tuple(f"SIMULATED donor plate {number}.csv" for number in range(1, 8))
DONOR_SHEET = "SIMULATED donor ages.csv"
STANDARDS = "SIMULATED standards.csv"
CASE_PLATE = "SIMULATED case plate.csv"

SEED = 2020
SITES = [f"CpG{number}" for number in range(1, 8)]
REFERENCE_PEOPLE = 1028
DONORS = 100
DONORS_PER_PLATE = 15
PCRS = "ABC"
RUNS_PER_PCR = 2
STANDARD_LEVELS = (0, 10, 25, 50, 75, 90, 100)  # percent
CASE_AGES = {"SIM-Stain-1": 34.0, "SIM-Stain-2": 52.0, "SIM-Stain-3": 23.0, "SIM-Stain-4": 61.0}

# Faults for the analyst to meet: a donor's well with no signal, and a value of the case that is flagged "Check".
FAILED_WELL = "SIM-D002_A2"
FLAGGED_WELL = "SIM-Stain-3_B1"
FLAGGED_POSITION = 2

PLATE_ROWS = "ABCDEFGH"
PLATE_COLUMNS = 12
CASE_DAY = 9  # of the month; the donors' plates are run one a day from the 1st
NEW_LOT_DAY = 5


class SimulatedWell(NamedTuple):
    name: str
    percents: Floats | None  # one for each site; None is no signal


@cache
def example_files() -> dict[str, bytes]:
    """By name. They draw on one stream of random numbers, so their order decides their values."""
    random = np.random.default_rng(SEED)
    files = {REFERENCE: _reference_file(random)}
    files |= _donor_files(random)
    files[STANDARDS] = _standards_file(random)
    files[CASE_PLATE] = _case_plate(random)
    return files | example_arrays()


def write_example(folder: Path) -> list[Path]:
    files = {folder / name: data for name, data in example_files().items()}
    write_files(files)
    return list(files)


def _reference_file(random: np.random.Generator) -> bytes:
    ages = np.round(91 * random.beta(1.3, 1.5, REFERENCE_PEOPLE), 1)
    people = np.column_stack([ages, simulation.people(ages, random)]).round(2).tolist()
    rows = [[f"SIM-R{number:04}", *age_and_percents] for number, age_and_percents in enumerate(people, 1)]
    return _table_file("reference set", ["sample", "age", *SITES], rows)


def _donor_files(random: np.random.Generator) -> dict[str, bytes]:
    names = [f"SIM-D{number:03}" for number in range(1, DONORS + 1)]
    ages = np.round(random.uniform(19, 65, DONORS), 1)
    files = {DONOR_SHEET: _table_file("donor ages", ["sample", "age"], list(zip(names, ages.tolist(), strict=True)))}
    wells = _replicate_wells(names, ages, random)
    wells_per_plate = DONORS_PER_PLATE * len(PCRS) * RUNS_PER_PCR
    for index, file_name in enumerate(DONOR_PLATES):
        donor_wells = wells[index * wells_per_plate : (index + 1) * wells_per_plate]
        files[file_name] = _plate_file(file_name, day=index + 1, wells=donor_wells + _control_wells(random))
    return files


def _standards_file(random: np.random.Generator) -> bytes:
    rows = []
    for level in STANDARD_LEVELS:
        readings = simulation.wells(simulation.standard(level), pcrs=3, runs=1, random=random, spread=0.5)
        for percents in readings[:, 0]:
            rows.append([f"{level}%", *np.round(percents, 2).tolist()])
    return _table_file("methylation standards", ["sample", *SITES], rows)


def _case_plate(random: np.random.Generator) -> bytes:
    stain_wells = _replicate_wells(list(CASE_AGES), np.array(list(CASE_AGES.values())), random)
    return _plate_file(CASE_PLATE, day=CASE_DAY, wells=stain_wells + _control_wells(random))


def _replicate_wells(names: Sequence[str], ages: Floats, random: np.random.Generator) -> list[SimulatedWell]:
    truths = simulation.people(ages, random) + simulation.LAB_OFFSET
    wells = []
    for name, truth in zip(names, truths, strict=True):
        readings = simulation.wells(truth, len(PCRS), RUNS_PER_PCR, random)
        for pcr, runs in zip(PCRS, readings, strict=True):
            for run, percents in enumerate(runs, 1):
                well_name = ID_PATTERN.format(sample=name, pcr=pcr, run=run)
                wells.append(SimulatedWell(well_name, None if well_name == FAILED_WELL else percents))
    return wells


def _control_wells(random: np.random.Generator) -> list[SimulatedWell]:
    wells = []
    for level in (0, 100):
        readings = simulation.wells(simulation.standard(level), pcrs=1, runs=1, random=random, spread=0.4)
        wells.append(SimulatedWell(f"{level}% control", readings[0, 0]))
    wells.append(SimulatedWell("NTC", None))
    return wells


def _table_file(title: str, header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> bytes:
    return f"{SIMULATED} {title}: not real measurements\n{csv_text(header, rows)}".encode()


def _plate_file(file_name: str, day: int, wells: Sequence[SimulatedWell]) -> bytes:
    """A PyroMark text export."""
    positions = range(1, len(SITES) + 1)
    header = ["Well", "Assay", "Sample ID", "Note"]
    for position in positions:
        header += [f"Pos. {position} {heading}" for heading in ("Methylation (%)", "Quality", "Warnings")]
    rows = []
    for index, well in enumerate(wells):
        plate_row, plate_column = divmod(index, PLATE_COLUMNS)
        row = [f"{PLATE_ROWS[plate_row]}{plate_column + 1}", "ELOVL2", well.name, ""]
        for position in positions:
            row += _position_cells(well, position)
        rows.append(row)
    lot = "SIM-1" if day < NEW_LOT_DAY else "SIM-2"
    title = f"Run Name:{Path(file_name).stem}\nRun Date:2026-09-{day:02}\nLot:{lot}\n"
    return f"{title}{csv_text(header, rows, ';')}".encode("utf-16")


def _position_cells(well: SimulatedWell, position: int) -> list[str]:
    """The methylation, the quality and the warning."""
    if well.percents is None:
        return ["", "Failed", "Failed due to low peak height"]
    percent = f"{well.percents[position - 1]:.2f}"
    if well.name == FLAGGED_WELL and position == FLAGGED_POSITION:
        return [percent, "Check", "Uncertain due to low peak height"]
    return [percent, "Passed", ""]
