"""All that speaks against a sample: on its plates, in its wells, and between them."""

from collections.abc import Iterator, Mapping, Sequence

from epiage_desktop.domain.common.messages import Message, Person, Text, joined, listing, message
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.measurement.plate import Quality, Reading, Well
from epiage_desktop.domain.quality.control import ControlResult, PlateCheck
from epiage_desktop.domain.quality.decision import Decision
from epiage_desktop.domain.quality.finding import Finding, Status
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.domain.quality.sample import Sample
from epiage_desktop.science.quality.controls import conversion_failure, usable_values
from epiage_desktop.science.quality.joining import PlacedWell, not_dropped, unconfirmed_join
from epiage_desktop.science.quality.known_ages import two_ages_in
from epiage_desktop.science.quality.rules import Rules


def plate_findings(wells: Sequence[PlacedWell], checks: Mapping[str, PlateCheck], rules: Rules) -> Iterator[Finding]:
    """From each plate on which the sample has a usable value."""
    wells_by_plate: dict[str, list[Well]] = {}
    for placed in not_dropped(wells):
        if usable_values(placed.well):
            wells_by_plate.setdefault(placed.plate.id, []).append(placed.well)
    for plate_id, plate_wells in wells_by_plate.items():
        check = checks[plate_id]
        for result in check.controls:
            if result.verdict != "passed":
                yield _control_finding(check, result)
        if rules.casework:
            yield from _casework_findings(check, plate_wells, rules.strict)


def _control_finding(check: PlateCheck, result: ControlResult) -> Finding:
    code = f"control {check.plate} {result.places[0]}"
    name = Person(result.control.name)
    if result.verdict == "failed":
        text = message("plate.control-failed", control=name, file=check.file, result=result.text)
        return Finding("withheld", code, text)
    if result.verdict == "incomplete":
        text = message("plate.control-incomplete", control=name, file=check.file, result=result.text)
    else:
        text = message("plate.control-doubtful", control=name, file=check.file, result=result.text)
    return Finding("review", code, text)


def _casework_findings(check: PlateCheck, wells: Sequence[Well], strict: bool) -> Iterator[Finding]:
    """An instrument's plate should have controls and quality flags. For a plain table, their lack is a note."""
    is_from_instrument = bool(wells[-1].place)
    status: Status = "review" if strict or is_from_instrument else "ok"
    if not check.controls:
        yield Finding(status, f"no controls {check.plate}", message("plate.no-controls", file=check.file))
    elif all(result.control.kind != "no-template" for result in check.controls):
        yield Finding("ok", f"no blank {check.plate}", message("plate.no-blank", file=check.file))
    if any(_has_unflagged_value(well) for well in wells):
        yield Finding(status, f"unknown quality {check.plate}", message("plate.unknown-quality", file=check.file))


def _has_unflagged_value(well: Well) -> bool:
    return any(
        reading.site and reading.percent is not None and reading.quality == "unknown" for reading in well.readings
    )


def gap_findings(sample: Sample, sites: Sequence[str]) -> Iterator[Finding]:
    missing_sites = tuple(site for site in sites if site not in sample.means)
    if not sample.means:
        yield Finding("withheld", "no values", message("sample.no-values"))
    elif missing_sites:
        yield Finding("ok", "gaps", message("sample.gaps", sites=listing(missing_sites)), missing_sites)


def identity_findings(name: str, wells: Sequence[PlacedWell], rules: Rules) -> Iterator[Finding]:
    """Signs that the wells of one name are not of one sample."""
    kept_wells = not_dropped(wells)
    if rules.join is None:  # otherwise these two have been refused or answered already
        if pair := unconfirmed_join(kept_wells):
            files = listing(placed.plate.source.name for placed in pair)
            yield Finding("withheld", "join", message("sample.in-two-files", files=files))
        if two_ages := two_ages_in(name, kept_wells, rules.ages.get(name)):
            yield two_ages.finding()
    tissues = {folded(placed.well.tissue) for placed in kept_wells} - {""}
    if len(tissues) > 1:
        yield Finding("withheld", "two tissues", message("sample.two-tissues", tissues=listing(sorted(tissues))))


def well_findings(wells: Sequence[PlacedWell], limits: Limits) -> Iterator[Finding]:
    for placed in wells:
        well = placed.well
        key = f"{placed.id.plate} {placed.id.well}"
        for decision in placed.exclusions:
            yield Finding("ok", f"excluded {decision.id} {key}", _describe_exclusion(decision, well))
        if placed.is_dropped:
            continue
        failure = conversion_failure(well, limits)
        if failure and usable_values(well):
            yield Finding("withheld", f"conversion {key}", failure)
        if to_check := _readings_flagged(placed, "check"):
            yield _check_finding(f"check {key}", well, to_check)
        if failed := _readings_flagged(placed, "failed"):
            text = message("well.failed", sites=_which_sites(well, failed), well=_with_warnings(well, failed))
            yield Finding("ok", f"failed {key}", text, _sites_of(failed))


def _describe_exclusion(decision: Decision, well: Well) -> Message:
    if decision.action == "exclude":
        if decision.sites:
            return message("well.sites-excluded", sites=listing(decision.sites), well=well.location)
        return message("well.excluded", well=well.location)
    if decision.sites:
        return message("well.sites-replaced", sites=listing(decision.sites), well=well.location)
    return message("well.replaced", well=well.location)


def _readings_flagged(placed: PlacedWell, quality: Quality) -> list[Reading]:
    """Those that no analyst has excluded."""
    return [
        reading
        for reading in placed.well.readings
        if reading.quality == quality and reading.site and reading.site not in placed.excluded_sites
    ]


def _check_finding(code: str, well: Well, flagged: Sequence[Reading]) -> Finding:
    """A value that the instrument marked Check enters the mean, so an analyst must look at it."""
    sites = _which_sites(well, flagged)
    location = _with_warnings(well, flagged)
    if any(reading.percent is not None for reading in flagged):
        return Finding("review", code, message("well.check", sites=sites, well=location), _sites_of(flagged))
    return Finding("ok", code, message("well.check-without-value", sites=sites, well=location), _sites_of(flagged))


def _sites_of(readings: Sequence[Reading]) -> tuple[str, ...]:
    return tuple(reading.site for reading in readings if reading.site)


def _which_sites(well: Well, flagged: Sequence[Reading]) -> Text:
    if len(flagged) > 1 and len(flagged) == len(well.readings):
        return message("well.every-site")
    return listing(_sites_of(flagged))


def _with_warnings(well: Well, flagged: Sequence[Reading]) -> Text:
    """The well's place, with the instrument's own words on these readings."""
    warnings = joined(dict.fromkeys(reading.warning for reading in flagged), "; ")
    if not warnings:
        return well.location
    return message("well.with-warnings", well=well.location, warnings=warnings)
