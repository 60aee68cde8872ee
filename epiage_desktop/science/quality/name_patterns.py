"""How well a name pattern, such as {sample}_{pcr}{run}, suits the wells of some plates."""

from collections.abc import Callable, Iterable, Sequence

from epiage_desktop.domain.measurement.plate import Plate, Well
from epiage_desktop.science.quality.control_names import usual_control

# Enough to see how a lab names its wells, and few enough for a preview that follows the analyst's typing.
PLATES_TRIED = 3
WELLS_TRIED = 400  # of each plate

SampleInName = Callable[[str, str], str | None]
"""From a well's name and a pattern, the sample's name. It gives None where the name does not fit."""


def suggested_pattern(plates: Sequence[Plate], patterns: Iterable[str], sample_in: SampleInName) -> str:
    """The first pattern that fits most wells, and makes replicates of some. It is empty if none does."""
    wells: list[Well] = []
    for plate in plates[:PLATES_TRIED]:
        if plate.use != "reference":
            wells += plate.wells[:WELLS_TRIED]
    names = {well.name for well in wells if well.age is None and _is_unsplit_sample(well)}
    for pattern in patterns:
        split_names = [sample_in(name, pattern) for name in names]
        samples = [sample for sample in split_names if sample is not None]
        fits_most_wells = len(samples) > len(wells) / 2
        makes_replicates = len(samples) > len(set(samples))
        if fits_most_wells and makes_replicates:
            return pattern
    return ""


def names_that_do_not_fit(plates: Sequence[Plate], pattern: str, sample_in: SampleInName) -> list[str]:
    """Controls apart, whose names are not expected to fit."""
    names = []
    for plate in plates:
        for well in plate.wells:
            if well.name and _is_unsplit_sample(well) and sample_in(well.name, pattern) is None:
                names.append(well.name)
    return names


def _is_unsplit_sample(well: Well) -> bool:
    return well.name == well.sample and not usual_control(well.name)
