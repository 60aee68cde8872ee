"""SIMULATED wells and plates as records, with no file behind them."""

from msgspec.structs import replace

from epiage_desktop.domain.hashes import plate_id, well_id
from epiage_desktop.domain.measurement.plate import Plate, Reading, Source, Well
from epiage_desktop.domain.quality.decision import Decision
from epiage_desktop.science.quality.rules import Rules
from epiage_desktop.science.quality.samples import assemble

SITES = ("CpG1", "CpG2")
NO_RESULT = (None, "failed")


def well(name, *cells, **fields):
    """A cell is a percentage, or a percentage with its flag and perhaps a warning."""
    readings = []
    for position, cell in enumerate(cells or (40.0, 50.0), 1):
        parts = cell if isinstance(cell, tuple) else (cell, "passed")
        readings.append(Reading(position, *parts, site=f"CpG{position}"))
    return Well(**{"row": 2, "name": name, "sample": name, "place": "A1", "readings": tuple(readings), **fields})


def blank():
    return well("NTC", NO_RESULT, NO_RESULT)


def plate(*wells, file="run.csv", places=True, **fields):
    """The wells stand in A1, A2 and so on, from row 2. With no places it is a plain table."""
    wells = [replace(unplaced, row=n + 1, place=f"A{n}" if places else "") for n, unplaced in enumerate(wells, 1)]
    return Plate(plate_id(wells), Source(file, "0" * 64), "B", tuple(wells), **fields)


def decision(action, *wells, **fields):
    """Each of `wells` is a plate and the index of one of its wells."""
    ids = tuple(well_id(run, run.wells[index]) for run, index in wells)
    return Decision(**{"action": action, "wells": ids, "reason": "A reason", "id": "1", **fields})


def assembled(*plates, **rules):
    return assemble(plates, SITES, Rules(**rules))


def first_sample(*plates, **rules):
    return assembled(*plates, **rules).samples[0]


def findings_of(sample):
    """The status and the code of each, less the ids of plates and wells."""
    return [
        (finding.status, " ".join(word for word in finding.code.split() if word.isalpha()))
        for finding in sample.findings
    ]


def sentences_of(sample):
    return [str(finding.text) for finding in sample.findings]


def with_unused_position(used_well, percent, quality):
    """With one more reading, at a position that the assay gives no site."""
    unused = Reading(len(used_well.readings) + 1, percent, quality)
    return replace(used_well, readings=(*used_well.readings, unused))
