"""Which sample, PCR and run each well is."""

from msgspec.structs import replace

from epiage_desktop.domain.common.messages import Message, listing, message
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.measurement.plate import Well
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.readers.plates.id_pattern import NameParts, split_name
from epiage_desktop.readers.plates.two_ages import check_same_age
from epiage_desktop.readers.tables.table import SheetTable


def name_samples(
    table: SheetTable, wells: list[Well], profile: Profile, notes: list[Message], *, lists_every_well: bool
) -> list[Well]:
    """Unused wells are left out, unless the file is only being listed."""
    named_wells = []
    for well in wells:
        is_listed_anyway = lists_every_well and well.place != ""
        if well.name or well.has_result or is_listed_anyway:
            named_wells.append(_with_sample(table, well, profile))
    nameless = [well.location for well in named_wells if not well.name]
    if nameless and not lists_every_well:
        notes.append(message("reading.nameless-wells", wells=listing(nameless)))
    _check_ages(table, named_wells)
    return named_wells


def _with_sample(table: SheetTable, well: Well, profile: Profile) -> Well:
    parts = _name_parts(table, well, profile.id_pattern)
    return replace(
        well,
        sample=parts.sample,
        pcr=well.pcr or parts.pcr,
        run=well.run or parts.run,
        tissue=well.tissue or profile.tissue,
    )


def _name_parts(table: SheetTable, well: Well, pattern: str) -> NameParts:
    if well.name:
        parts = split_name(well.name, pattern) if pattern else None
        return parts or NameParts(well.name)
    if well.place:
        return NameParts(f"Well {well.place}")
    if table.field("sample"):
        raise table.grid.refusal("the row has results but no sample name.", well.row - 1)
    return NameParts(f"{table.grid.file} row {well.row}")


def _check_ages(table: SheetTable, wells: list[Well]) -> None:
    first_with_age: dict[str, Well] = {}
    for well in wells:
        if well.age is not None:
            earlier = first_with_age.setdefault(folded(well.sample), well)
            check_same_age(table.grid, well.sample, earlier, well)
