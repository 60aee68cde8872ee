"""Which of the assay's sites each position of a file is. Where that would be a guess, it asks."""

from epiage_desktop.domain.common.errors import Question
from epiage_desktop.domain.common.messages import Message, Text, joined, listing, message
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.measurement.assay import Assay, PositionMap
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.readers.plates.instrument_assays import (
    are_one_assay,
    is_of_another_locus,
    likeliest,
    map_for,
    position_maps,
)
from epiage_desktop.readers.plates.site_names import (
    has_coordinate,
    is_a_series,
    site_named_exactly,
    site_named_loosely,
    stem_of,
)
from epiage_desktop.readers.plates.wells import Position, TableWells
from epiage_desktop.readers.tables.headings import position_number
from epiage_desktop.readers.tables.table import SheetTable

SiteMap = dict[int, str | None]  # by position

MAP_THEM = "Map them in the import preview, or name the sites in the file's order with --sites."


class SiteFinder:
    def __init__(self, table: SheetTable, assay: Assay, profile: Profile, notes: list[Message]) -> None:
        self.by_position = False  # whether only its place in the file gave a column its site
        self._table = table
        self._assay = assay
        self._profile = profile
        self._notes = notes
        self._mapped_by_hand = _sites_mapped_by_hand(table, profile)

    def site_maps(self, table_wells: TableWells, *, partial: bool) -> dict[str, SiteMap]:
        """By instrument assay, for those that belong to the lab's assay. With `partial`, some sites may be missing."""
        positions = table_wells.positions
        site_maps = {
            name: self._site_map(name, positions[name], table_wells.ordered) for name in self._our_assays(positions)
        }
        sites_read: set[str] = set()
        for site_map in site_maps.values():
            sites_read.update(site for site in site_map.values() if site)
        if unknown := sorted(sites_read - set(self._assay.site_names)):
            raise self._ask(f"the mapping names {listed(unknown)}, which the assay {self._assay.name} does not have.")
        if not partial or not sites_read:
            self._check_none_missing(sites_read, positions)
        return site_maps

    def _ask(self, cause: str) -> Question:
        return self._table.grid.question("positions", cause, self._table.header)

    def _check_none_missing(self, sites_read: set[str], positions: dict[str, list[Position]]) -> None:
        """Loci in separate wells may come in separate files, so only the kinds of well that are here must be whole."""
        expected: set[str | None] = set()
        for position_map in position_maps(self._assay):
            if not sites_read.isdisjoint(position_map.sites):
                expected.update(position_map.sites)
        if not sites_read:
            expected.update(self._assay.site_names)
        missing = [site for site in self._assay.site_names if site in expected and site not in sites_read]
        if not missing:
            return
        labels = []
        for assay_positions in positions.values():
            labels += [position.label for position in assay_positions]
        cause = f"there is no column for {listed(missing)} (assay {self._assay.name}). The file has {listed(labels)}."
        raise self._table.grid.question("columns", cause, self._table.header)

    # Which wells are of the lab's assay

    def _our_assays(self, positions: dict[str, list[Position]]) -> list[str]:
        names = list(positions)
        ours = [name for name in names if not is_of_another_locus(self._assay, name)]
        headings_name_sites = all(self._any_is_named(assay_positions) for assay_positions in positions.values())
        if names != [""] and not headings_name_sites:
            ours = self._assays_with_a_map(ours, positions)
            self._note_assays_left_out([name for name in names if name not in ours])
        if not ours:
            raise self._ask(f"the file holds the assay {listed(_shown(names))}, and not {self._assay.name}.")
        return ours

    def _assays_with_a_map(self, names: list[str], positions: dict[str, list[Position]]) -> list[str]:
        """A map with no name fits any instrument assay, but only one of them can be the lab's."""
        maps = {}
        for name in names:
            if position_map := map_for(self._assay, name):
                maps[name] = position_map
        rivals = [name for name, position_map in maps.items() if not position_map.instrument_assay]
        if are_one_assay(rivals):
            return list(maps)
        position_count = len(self._profile.positions or maps[rivals[0]].sites)
        chosen = likeliest(self._assay, {name: positions[name] for name in rivals}, position_count)
        if not are_one_assay(chosen):
            raise self._ask(
                f"the file holds the assays {listed(_shown(chosen))}, and more than one could be {self._assay.name}. "
                "Give the assay's name on the instrument in its definition."
            )
        return [name for name in maps if name in chosen or name not in rivals]

    def _note_assays_left_out(self, names: list[str]) -> None:
        if names:
            others = listing(_shown(names))
            self._notes.append(message("reading.other-assays", others=others, assay=self._assay.name))

    # Which site each position is

    def _site_by_hand(self, position: Position) -> str | None:
        return self._mapped_by_hand.get(folded(position.label))

    def _any_is_named(self, positions: list[Position]) -> bool:
        return any(site_named_exactly(self._assay, position) or self._site_by_hand(position) for position in positions)

    def _site_map(self, instrument_assay: str, positions: list[Position], ordered: bool) -> SiteMap:
        if self._profile.positions:
            sites = self._in_order(positions, self._profile.positions)
        elif self._any_is_named(positions):
            sites = self._by_name(positions)
        else:
            sites = self._without_exact_names(positions, map_for(self._assay, instrument_assay), ordered)
        for position in positions:
            if site := self._site_by_hand(position):
                sites[position.number] = site
        self._check_each_site_once(positions, sites)
        return sites

    def _check_each_site_once(self, positions: list[Position], sites: SiteMap) -> None:
        sites_given = list(sites.values())
        for site in self._assay.site_names:
            if sites_given.count(site) > 1:
                labels = [position.label for position in positions if sites[position.number] == site]
                raise self._ask(f"{listed(labels)} all give {site}. Keep one.")

    def _in_order(self, positions: list[Position], sites: tuple[str | None, ...]) -> SiteMap:
        count = max((position.number for position in positions), default=0)
        if count != len(sites):
            cause = f"the file has {count} positions, but the assay {self._assay.name} reads {len(sites)}."
            raise self._ask(f"{cause} {MAP_THEM}")
        self.by_position = True
        return {position.number: sites[position.number - 1] for position in positions}

    def _by_name(self, positions: list[Position]) -> SiteMap:
        taken_by_hand = {self._site_by_hand(position) for position in positions} - {None}
        sites: SiteMap = {}
        for position in positions:
            site = site_named_exactly(self._assay, position) or site_named_loosely(self._assay, position.label)
            sites[position.number] = None if site in taken_by_hand else site
        if not taken_by_hand:
            self._check_numbered_as_the_assay(positions, sites)
        return sites

    def _check_numbered_as_the_assay(self, positions: list[Position], sites: SiteMap) -> None:
        """CpG1 of a file with nine CpGs need not be CpG1 of an assay with seven."""
        matched = [position for position in positions if sites[position.number]]
        if not self._assay.maps or all(has_coordinate(position) for position in matched):
            return
        stems = {stem_of(position) for position in matched}
        extra = [position.label for position in positions if not sites[position.number] and stem_of(position) in stems]
        if extra and len(positions) > max(len(position_map.sites) for position_map in self._assay.maps):
            raise self._ask(
                f"the file also has {listed(extra)}, so it may number its CpGs otherwise than the assay "
                f"{self._assay.name} does. {MAP_THEM}"
            )

    def _without_exact_names(
        self, positions: list[Position], position_map: PositionMap | None, ordered: bool
    ) -> SiteMap:
        no_sites: SiteMap = dict.fromkeys(position.number for position in positions)
        loose_sites = self._by_loose_name(positions)
        numbers = [position_number(position.label) for position in positions]
        if position_map is None:
            return no_sites if any(numbers) else loose_sites
        if all(numbers):
            return self._by_instrument_number(positions, position_map, loose_sites)
        if any(loose_sites.values()):
            if ordered and self._assay.maps:
                self._check_in_the_assays_order(positions, position_map, loose_sites)
            return self._by_name(positions)
        if ordered and is_a_series(positions) and len(positions) == len(position_map.sites):
            labels = listing(position.label for position in positions)
            sites = joined((site or "-" for site in position_map.sites), ", ")
            self._notes.append(message("reading.sites-by-order", labels=labels, sites=sites))
            return self._in_order(positions, position_map.sites)
        return no_sites

    def _by_loose_name(self, positions: list[Position]) -> SiteMap:
        sites = {}
        for position in positions:
            text = position.name if position_number(position.label) else position.label
            sites[position.number] = site_named_loosely(self._assay, text)
        return sites

    def _by_instrument_number(
        self, positions: list[Position], position_map: PositionMap, loose_sites: SiteMap
    ) -> SiteMap:
        sites = self._in_order(positions, position_map.sites)
        if all(loose_sites.values()) and loose_sites != sites and not self._assay.confirmed:
            names = listed(position.name for position in positions)
            raise self._ask(f"the positions are named {names}, against the assay's order. {MAP_THEM}")
        return sites

    def _check_in_the_assays_order(
        self, positions: list[Position], position_map: PositionMap, loose_sites: SiteMap
    ) -> None:
        in_file_order = [site for site in loose_sites.values() if site]
        in_assay_order = [site for site in position_map.sites if site and site in in_file_order]
        if in_file_order != in_assay_order:
            labels = listed(position.label for position in positions)
            raise self._ask(
                f"the columns run {labels}, but the assay {self._assay.name} reads {listed(in_assay_order)}. "
                f"A digit in a heading does not say which CpG it is. {MAP_THEM}"
            )


def _shown(instrument_assays: list[str]) -> list[Text]:
    return [name or message("reading.unnamed-assay") for name in instrument_assays]


def _sites_mapped_by_hand(table: SheetTable, profile: Profile) -> dict[str, str]:
    """By the folded heading of each column that the analyst gave a site, and by the label of its position."""
    by_heading = {folded(column.heading): column.site for column in profile.columns if column.site}
    by_label = {}
    for field in table.fields:
        if folded(field.heading) in by_heading:
            by_label[folded(field.label)] = by_heading[folded(field.heading)]
    return by_heading | by_label
