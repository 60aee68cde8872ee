"""From plates and decisions to sample means, each with all that speaks against it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Question, Refusal
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.hashes import sample_fingerprint
from epiage_desktop.domain.measurement.plate import Plate
from epiage_desktop.domain.quality.control import Control, PlateCheck, Verdict
from epiage_desktop.domain.quality.decision import Decision, WellId, after_review
from epiage_desktop.domain.quality.finding import Finding, Status
from epiage_desktop.domain.quality.limits import Limits, Repeatability
from epiage_desktop.domain.quality.quality_record import QualityRecord, WellState, WellUse
from epiage_desktop.domain.quality.sample import Replicate, Sample, SampleSet, single_source_of
from epiage_desktop.science.quality import controls
from epiage_desktop.science.quality.control_names import may_be_no_template, named_control
from epiage_desktop.science.quality.controls import AgeModel, usable
from epiage_desktop.science.quality.discordance import discordance, repeatability
from epiage_desktop.science.quality.joining import Placed, pcr_labels, place, unconfirmed
from epiage_desktop.science.quality.replicates import mean_of

SAME_AGE = 0.051  # years, between an age that was rounded and one that was not
CONTROL_STATES: dict[Verdict, WellState] = {"passed": "control passed", "failed": "control failed"}


@dataclass(frozen=True, kw_only=True)
class Rules:
    limits: Limits = field(default_factory=Limits)
    decisions: Sequence[Decision] = ()
    ages: Mapping[str, float] = field(default_factory=dict)
    join: bool | None = None  # for a name repeated across run files: True joins, False asks, None withholds
    scatter: Repeatability | None = None  # None takes it from these very samples
    model: AgeModel | None = None
    casework: bool = False  # an instrument's plate needs controls and quality flags
    strict: bool = False  # so does a plain table
    only: Collection[WellId] | None = None  # one case's wells; the controls always count


def assemble(plates: Sequence[Plate], sites: tuple[str, ...], rules: Rules) -> SampleSet:
    people: dict[str, list[Placed]] = {}
    found: dict[str, dict[Control, list[Placed]]] = {plate.id: {} for plate in plates}
    doubts: dict[str, list[Placed]] = {plate.id: [] for plate in plates}
    overruled: set[WellId] = set()
    for each in place(plates, rules.decisions):
        if control := control_in(each, rules):
            found[each.plate.id].setdefault(control, []).append(each)
            continue
        if is_overruled(each, rules):
            overruled.add(each.id)
        if may_be_control(each, rules):
            doubts[each.plate.id].append(each)
        if rules.only is None or each.id in rules.only:
            people.setdefault(each.name, []).append(each)

    checks, uses = {}, []
    for plate in plates:
        results = []
        for control, wells in found[plate.id].items():
            results.append(controls.judge(control, [each.well for each in wells], rules.limits, rules.model))
            state = CONTROL_STATES.get(results[-1].verdict, "control review")
            uses += [WellUse(each.id, each.well, control.name, state) for each in wells]
        results += [controls.doubtful(each.well) for each in doubts[plate.id]]
        source = plate.source
        checks[plate.id] = PlateCheck(plate.id, source.name, source.sha256, plate.run_date, plate.lot, tuple(results))

    replicates = {name: _replicates(wells) for name, wells in people.items()}
    scatter = rules.scatter or repeatability(replicates.values())
    samples = []
    for name, wells in people.items():
        sample = _sample(name, wells, replicates[name], sites, rules)
        findings = (
            *_plate_findings(wells, checks, rules),
            *_findings(sample, wells, sites, rules),
            *discordance(sample.replicates, scatter, rules.limits.false_alarms),
        )
        if findings:
            decisions = [decision for each in wells for decision in each.decisions]
            sample = replace(
                sample, findings=after_review(dict.fromkeys(findings), sample_fingerprint(sample), decisions)
            )
        samples.append(sample)
        uses += _uses(sample, wells)

    ids = {use.id for use in uses} | overruled
    decided = tuple(decision for decision in rules.decisions if ids.intersection(decision.wells))
    quality = QualityRecord(
        limits=rules.limits, repeatability=scatter, plates=tuple(checks.values()), wells=tuple(uses), decisions=decided
    )
    sources = tuple(dict.fromkeys(plate.source for plate in plates))
    return SampleSet(sites, tuple(samples), sources, any(plate.simulated for plate in plates), quality=quality)


def control_in(each: Placed, rules: Rules) -> Control | None:
    """The analyst's word comes first, then the lab's list. Someone with an age is otherwise a donor."""
    if said := each.decided("role"):
        return said[-1].control
    return _named_control(each, rules)


def is_overruled(each: Placed, rules: Rules) -> bool:
    """Named as a control, and said by an analyst to be none. Every report on the plate must show that decision."""
    return bool(each.decided("role") and not control_in(each, rules) and _named_control(each, rules))


def _named_control(each: Placed, rules: Rules) -> Control | None:
    return named_control(each.name, each.well, rules.limits.controls, rules.ages.get(each.name))


def may_be_control(each: Placed, rules: Rules) -> bool:
    known = each.well.age is not None or each.name in rules.ages or each.decided("role")
    return not known and may_be_no_template(each.name) and bool(usable(each.well))


def _replicates(wells: Sequence[Placed]) -> tuple[Replicate, ...]:
    live = [each for each in wells if not each.dropped]
    replicates = []
    for each, pcr in zip(live, pcr_labels(live), strict=True):
        values = usable(each.well)
        for site in each.excluded if each.decisions else ():
            values.pop(site, None)
        if values:
            replicates.append(Replicate(pcr, each.well.run, values, each.plate.id, each.well.row, each.id.well))
    return tuple(replicates)


def _sample(
    name: str, wells: Sequence[Placed], replicates: tuple[Replicate, ...], sites: tuple[str, ...], rules: Rules
) -> Sample:
    live = [each for each in wells if not each.dropped] or wells
    if rules.join is False and (pair := unconfirmed([each for each in wells if not each.dropped])):
        first, second = pair
        cause = f"“{name}” is also in {first.plate.source.name}, {first.well.where}, and may be another person."
        raise Question("join", cause, second.plate.source.name, second.well.where)
    if rules.join is not None and (conflict := _two_ages(name, live, rules)):
        raise conflict
    return Sample(
        name,
        mean_of(replicates, sites),
        replicates,
        age=next((each.well.age for each in live if each.well.age is not None), rules.ages.get(name)),
        tissue=next((each.well.tissue for each in live if each.well.tissue), ""),
        dna_ng=min((each.well.dna_ng for each in live if each.well.dna_ng is not None), default=None),
        single_source=single_source_of([each.well.single_source for each in live]),
    )


def _two_ages(name: str, wells: Iterable[Placed], rules: Rules) -> Refusal | None:
    age, origin = rules.ages.get(name), "in the age sheet"
    for each in wells:
        if each.well.age is None:
            continue
        if age is None:
            age, origin = each.well.age, f"in {each.plate.source.name}, row {each.well.row}"
        elif abs(age - each.well.age) > SAME_AGE:
            cause = f"“{name}” has two ages: {each.well.age:g} here, and {age:g} {origin}."
            return Refusal(cause, each.plate.source.name, f"row {each.well.row}")
    return None


def _plate_findings(wells: Sequence[Placed], checks: Mapping[str, PlateCheck], rules: Rules) -> Iterator[Finding]:
    used = [each for each in wells if not each.dropped and usable(each.well)]
    for plate, each in {each.plate.id: each for each in used}.items():
        check = checks[plate]
        yield from controls.plate_findings(check)
        if not rules.casework:
            continue
        status: Status = "review" if rules.strict or each.well.place else "ok"
        if not check.controls:
            yield Finding(status, f"no controls {plate}", f"{check.file} has no controls.")
        elif all(result.control.kind != "no-template" for result in check.controls):
            yield Finding("ok", f"no blank {plate}", f"{check.file} has no no-template control.")
        readings = (reading for other in used if other.plate.id == plate for reading in other.well.readings)
        if any(r.site and r.percent is not None and r.quality == "unknown" for r in readings):
            text = f"The quality of the values in {check.file} is unknown: it has no instrument flags."
            yield Finding(status, f"unknown quality {plate}", text)


def _findings(sample: Sample, wells: Sequence[Placed], sites: tuple[str, ...], rules: Rules) -> Iterator[Finding]:
    live = [each for each in wells if not each.dropped]
    if not sample.means:
        yield Finding("withheld", "no values", "It has no usable value.")
    elif missing := tuple(site for site in sites if site not in sample.means):
        yield Finding("ok", "gaps", f"No usable value at {listed(missing)}.", missing)
    if rules.join is None and (pair := unconfirmed(live)):
        files = listed(each.plate.source.name for each in pair)
        text = f"This name is in two run files ({files}), and may be two people. Join, replace or separate them."
        yield Finding("withheld", "join", text)
    if rules.join is None and (conflict := _two_ages(sample.name, live, rules)):
        yield Finding("withheld", "two ages", str(conflict))
    if len(tissues := {folded(each.well.tissue) for each in live} - {""}) > 1:
        yield Finding("withheld", "two tissues", f"Its wells name different tissues: {listed(sorted(tissues))}.")
    for each in wells:
        yield from _well_findings(each, rules.limits)


def _well_findings(each: Placed, limits: Limits) -> Iterator[Finding]:
    well, key = each.well, f"{each.id.plate} {each.id.well}"
    for decision in each.decided("exclude", "replace"):
        part = f"{listed(decision.sites)} of {well.where}" if decision.sites else f"Well {well.where}"
        done = "excluded" if decision.action == "exclude" else "replaced by a re-run"
        yield Finding("ok", f"excluded {decision.id} {key}", f"{part} was {done}.")
    if each.dropped:
        return
    if (failure := controls.unconverted(well, limits)) and usable(well):
        yield Finding("withheld", f"conversion {key}", failure)
    for quality in ("check", "failed"):
        if flagged := [r for r in well.readings if r.quality == quality and r.site and r.site not in each.excluded]:
            sites = tuple(reading.site or "" for reading in flagged)
            at = "every site" if len(sites) > 1 and len(sites) == len(well.readings) else listed(sites)
            warnings = "; ".join(dict.fromkeys(filter(None, (reading.warning for reading in flagged))))
            said = f"{quality.title()} at {at} in {well.where}{f' ({warnings})' if warnings else ''}"
            if quality == "check" and any(reading.percent is not None for reading in flagged):
                yield Finding("review", f"check {key}", f"{said}.", sites)
            else:
                yield Finding("ok", f"{quality} {key}", f"{said}: left out.", sites)


def _uses(sample: Sample, wells: Sequence[Placed]) -> Iterator[WellUse]:
    used = {(well.plate, well.row): tuple(well.values) for well in sample.replicates}
    status = sample.status
    for each in wells:
        sites = used.get((each.plate.id, each.well.row), ())
        excluded = tuple(sorted(each.excluded)) if each.decisions else ()
        state: WellState = status if sites else "excluded" if excluded else "failed"
        yield WellUse(each.id, each.well, sample.name, state, sites, excluded)
