"""Plates: their samples under the rules of casework, and a case's part of them."""

from collections.abc import Collection, Sequence
from math import isfinite, nan

from msgspec.structs import replace

from epiage_desktop.domain.casework.case import Item
from epiage_desktop.domain.casework.case_file import Basis, Runs
from epiage_desktop.domain.common.messages import Text, message
from epiage_desktop.domain.measurement.plate import Plate, Well
from epiage_desktop.domain.method.method import Method
from epiage_desktop.domain.quality.decision import Decision, WellId
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.domain.quality.sample import Sample
from epiage_desktop.science.models.predict import predict
from epiage_desktop.science.platforms.seam import CasePart, Measured, unnamed_source
from epiage_desktop.science.quality.controls import AgeModel, all_values
from epiage_desktop.science.quality.joining import place
from epiage_desktop.science.quality.replicates import mean_of
from epiage_desktop.science.quality.roles import control_in, is_overruled, may_be_control
from epiage_desktop.science.quality.rules import Rules
from epiage_desktop.science.quality.samples import assemble

UNIDENTIFIED = "Unidentified blank"  # a name that `may_be_control` still doubts. Signatures bind to it


def measure(basis: Basis) -> Measured:
    method, details = basis.method, basis.details
    rules = Rules(
        limits=basis.limits,
        decisions=basis.decisions,
        join=basis.join,
        scatter=method.repeatability,  # never the batch's own, or a result would depend on its neighbours
        model=age_model(method),
        casework=True,
        strict=basis.strict,
        only=details.wells if details.is_case else None,
    )
    sample_set = assemble(basis.plates, method.assay.site_names, rules)
    quality = sample_set.quality
    assert quality is not None
    if details.is_case:  # all of a case's decisions concern it, even those on wells that it may not see
        sample_set = replace(sample_set, quality=replace(quality, decisions=basis.decisions))
    wells = {use.sample: use.id for use in quality.wells if not use.is_control}
    return Measured(sample_set, wells)


def unchecked_means(basis: Basis, reported: Sample) -> dict[str, float]:
    """From the basis's own readings, of the wells and sites that the reported sample used."""
    values_by_well = {(plate.id, well.row): all_values(well) for plate in basis.plates for well in plate.wells}
    replicates = []
    for replicate in reported.replicates:
        readings = values_by_well.get((replicate.plate, replicate.row), {})
        used = {site: value for site, value in readings.items() if site in replicate.values}
        replicates.append(replace(replicate, values=used))
    return mean_of(replicates, basis.method.assay.site_names)


def age_model(method: Method) -> AgeModel:
    """For known-age controls."""

    def age_of(means: dict[str, float]) -> float | None:
        values = [means.get(site, nan) for site in method.model.sites]
        age = float(predict(method.model, [values])[0])
        return age if isfinite(age) else None

    return AgeModel(age_of, method.mad)


def items_on(plate: Plate, decisions: Sequence[Decision], limits: Limits) -> list[Item]:
    """An item for each well that is no control, as the file describes it."""
    rules = Rules(limits=limits)
    return [
        Item(
            placed.name,
            tissue=placed.well.tissue,
            dna_ng=placed.well.dna_ng,
            single_source=placed.well.single_source,
            wells=(placed.id,),
        )
        for placed in place([plate], decisions)
        if not control_in(placed, rules)
    ]


def case_part(runs: Runs, own_wells: Collection[WellId], decisions: Sequence[Decision], limits: Limits) -> CasePart:
    """The case's own wells and the controls. A plate that holds nothing else stays as it is."""
    rules = Rules(limits=limits)
    plates = []
    controls: set[WellId] = set()
    overruled: dict[WellId, Text] = {}
    file_names = {}
    for plate in runs.plates:
        visible_wells = []
        own_or_control: set[WellId] = set()
        for placed in place([plate], decisions):
            if placed.id in own_wells:
                visible_wells.append(placed.well)
                own_or_control.add(placed.id)
            elif control_in(placed, rules):
                visible_wells.append(replace(placed.well, note=""))
                own_or_control.add(placed.id)
                controls.add(placed.id)
            elif is_overruled(placed, rules):
                overruled[placed.id] = message("about.overruled-well", well=placed.well.location, run=plate.id[:8])
            elif may_be_control(placed, rules):
                visible_wells.append(_masked(placed.well))
        holds_nothing_else = len(own_or_control) == len(plate.wells)
        shown = plate if holds_nothing_else else _with_only(plate, visible_wells)
        plates.append(shown)
        file_names[plate.source.name] = shown.source.name
    return CasePart(Runs(plates=tuple(plates)), controls, overruled, file_names)


def _masked(well: Well) -> Well:
    """A well that may be a blank puts the plate in doubt, but it may also be a person in another case."""
    reading = next(reading for reading in well.readings if reading.site)
    blank_reading = replace(reading, percent=0.0, quality="unknown", warning="")
    return Well(row=well.row, name=UNIDENTIFIED, readings=(blank_reading,), place=well.place)


def _with_only(plate: Plate, wells: Sequence[Well]) -> Plate:
    source = unnamed_source(plate.source, plate.id)
    return replace(plate, wells=tuple(wells), source=source, run_name="", whole_file=False)
