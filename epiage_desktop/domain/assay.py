"""An assay: which CpGs a lab measures, and at which instrument positions."""

from typing import ClassVar

from epiage_desktop.domain.record import Record


class Site(Record, frozen=True):
    name: str
    locus: str = ""
    coordinate: str = ""  # such as "chr6:11044661", in the assay's genome build


class PositionMap(Record, frozen=True):
    """What one kind of well reads: a site for each instrument position, or None for a position not used."""

    sites: tuple[str | None, ...]
    instrument_assay: str = ""  # the export's Assay column; empty matches any


class Assay(Record, frozen=True):
    KIND: ClassVar[str] = "assay"

    name: str
    sites: tuple[Site, ...]
    maps: tuple[PositionMap, ...] = ()  # several where loci are read in separate wells
    tissue: str = "blood"
    genome: str = ""
    citation: str = ""
    confirmed: bool = False  # an analyst has checked the position maps

    @property
    def site_names(self) -> tuple[str, ...]:
        return tuple(site.name for site in self.sites)
