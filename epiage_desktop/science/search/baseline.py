"""The simple model that the search is measured against."""

from typing import NamedTuple

from epiage_desktop.domain.measurement.assay import Assay

# The paper's baseline, Z-P1, is linear in these two CpGs of ELOVL2 (GRCh38).
Z_P1_COORDINATES = {"CpG5": "chr6:11044642", "CpG7": "chr6:11044634"}
Z_P1_NAME = "Z-P1 form, refitted"
PAPER_SITES = {"CpG1", "CpG2", "CpG3", "CpG4", "CpG5", "CpG6", "CpG7"}


class Baseline(NamedTuple):
    name: str
    sites: tuple[str, ...]  # it is linear in these


def baseline_for(assay: Assay, sites: tuple[str, ...]) -> Baseline:
    """Z-P1 where the assay has its two CpGs: by their coordinates, or with none, by the paper's seven names."""
    at_coordinates = [site.name for site in assay.sites if site.coordinate in Z_P1_COORDINATES.values()]
    measured = tuple(site for site in at_coordinates if site in sites)
    if len(measured) == len(Z_P1_COORDINATES):
        return Baseline(Z_P1_NAME, measured)
    has_coordinates = any(site.coordinate for site in assay.sites)
    if set(sites) == PAPER_SITES and not has_coordinates:
        return Baseline(Z_P1_NAME, tuple(site for site in sites if site in Z_P1_COORDINATES))
    return Baseline("Linear in every site, refitted", sites)
