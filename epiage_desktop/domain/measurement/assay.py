"""An assay: which CpGs a lab measures, and at which instrument positions."""

from typing import ClassVar

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.record import Record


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

    def check(self) -> None:
        """Refuses a definition under which a reading could go to the wrong site, or to none."""
        names = [folded(name) for name in self.site_names]
        if not self.name.strip():
            raise Refusal("an assay needs a name.")
        if not names or not all(names):
            raise Refusal("an assay needs at least one site, and each site a name.")
        if twice := [name for name in self.site_names if names.count(folded(name)) > 1]:
            raise Refusal(f"the site {twice[0]} is listed twice.")
        kinds = [folded(one.instrument_assay) for one in self.maps]
        if len(set(kinds)) < len(kinds) or (len(kinds) > 1 and not all(kinds)):
            raise Refusal("where an assay has several kinds of well, each needs its own name on the instrument.")
        for one in self.maps:
            read = [site for site in one.sites if site]
            if unknown := [site for site in read if site not in self.site_names]:
                raise Refusal(f"a position reads {unknown[0]}, which is not a site of the assay.")
            if twice := [site for site in read if read.count(site) > 1]:
                raise Refusal(f"two positions read {twice[0]}.")
        if unread := [name for name in self.site_names if self.maps and all(name not in m.sites for m in self.maps)]:
            raise Refusal(f"no position reads {unread[0]}.")
