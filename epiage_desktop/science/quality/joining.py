"""Which wells make one sample, after the analyst's decisions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from epiage_desktop.domain.hashes import well_id
from epiage_desktop.domain.measurement.plate import Plate, Well
from epiage_desktop.domain.quality.decision import Decision, WellId, in_force


@dataclass(eq=False)
class Placed:
    """A well on its plate, with the decisions in force on it."""

    plate: Plate
    well: Well
    id: WellId
    decisions: list[Decision] = field(default_factory=list)

    def decided(self, *actions: str) -> list[Decision]:
        return [decision for decision in self.decisions if decision.action in actions]

    @property
    def name(self) -> str:
        name = self.well.sample or self.well.name
        return f"{name} (run {self.plate.id[:8]})" if self.decisions and self.decided("separate") else name

    @property
    def excluded(self) -> set[str]:
        """The sites that an analyst left out."""
        every = [reading.site for reading in self.well.readings if reading.site]
        return {site for decision in self.decided("exclude", "replace") for site in decision.sites or every}

    @property
    def dropped(self) -> bool:
        return any(not decision.sites for decision in self.decided("exclude", "replace"))


def place(plates: Iterable[Plate], decisions: Iterable[Decision]) -> list[Placed]:
    """Every well that reads any site of the assay."""
    by_well: dict[WellId, list[Decision]] = {}
    for decision in in_force(decisions):
        for id in decision.wells:
            by_well.setdefault(id, []).append(decision)
    return [
        Placed(plate, well, id := well_id(plate, well), by_well.get(id, []))
        for plate in plates
        for well in plate.wells
        if any(reading.site for reading in well.readings)
    ]


def unconfirmed(wells: Sequence[Placed]) -> tuple[Placed, Placed] | None:
    """Two wells of one name, in two run files, that may be two people: a name is bare, or a label is repeated."""
    if len({each.plate.id for each in wells}) < 2:
        return None
    for first, second in combinations(wells, 2):
        labels = {(each.well.pcr.casefold(), each.well.run.lstrip("0")) for each in (first, second)}
        doubtful = first.plate.id != second.plate.id and (len(labels) == 1 or ("", "") in labels)
        if doubtful and not any(second.id in decision.wells for decision in first.decided("join", "join-as-pcr")):
            return first, second
    return None


def pcr_labels(wells: Sequence[Placed]) -> list[str]:
    """Wells count as runs of one PCR unless a label or the analyst says otherwise, so that no scheme is overstated."""
    spelling = {each.well.pcr.casefold(): each.well.pcr for each in sorted(wells, key=lambda each: each.well.pcr)}
    first = min(filter(None, spelling.values()), default="")
    labels = [spelling[each.well.pcr.casefold()] or first for each in wells]
    apart = sorted({each.plate.id for each in wells if each.decisions and each.decided("join-as-pcr")})
    return [
        f"{label}/{apart.index(each.plate.id) + 1}".lstrip("/") if each.plate.id in apart else label
        for each, label in zip(wells, labels, strict=True)
    ]
