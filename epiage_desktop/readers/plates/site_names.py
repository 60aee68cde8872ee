"""Whether the name that a file gives a position is that of a site."""

from string import digits

from epiage_desktop.domain.common.names import folded, letters_and_digits
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.readers.plates.wells import Position
from epiage_desktop.readers.tables.headings import POSITION, read_coordinate

COUNTED_BACK = "#-"  # from the start codon, as in a service lab's "CpG#-12"
MOST_DIGITS_IN_A_SERIES = 4  # a longer number is a coordinate or a probe's


def site_named_exactly(assay: Assay, position: Position) -> str | None:
    """The site that the file names outright, by its coordinate or by its very name."""
    for text in (position.coordinate, position.label):
        if site := _site_at(assay, text):
            return site
    for name in assay.site_names:
        if _without_spaces(name) == _without_spaces(position.label):
            return name
    return None


def site_named_loosely(assay: Assay, text: str) -> str | None:
    """The site whose name has the same letters and digits, with or without its locus."""
    if COUNTED_BACK in text.replace(" ", ""):
        return None
    letters = letters_and_digits(text)
    for site in assay.sites:
        name = letters_and_digits(site.name)
        locus = letters_and_digits(site.locus)
        if letters in (name, locus + name, name + locus):
            return site.name
    return None


def has_coordinate(position: Position) -> bool:
    return read_coordinate(position.coordinate) is not None or read_coordinate(position.label) is not None


def stem_of(position: Position) -> str:
    """Its label without the number at the end."""
    return letters_and_digits(position.label).rstrip(digits)


def is_a_series(positions: list[Position]) -> bool:
    """Whether the headings only count upwards, as a service lab's do, and name no other probe, locus or place."""
    numbers = []
    for position in positions:
        match = POSITION.fullmatch(folded(position.label))
        if not match or len(match["number"]) > MOST_DIGITS_IN_A_SERIES or position.coordinate:
            return False
        number = int(match["number"])
        numbers.append(-number if COUNTED_BACK in match["gap"] else number)
    return numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _site_at(assay: Assay, text: str) -> str | None:
    wanted = read_coordinate(text)
    if wanted is None:
        return None
    for site in assay.sites:
        coordinate = read_coordinate(site.coordinate)
        if coordinate and coordinate.base == wanted.base and wanted.chromosome in ("", coordinate.chromosome):
            return site.name
    return None


def _without_spaces(text: str) -> str:
    return folded(text).replace(" ", "")
