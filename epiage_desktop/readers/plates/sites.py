"""Which of the assay's sites each position of a file is. Where that would be a guess, it asks."""

import re

from epiage_desktop.domain.common.errors import Question
from epiage_desktop.domain.common.names import folded, letters_and_digits
from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.measurement.assay import Assay, PositionMap, Site
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.readers.plates.wells import Position, Wells
from epiage_desktop.readers.tables.headings import AGE_LOCI, POSITION, coordinate, position_number
from epiage_desktop.readers.tables.table import Table

SiteMap = dict[int, str | None]  # by position

MAP_THEM = "Map them in the import preview, or name the sites in the file's order with --sites."


class SiteFinder:
    def __init__(self, table: Table, assay: Assay, profile: Profile, partial: bool, notes: list[str]) -> None:
        self.table, self.assay, self.profile, self.partial, self.notes = table, assay, profile, partial, notes
        self.maps = assay.maps or (PositionMap(assay.site_names),)
        self.loci = {
            letters_and_digits(name)
            for name in (assay.name, *(site.locus for site in assay.sites))
            if letters_and_digits(name)
        }
        by_hand = {folded(column.heading): column.site for column in profile.columns if column.site}
        by_label = {folded(f.label): by_hand[folded(f.heading)] for f in table.fields if folded(f.heading) in by_hand}
        self.by_hand = by_hand | by_label
        self.by_position = False  # whether only its place in the file gave a column its site

    def site_maps(self, found: Wells) -> dict[str, SiteMap]:
        """By instrument assay, for those that belong to the lab's assay."""
        maps = {name: self._sites(name, found) for name in self._ours(found.positions)}
        have = {site for own in maps.values() for site in own.values() if site}
        if unknown := sorted(have - set(self.assay.site_names)):
            raise self._ask(f"the mapping names {listed(unknown)}, which the assay {self.assay.name} does not have.")
        # Loci in separate wells may come in separate files.
        wanted = {site for one in self.maps if have & set(one.sites) for site in one.sites if site}
        missing = [site for site in self.assay.site_names if site not in have and (site in wanted or not have)]
        if missing and not (self.partial and have):
            labels = list(dict.fromkeys(position.label for own in found.positions.values() for position in own))
            cause = (
                f"there is no column for {listed(missing)} (assay {self.assay.name}). The file has {listed(labels)}."
            )
            raise self.table.grid.question("columns", cause, self.table.header)
        return maps

    def _ask(self, cause: str) -> Question:
        return self.table.grid.question("positions", cause, self.table.header)

    def _map_for(self, name: str) -> PositionMap | None:
        named = [one for one in self.maps if one.instrument_assay]
        exact = [one for one in named if letters_and_digits(one.instrument_assay) == letters_and_digits(name)]
        within = [
            one
            for one in named
            if re.search(rf"{letters_and_digits(one.instrument_assay)}(?!\d)", letters_and_digits(name))
        ]
        others = [one for one in self.maps if not one.instrument_assay]
        if not name and len(self.maps) == 1:
            return self.maps[0]
        return next((fitting[0] for fitting in (exact, within, others) if len(fitting) == 1), None)

    def _is_named(self, position: Position) -> bool:
        return bool(self._exact(position)) or folded(position.label) in self.by_hand

    def _ours(self, positions: dict[str, list[Position]]) -> list[str]:
        names = list(positions)
        if names == [""] or all(any(map(self._is_named, own)) for own in positions.values()):
            return [name for name in names if not self._is_foreign(name)] or self._none_of(names)
        ours = [name for name in names if self._map_for(name) and not self._is_foreign(name)]
        open_to_any = [name for name in ours if (one := self._map_for(name)) and not one.instrument_assay]
        if len({letters_and_digits(name) for name in open_to_any}) > 1:
            length = len(self.profile.positions or next(one.sites for one in self.maps if not one.instrument_assay))
            chosen = [
                name for name in open_to_any if any(locus in letters_and_digits(name) for locus in self.loci)
            ] or open_to_any
            chosen = [name for name in chosen if len(positions[name]) == length] or chosen
            if len({letters_and_digits(name) for name in chosen}) > 1:
                raise self._ask(
                    f"the file holds the assays {listed(chosen)}, and more than one could be {self.assay.name}. "
                    "Give the assay's name on the instrument in its definition."
                )
            ours = [name for name in ours if name in chosen or name not in open_to_any]
        if others := [name or "(unnamed)" for name in names if name not in ours]:
            self.notes.append(
                f"the wells of {listed(others)} are not of the assay {self.assay.name}, and are left out."
            )
        return ours or self._none_of(names)

    def _none_of(self, names: list[str]) -> list[str]:
        raise self._ask(f"the file holds the assay {listed(names)}, and not {self.assay.name}.")

    def _is_foreign(self, name: str) -> bool:
        """Whether the instrument assay is named after another age locus."""
        own = " ".join(
            (
                *self.loci,
                *map(letters_and_digits, self.assay.site_names),
                *(letters_and_digits(m.instrument_assay) for m in self.maps),
            )
        )
        loci = AGE_LOCI.findall(folded(name))
        return bool(loci and AGE_LOCI.search(own)) and not any(locus in own for locus in loci)

    def _exact(self, position: Position) -> str | None:
        """The site that the file names outright, by its coordinate or by its very name."""
        for text in (position.coordinate, position.label):
            if found := coordinate(text):
                for site in self.assay.sites:
                    if (own := coordinate(site.coordinate)) and own[1] == found[1] and found[0] in ("", own[0]):
                        return site.name
        label = folded(position.label).replace(" ", "")
        return next((name for name in self.assay.site_names if folded(name).replace(" ", "") == label), None)

    def _loose(self, text: str) -> str | None:
        def spellings(site: Site) -> set[str]:
            name = letters_and_digits(site.name)
            return {name, letters_and_digits(site.locus) + name, name + letters_and_digits(site.locus)}

        if "#-" in text.replace(" ", ""):  # counted back from the start codon
            return None
        return next((site.name for site in self.assay.sites if letters_and_digits(text) in spellings(site)), None)

    def _sites(self, name: str, found: Wells) -> SiteMap:
        positions = found.positions[name]
        if self.profile.positions:
            sites = self._in_order(positions, self.profile.positions)
        elif any(map(self._is_named, positions)):
            sites = self._by_name(positions)
        else:
            sites = self._unnamed(positions, self._map_for(name), found.ordered)
        sites |= {one.number: self.by_hand[folded(one.label)] for one in positions if folded(one.label) in self.by_hand}
        used = [site for site in sites.values() if site]
        if twice := [site for site in self.assay.site_names if used.count(site) > 1]:
            labels = [position.label for position in positions if sites[position.number] == twice[0]]
            raise self._ask(f"{listed(labels)} all give {twice[0]}. Keep one.")
        return sites

    def _by_name(self, positions: list[Position]) -> SiteMap:
        by_hand = {site for one in positions if (site := self.by_hand.get(folded(one.label)))}
        sites = {one.number: self._exact(one) or self._loose(one.label) for one in positions}
        if by_hand:
            return {number: None if site in by_hand else site for number, site in sites.items()}
        if self.assay.maps and not all(self._is_placed(one) for one in positions if sites[one.number]):
            stems = {_stem(one.label) for one in positions if sites[one.number]}
            extra = [one.label for one in positions if not sites[one.number] and _stem(one.label) in stems]
            if extra and len(positions) > max(len(one.sites) for one in self.maps):
                raise self._ask(
                    f"the file also has {listed(extra)}, so it may number its CpGs otherwise than the assay "
                    f"{self.assay.name} does. {MAP_THEM}"
                )
        return sites

    @staticmethod
    def _is_placed(position: Position) -> bool:
        return bool(coordinate(position.coordinate) or coordinate(position.label))

    def _unnamed(self, positions: list[Position], own: PositionMap | None, ordered: bool) -> SiteMap:
        labels = [position.label for position in positions]
        nothing: SiteMap = dict.fromkeys(position.number for position in positions)
        loose = {one.number: self._loose(one.name if position_number(one.label) else one.label) for one in positions}
        if own is None:
            return nothing if any(map(position_number, labels)) else loose
        if all(map(position_number, labels)):
            sites = self._in_order(positions, own.sites)
            if all(loose.values()) and loose != sites and not self.assay.confirmed:
                names = listed([position.name for position in positions])
                raise self._ask(f"the positions are named {names}, against the assay's order. {MAP_THEM}")
            return sites
        if any(loose.values()):
            named = [site for site in loose.values() if site]
            in_order = [site for site in own.sites if site in named]
            if ordered and named != in_order and self.assay.maps:
                raise self._ask(
                    f"the columns run {listed(labels)}, but the assay {self.assay.name} reads {listed(in_order)}. "
                    f"A digit in a heading does not say which CpG it is. {MAP_THEM}"
                )
            return self._by_name(positions)
        if not ordered or not _is_a_series(positions) or len(positions) != len(own.sites):
            return nothing
        self.notes.append(
            f"{listed(labels)} are taken in that order as {', '.join(site or '-' for site in own.sites)}."
        )
        return self._in_order(positions, own.sites)

    def _in_order(self, positions: list[Position], sites: tuple[str | None, ...]) -> SiteMap:
        count = max((position.number for position in positions), default=0)
        if count != len(sites):
            cause = f"the file has {count} positions, but the assay {self.assay.name} reads {len(sites)}."
            raise self._ask(f"{cause} {MAP_THEM}")
        self.by_position = True
        return {position.number: sites[position.number - 1] for position in positions}


def _stem(label: str) -> str:
    return letters_and_digits(label).rstrip("0123456789")


def _is_a_series(positions: list[Position]) -> bool:
    """Whether the headings only count upwards, as a service lab's do, and name no other probe, locus or place."""
    numbers = []
    for position in positions:
        match = POSITION.fullmatch(folded(position.label))
        if not match or len(match[3]) > 4 or position.coordinate:
            return False
        numbers.append(int(match[3]) * (-1 if "#-" in match[2] else 1))
    return numbers == list(range(numbers[0], numbers[0] + len(numbers)))
