"""Which of the assays named in an instrument's export belong to the lab's assay."""

import re

from epiage_desktop.domain.common.names import folded, letters_and_digits
from epiage_desktop.domain.measurement.assay import Assay, PositionMap
from epiage_desktop.readers.plates.wells import Position
from epiage_desktop.readers.tables.headings import AGE_LOCI


def position_maps(assay: Assay) -> tuple[PositionMap, ...]:
    """An assay with none reads its sites in order."""
    return assay.maps or (PositionMap(assay.site_names),)


def map_for(assay: Assay, instrument_assay: str) -> PositionMap | None:
    """The one map with that name, or else with a part of that name, or else with no name."""
    maps = position_maps(assay)
    if not instrument_assay and len(maps) == 1:
        return maps[0]
    name = letters_and_digits(instrument_assay)
    same_name = []
    part_of_name = []
    unnamed = []
    for position_map in maps:
        if not position_map.instrument_assay:
            unnamed.append(position_map)
            continue
        map_name = letters_and_digits(position_map.instrument_assay)
        if map_name == name:
            same_name.append(position_map)
        if re.search(rf"{map_name}(?!\d)", name):  # "Assay1" is no part of "Assay12"
            part_of_name.append(position_map)
    for fitting in (same_name, part_of_name, unnamed):
        if len(fitting) == 1:
            return fitting[0]
    return None


def is_of_another_locus(assay: Assay, instrument_assay: str) -> bool:
    """Whether the instrument assay is named after an age locus, and the lab's assay only after others."""
    names = [*_loci_of(assay), *assay.site_names, *(position_map.instrument_assay for position_map in assay.maps)]
    assay_words = " ".join(letters_and_digits(name) for name in names)
    loci = AGE_LOCI.findall(folded(instrument_assay))
    if not loci or not AGE_LOCI.search(assay_words):
        return False
    return not any(locus in assay_words for locus in loci)


def likeliest(assay: Assay, positions: dict[str, list[Position]], position_count: int) -> list[str]:
    """Of these instrument assays, those named after the assay's loci, and of those the ones of the right length."""
    loci = _loci_of(assay)
    named_alike = [name for name in positions if any(locus in letters_and_digits(name) for locus in loci)]
    candidates = named_alike or list(positions)
    return [name for name in candidates if len(positions[name]) == position_count] or candidates


def are_one_assay(instrument_assays: list[str]) -> bool:
    """Whether the names differ in nothing but case and punctuation."""
    return len({letters_and_digits(name) for name in instrument_assays}) <= 1


def _loci_of(assay: Assay) -> set[str]:
    names = [assay.name, *(site.locus for site in assay.sites)]
    return {letters_and_digits(name) for name in names} - {""}
