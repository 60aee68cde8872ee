"""Small SIMULATED files, and the shortest way to read each kind."""

import io

import openpyxl

from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.measurement.assay import Assay, PositionMap, Site
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.readers.files.containers import read_grids
from epiage_desktop.readers.plates.donor_sheet import read_donors
from epiage_desktop.readers.plates.reader import PlateReader

SITES = (Site("CpG1", "ELOVL2", "chr6:11044661"), Site("CpG2", "ELOVL2", "chr6:11044655"))
ASSAY = Assay("ELOVL2", SITES, (PositionMap(("CpG1", "CpG2")),))
PROBES = [f"cg{number:08d}" for number in range(1, 31)]


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def grids_of(content):
    return read_grids(as_bytes(content), "f")


def plates_and_notes(content, assay=ASSAY, plate_sheet=None, use="casework", **profile):
    reader = PlateReader("", assay, Profile(**profile), use=use, plate_sheet=plate_sheet)
    plates = reader.read(grids_of(content))
    return plates, [sentence(note) for note in reader.notes]


def plate_of(content, **options):
    [plate], _ = plates_and_notes(content, **options)
    return plate


def wells_of(content, **options):
    return plate_of(content, **options).wells


def notes_of(content, **options):
    return plates_and_notes(content, **options)[1]


def values_of(content, **options):
    """Each well's sample, with its percent at each site."""
    return [
        (well.sample, {reading.site: reading.percent for reading in well.readings})
        for well in wells_of(content, **options)
    ]


def donors_of(content, **profile):
    return read_donors(grids_of(content), Profile(**profile))[0]


def ages_of(content, **profile):
    return {donor.name: donor.age for donor in donors_of(content, **profile)}


def workbook(hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    return saved_book(book)


def saved_book(book):
    book.save(out := io.BytesIO())
    return out.getvalue()


def tall(header, cells, count=3):
    """An array table whose probes all have the same cells."""
    return "".join([f"{header}\n", *(f"{probe},{cells}\n" for probe in PROBES[:count])])
