"""Which wells make one sample, after the analyst's decisions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from epiage_desktop.domain.hashes import well_id
from epiage_desktop.domain.measurement.plate import Plate, Well
from epiage_desktop.domain.quality.decision import Action, Decision, WellId, in_force

NO_LABELS = ("", "")


@dataclass(eq=False)
class PlacedWell:
    """A well on its plate, with the decisions in force on it."""

    plate: Plate
    well: Well
    id: WellId
    decisions: list[Decision]

    def decisions_to(self, *actions: Action) -> list[Decision]:
        if not self.decisions:  # as for nearly every well
            return []
        return [decision for decision in self.decisions if decision.action in actions]

    @property
    def name(self) -> str:
        """Of the sample that it belongs to."""
        name = self.well.sample or self.well.name
        if self.decisions_to("separate"):
            return f"{name} (run {self.plate.id[:8]})"
        return name

    @property
    def exclusions(self) -> list[Decision]:
        return self.decisions_to("exclude", "replace")

    @property
    def excluded_sites(self) -> set[str]:
        sites: set[str] = set()
        for decision in self.exclusions:
            sites.update(decision.sites or [reading.site for reading in self.well.readings if reading.site])
        return sites

    @property
    def is_dropped(self) -> bool:
        """Whether an analyst left out the whole well."""
        return any(not decision.sites for decision in self.exclusions)


def place(plates: Iterable[Plate], decisions: Iterable[Decision]) -> list[PlacedWell]:
    """Every well that reads any site of the assay."""
    decisions_by_well: dict[WellId, list[Decision]] = {}
    for decision in in_force(decisions):
        for decided_id in decision.wells:
            decisions_by_well.setdefault(decided_id, []).append(decision)
    placed_wells = []
    for plate in plates:
        for well in plate.wells:
            if any(reading.site for reading in well.readings):
                placed_id = well_id(plate, well)
                placed_wells.append(PlacedWell(plate, well, placed_id, decisions_by_well.get(placed_id, [])))
    return placed_wells


def not_dropped(wells: Iterable[PlacedWell]) -> list[PlacedWell]:
    return [placed for placed in wells if not placed.is_dropped]


def unconfirmed_join(wells: Sequence[PlacedWell]) -> tuple[PlacedWell, PlacedWell] | None:
    """Two wells of one name that may be two people, and that no analyst has joined."""
    if len({placed.plate.id for placed in wells}) < 2:
        return None
    for first, second in combinations(wells, 2):
        if _may_be_two_people(first, second) and not _were_joined(first, second):
            return first, second
    return None


def _may_be_two_people(first: PlacedWell, second: PlacedWell) -> bool:
    """In two run files, only different PCR or run labels show that two wells are meant as replicates."""
    if first.plate.id == second.plate.id:
        return False
    first_labels = _labels(first.well)
    second_labels = _labels(second.well)
    return first_labels == second_labels or NO_LABELS in (first_labels, second_labels)


def _labels(well: Well) -> tuple[str, str]:
    return well.pcr.casefold(), well.run.lstrip("0")


def _were_joined(first: PlacedWell, second: PlacedWell) -> bool:
    return any(second.id in decision.wells for decision in first.decisions_to("join", "join-as-pcr"))


def pcr_labels(wells: Sequence[PlacedWell]) -> list[str]:
    """Wells count as runs of one PCR unless a label or the analyst says otherwise, so that no scheme is overstated."""
    written_labels = sorted(placed.well.pcr for placed in wells if placed.well.pcr)
    spellings = {label.casefold(): label for label in written_labels}
    first_label = min(spellings.values(), default="")
    plates_with_own_pcrs = sorted({placed.plate.id for placed in wells if placed.decisions_to("join-as-pcr")})
    labels = []
    for placed in wells:
        label = spellings.get(placed.well.pcr.casefold(), first_label)
        if placed.plate.id in plates_with_own_pcrs:
            plate_number = plates_with_own_pcrs.index(placed.plate.id) + 1
            label = f"{label}/{plate_number}".lstrip("/")
        labels.append(label)
    return labels
