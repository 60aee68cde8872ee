"""An assay as the rows of its editor, and back."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.measurement.assay import Assay, PositionMap, Site
from epiage_desktop.gui.widgets.inputs import parse_number

UNUSED = "-"  # as the site of a position that the assay does not use
LAST_POSITION = 200  # far more than an instrument reads; a larger number is a slip


class SiteRow(NamedTuple):
    """As it was typed."""

    site: str
    locus: str = ""
    coordinate: str = ""
    instrument_assay: str = ""
    position: str = ""


def rows_of(assay: Assay) -> list[SiteRow]:
    """In the order of the sites, and then the unused positions."""
    site_rows = {site.name: SiteRow(site.name, site.locus, site.coordinate) for site in assay.sites}
    rows = []
    for position_map in assay.maps:
        for position, site_name in enumerate(position_map.sites, 1):
            row = site_rows.get(site_name or "", SiteRow(UNUSED))
            rows.append(row._replace(instrument_assay=position_map.instrument_assay, position=str(position)))
    if not rows:
        return list(site_rows.values())
    order = [*site_rows, UNUSED]
    return sorted(rows, key=lambda row: order.index(row.site))


def assay_from(name: str, rows: Sequence[SiteRow]) -> Assay:
    filled = [row for row in rows if any(row)]
    sites = [Site(row.site, row.locus, row.coordinate) for row in filled if row.site != UNUSED]
    return Assay(name, sites=tuple(dict.fromkeys(sites)), maps=_position_maps(filled))


def _position_maps(rows: Sequence[SiteRow]) -> tuple[PositionMap, ...]:
    """One for each name on the instrument."""
    sites_by_name: dict[str, dict[int, str | None]] = {}
    for row in rows:
        if not row.position:
            continue
        position = round(parse_number(row.position, f"The position of {row.site}", 1, LAST_POSITION))
        site_at = sites_by_name.setdefault(row.instrument_assay, {})
        if position in site_at:
            raise Refusal(f"Two rows have position {position}.")
        site_at[position] = None if row.site == UNUSED else row.site
    maps = []
    for instrument_assay, site_at in sites_by_name.items():
        sites = tuple(site_at.get(position) for position in range(1, max(site_at) + 1))
        maps.append(PositionMap(sites, instrument_assay))
    return tuple(maps)


def with_reversed_positions(rows: Sequence[SiteRow]) -> list[SiteRow]:
    """Within each name on the instrument, the first position becomes the last."""
    positions = Counter(row.instrument_assay for row in rows)
    reversed_rows = []
    for row in rows:
        if row.position.isdecimal():
            row = row._replace(position=str(positions[row.instrument_assay] + 1 - int(row.position)))
        reversed_rows.append(row)
    return reversed_rows
