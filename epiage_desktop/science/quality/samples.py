"""From plates and decisions to sample means, each with all that speaks against it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Question
from epiage_desktop.domain.hashes import sample_fingerprint
from epiage_desktop.domain.measurement.plate import Plate
from epiage_desktop.domain.quality.control import Control, PlateCheck
from epiage_desktop.domain.quality.decision import WellId, after_review
from epiage_desktop.domain.quality.limits import Repeatability
from epiage_desktop.domain.quality.quality_record import CONTROL_STATES, QualityRecord, WellState, WellUse
from epiage_desktop.domain.quality.sample import Replicate, Sample, SampleSet, single_source_of
from epiage_desktop.science.quality.controls import doubtful_control, judge_control, usable_values
from epiage_desktop.science.quality.discordance import discordance
from epiage_desktop.science.quality.findings import gap_findings, identity_findings, plate_findings, well_findings
from epiage_desktop.science.quality.joining import PlacedWell, not_dropped, pcr_labels, place, unconfirmed_join
from epiage_desktop.science.quality.known_ages import two_ages_in
from epiage_desktop.science.quality.replicates import mean_of
from epiage_desktop.science.quality.roles import control_in, is_overruled, may_be_control
from epiage_desktop.science.quality.rules import Rules
from epiage_desktop.science.quality.scatter import repeatability


class _WellsByRole:
    """The wells of some plates, sorted by what they hold. A doubtful or overruled well is also a person's."""

    def __init__(self, plates: Sequence[Plate], rules: Rules) -> None:
        self.by_person: dict[str, list[PlacedWell]] = defaultdict(list)
        self.controls_by_plate: dict[str, dict[Control, list[PlacedWell]]] = defaultdict(dict)
        self.doubtful_by_plate: dict[str, list[PlacedWell]] = defaultdict(list)
        self.overruled: set[WellId] = set()
        for placed in place(plates, rules.decisions):
            self._add(placed, rules)

    def _add(self, placed: PlacedWell, rules: Rules) -> None:
        if control := control_in(placed, rules):
            self.controls_by_plate[placed.plate.id].setdefault(control, []).append(placed)
            return
        if is_overruled(placed, rules):
            self.overruled.add(placed.id)
        if may_be_control(placed, rules):
            self.doubtful_by_plate[placed.plate.id].append(placed)
        if rules.only is None or placed.id in rules.only:
            self.by_person[placed.name].append(placed)


def assemble(plates: Sequence[Plate], sites: tuple[str, ...], rules: Rules) -> SampleSet:
    wells = _WellsByRole(plates, rules)
    checks = {}
    uses = []
    for plate in plates:
        checks[plate.id], control_uses = _check_plate(plate, wells, rules)
        uses += control_uses

    unjudged = [_sample(name, sample_wells, sites, rules) for name, sample_wells in wells.by_person.items()]
    scatter = rules.scatter or repeatability(sample.replicates for sample in unjudged)
    samples = []
    for sample in unjudged:
        sample_wells = wells.by_person[sample.name]
        sample = _with_findings(sample, sample_wells, sites, checks, scatter, rules)
        samples.append(sample)
        uses += _well_uses(sample, sample_wells)

    shown_wells = {use.id for use in uses} | wells.overruled
    quality = QualityRecord(
        limits=rules.limits,
        repeatability=scatter,
        plates=tuple(checks.values()),
        wells=tuple(uses),
        decisions=tuple(decision for decision in rules.decisions if not shown_wells.isdisjoint(decision.wells)),
    )
    return SampleSet(
        sites=sites,
        samples=tuple(samples),
        sources=tuple(dict.fromkeys(plate.source for plate in plates)),
        simulated=any(plate.simulated for plate in plates),
        quality=quality,
    )


def _check_plate(plate: Plate, wells: _WellsByRole, rules: Rules) -> tuple[PlateCheck, list[WellUse]]:
    """How the plate's controls did, and their wells."""
    results = []
    uses = []
    for control, control_wells in wells.controls_by_plate[plate.id].items():
        result = judge_control(control, [placed.well for placed in control_wells], rules.limits, rules.model)
        results.append(result)
        state = CONTROL_STATES[result.verdict]
        uses += [WellUse(placed.id, placed.well, control.name, state) for placed in control_wells]
    results += [doubtful_control(placed.well) for placed in wells.doubtful_by_plate[plate.id]]
    check = PlateCheck(
        plate=plate.id,
        file=plate.source.name,
        sha256=plate.source.sha256,
        run_date=plate.run_date,
        lot=plate.lot,
        controls=tuple(results),
    )
    return check, uses


def _sample(name: str, wells: Sequence[PlacedWell], sites: tuple[str, ...], rules: Rules) -> Sample:
    """With no findings yet."""
    kept_wells = not_dropped(wells)
    describing_wells = kept_wells or wells  # a sample whose wells are all dropped keeps its age and tissue
    if rules.join is False:
        _ask_about_join(name, kept_wells)
    if rules.join is not None:
        _refuse_two_ages(name, describing_wells, rules)
    replicates = _replicates(kept_wells)
    ages = [placed.well.age for placed in describing_wells if placed.well.age is not None]
    tissues = [placed.well.tissue for placed in describing_wells if placed.well.tissue]
    dna_inputs = [placed.well.dna_ng for placed in describing_wells if placed.well.dna_ng is not None]
    return Sample(
        name=name,
        means=mean_of(replicates, sites),
        replicates=replicates,
        age=ages[0] if ages else rules.ages.get(name),
        tissue=tissues[0] if tissues else "",
        dna_ng=min(dna_inputs, default=None),
        single_source=single_source_of([placed.well.single_source for placed in describing_wells]),
    )


def _ask_about_join(name: str, wells: Sequence[PlacedWell]) -> None:
    if pair := unconfirmed_join(wells):
        first, second = pair
        cause = f"“{name}” is also in {first.plate.source.name}, {first.well.where}, and may be another person."
        raise Question("join", cause, second.plate.source.name, second.well.where)


def _refuse_two_ages(name: str, wells: Sequence[PlacedWell], rules: Rules) -> None:
    if two_ages := two_ages_in(name, wells, rules.ages.get(name)):
        raise two_ages.refusal()


def _replicates(wells: Sequence[PlacedWell]) -> tuple[Replicate, ...]:
    replicates = []
    for placed, pcr in zip(wells, pcr_labels(wells), strict=True):
        well = placed.well
        values = usable_values(well)
        for site in placed.excluded_sites:
            values.pop(site, None)
        if values:
            replicates.append(
                Replicate(pcr, well.run, values, plate=placed.plate.id, row=well.row, well=placed.id.well)
            )
    return tuple(replicates)


def _with_findings(
    sample: Sample,
    wells: Sequence[PlacedWell],
    sites: tuple[str, ...],
    checks: Mapping[str, PlateCheck],
    scatter: Repeatability,
    rules: Rules,
) -> Sample:
    findings = [
        *plate_findings(wells, checks, rules),
        *gap_findings(sample, sites),
        *identity_findings(sample.name, wells, rules),
        *well_findings(wells, rules.limits),
        *discordance(sample.replicates, scatter, rules.limits.false_alarms),
    ]
    if not findings:
        return sample
    decisions = [decision for placed in wells for decision in placed.decisions]
    return replace(sample, findings=after_review(dict.fromkeys(findings), sample_fingerprint(sample), decisions))


def _well_uses(sample: Sample, wells: Sequence[PlacedWell]) -> Iterator[WellUse]:
    sites_by_well = {(replicate.plate, replicate.row): tuple(replicate.values) for replicate in sample.replicates}
    status = sample.status
    for placed in wells:
        used_sites = sites_by_well.get((placed.plate.id, placed.well.row), ())
        excluded_sites = tuple(sorted(placed.excluded_sites))
        state: WellState
        if used_sites:
            state = status
        elif excluded_sites:
            state = "excluded"
        else:
            state = "failed"
        yield WellUse(placed.id, placed.well, sample.name, state, used=used_sites, excluded=excluded_sites)
