"""The files of the SIMULATED example lab, as its instruments and staff would have saved them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.example import simulation
from epiage_desktop.example.array_files import example_arrays
from epiage_desktop.example.simulation import Values
from epiage_desktop.reports.layout.csv_table import Cell, csv_text
from epiage_desktop.storage.files import write_files

ID_PATTERN = "{sample}_{pcr}{run}"
REFERENCE = "SIMULATED reference.csv"
DONOR_PLATES = tuple(f"SIMULATED donor plate {number}.csv" for number in range(1, 8))
DONOR_SHEET = "SIMULATED donor ages.csv"
STANDARDS = "SIMULATED standards.csv"
CASE_PLATE = "SIMULATED case plate.csv"

SITES = [f"CpG{number}" for number in range(1, 8)]
CASE_AGES = {"SIM-Stain-1": 34.0, "SIM-Stain-2": 52.0, "SIM-Stain-3": 23.0, "SIM-Stain-4": 61.0}
DONORS_PER_PLATE = 15
LOW_PEAKS = "due to low peak height"

Row = tuple[str, Values | None]  # a well's name and its values, or no signal


@cache
def example_files() -> dict[str, bytes]:
    random = np.random.default_rng(2020)
    files = {REFERENCE: _reference(random)}

    ages = np.round(random.uniform(19, 65, 100), 1)
    names = [f"SIM-D{number:03}" for number in range(1, len(ages) + 1)]
    files[DONOR_SHEET] = _table("donor ages", ["sample", "age"], list(zip(names, ages.tolist(), strict=True)))
    rows = _replicates(names, ages, random)
    rows[7] = (rows[7][0], None)
    size = DONORS_PER_PLATE * 6
    for index, name in enumerate(DONOR_PLATES):
        files[name] = _plate(name, index + 1, rows[index * size : (index + 1) * size] + _controls(random))

    levels = (0, 10, 25, 50, 75, 90, 100)
    standards = [
        [f"{level}%", *np.round(run[0], 2).tolist()]
        for level in levels
        for run in simulation.wells(simulation.standard(level), 3, 1, random, spread=0.5)
    ]
    files[STANDARDS] = _table("methylation standards", ["sample", *SITES], standards)

    rows = _replicates(list(CASE_AGES), np.array(list(CASE_AGES.values())), random)
    files[CASE_PLATE] = _plate(CASE_PLATE, 9, rows + _controls(random), check="SIM-Stain-3_B1")
    return files | example_arrays()


def write_example(folder: Path) -> list[Path]:
    files = {folder / name: data for name, data in example_files().items()}
    write_files(files)
    return list(files)


def _table(title: str, header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> bytes:
    return f"{SIMULATED} {title}: not real measurements\n{csv_text(header, rows)}".encode()


def _reference(random: np.random.Generator) -> bytes:
    ages = np.round(91 * random.beta(1.3, 1.5, 1028), 1)
    values = np.column_stack([ages, simulation.people(ages, random)]).round(2).tolist()
    rows = [[f"SIM-R{number:04}", *row] for number, row in enumerate(values, 1)]
    return _table("reference set", ["sample", "age", *SITES], rows)


def _replicates(names: Sequence[str], ages: Values, random: np.random.Generator) -> list[Row]:
    truths = simulation.people(ages, random) + simulation.LAB_OFFSET
    return [
        (ID_PATTERN.format(sample=name, pcr=pcr, run=run), values)
        for name, truth in zip(names, truths, strict=True)
        for pcr, runs in zip("ABC", simulation.wells(truth, 3, 2, random), strict=True)
        for run, values in enumerate(runs, 1)
    ]


def _controls(random: np.random.Generator) -> list[Row]:
    low, high = (simulation.wells(simulation.standard(level), 1, 1, random, spread=0.4)[0, 0] for level in (0, 100))
    return [("0% control", low), ("100% control", high), ("NTC", None)]


def _plate(file: str, day: int, rows: Sequence[Row], check: str = "") -> bytes:
    """A PyroMark text export. The well named `check` gets a Check flag at its second position."""
    header = ["Well", "Assay", "Sample ID", "Note"]
    for position in range(1, len(SITES) + 1):
        header += [f"Pos. {position} {part}" for part in ("Methylation (%)", "Quality", "Warnings")]
    lines = []
    for index, (name, values) in enumerate(rows):
        line: list[Cell] = [f"{'ABCDEFGH'[index // 12]}{index % 12 + 1}", "ELOVL2", name, ""]
        for site in range(len(SITES)):
            if values is None:
                line += ["", "Failed", f"Failed {LOW_PEAKS}"]
            elif (name, site) == (check, 1):
                line += [f"{values[site]:.2f}", "Check", f"Uncertain {LOW_PEAKS}"]
            else:
                line += [f"{values[site]:.2f}", "Passed", ""]
        lines.append(line)
    title = f"Run Name:{Path(file).stem}\nRun Date:2026-09-{day:02}\nLot:SIM-{1 + day // 5}\n"
    return f"{title}{csv_text(header, lines, ';')}".encode("utf-16")
