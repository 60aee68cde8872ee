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
        if not self.name.strip():
            raise Refusal("an assay needs a name.")
        self._check_sites()
        self._check_maps()

    def _check_sites(self) -> None:
        names = [folded(name) for name in self.site_names]
        if not names or not all(names):
            raise Refusal("an assay needs at least one site, and each site a name.")
        for name in self.site_names:
            if names.count(folded(name)) > 1:
                raise Refusal(f"the site {name} is listed twice.")

    def _check_maps(self) -> None:
        if not self.maps:
            return
        instrument_assays = [folded(position_map.instrument_assay) for position_map in self.maps]
        each_has_own_name = all(instrument_assays) and len(set(instrument_assays)) == len(self.maps)
        if len(self.maps) > 1 and not each_has_own_name:
            raise Refusal("where an assay has several kinds of well, each needs its own name on the instrument.")
        for position_map in self.maps:
            sites_read = [site for site in position_map.sites if site]
            for site in sites_read:
                if site not in self.site_names:
                    raise Refusal(f"a position reads {site}, which is not a site of the assay.")
                if sites_read.count(site) > 1:
                    raise Refusal(f"two positions read {site}.")
        for site in self.site_names:
            if not any(site in position_map.sites for position_map in self.maps):
                raise Refusal(f"no position reads {site}.")
