"""A plate's controls, judged against the lab's limits."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from epiage_desktop.domain.common.messages import Message, listing, message
from epiage_desktop.domain.measurement.plate import Well
from epiage_desktop.domain.quality.control import Control, ControlResult, Verdict
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.science.quality.replicates import mean

TOLERANCE_IN_MADS = 3  # for a known-age control, where neither it nor the lab sets a tolerance
ANY_PERCENTAGE = (0.0, 100.0)

Judgement = tuple[Verdict, Message]


class AgeModel(NamedTuple):
    """How a known-age control's means become an age. It gives None where a site is missing."""

    age_of: Callable[[dict[str, float]], float | None]
    mad: float


def all_values(well: Well) -> dict[str, float]:
    """By site, whatever the instrument's flag."""
    return {reading.site: reading.percent for reading in well.readings if reading.site and reading.percent is not None}


def usable_values(well: Well) -> dict[str, float]:
    """By site. Failed values never enter a mean."""
    return {
        reading.site: reading.percent
        for reading in well.readings
        if reading.site and reading.percent is not None and reading.quality != "failed"
    }


def conversion_failure(well: Well, limits: Limits) -> Message | None:
    if well.unconverted is None or well.unconverted <= limits.unconverted_max:
        return None
    return message("well.unconverted", well=well.location, percent=well.unconverted, limit=limits.unconverted_max)


def judge_control(control: Control, wells: Sequence[Well], limits: Limits, model: AgeModel | None) -> ControlResult:
    means = _means_by_site(wells)
    age = model.age_of(means) if model and control.kind == "known-age" else None
    verdict: Verdict
    if control.kind == "no-template":
        verdict, text = _judge_no_template(wells, limits)
    elif failure := _failure_of_wells(control, wells, limits):
        verdict, text = "failed", failure
    elif model and age is not None and control.expected is not None:
        tolerance = control.tolerance or limits.known_age_tolerance or TOLERANCE_IN_MADS * model.mad
        verdict, text = _judge_age(age, control.expected, tolerance)
    else:
        verdict, text = "passed", _what_it_reads(means, _allowed_range(control, limits))

    missing_sites = [site for site in _sites_read(wells) if site not in means]
    if verdict == "passed" and missing_sites and control.kind != "no-template":
        verdict = "incomplete"
        text = message("control.missing-sites", sites=listing(missing_sites), result=text)
    return ControlResult(control, verdict, text, places=tuple(well.where for well in wells), means=means, age=age)


def doubtful_control(well: Well) -> ControlResult:
    # The well's name is left out: it may be that of a person in another case.
    control = Control(f"Well {well.where}", "no-template")
    return ControlResult(control, "doubtful", message("control.doubtful-name"), places=(well.where,), means={})


def _sites_read(wells: Sequence[Well]) -> list[str]:
    """Each once, with a result or without."""
    sites = []
    for well in wells:
        sites += [reading.site for reading in well.readings if reading.site]
    return list(dict.fromkeys(sites))


def _means_by_site(wells: Sequence[Well]) -> dict[str, float]:
    values_of_wells = [usable_values(well) for well in wells]
    means = {}
    for site in _sites_read(wells):
        site_values = [values[site] for values in values_of_wells if site in values]
        if site_values:
            means[site] = mean(site_values)
    return means


def _judge_no_template(wells: Sequence[Well], limits: Limits) -> Judgement:
    for well in wells:
        results = all_values(well) if limits.no_template == "any" else usable_values(well)
        if results:
            return "failed", message("control.has-result", well=well.location, sites=listing(results))
    return "passed", message("control.no-result")


def _failure_of_wells(control: Control, wells: Sequence[Well], limits: Limits) -> Message | None:
    """Why a control that holds DNA fails on its readings, if it does."""
    if not any(usable_values(well) for well in wells):
        return message("control.no-usable-result")
    for well in wells:
        if failure := conversion_failure(well, limits):
            return failure
    low, high = _allowed_range(control, limits)
    for well in wells:
        for site, value in usable_values(well).items():
            if value < low or value > high:
                return message("control.beyond-limits", site=site, value=value, well=well.location, low=low, high=high)
    return None


def _judge_age(age: float, expected: float, tolerance: float) -> Judgement:
    text = message("control.estimated-age", age=round(age, 1), expected=expected, tolerance=round(tolerance, 1))
    if abs(age - expected) > tolerance:
        return "failed", text
    return "passed", text


def _allowed_range(control: Control, limits: Limits) -> tuple[float, float]:
    """In percent. A control's own tolerance comes before the lab's limit for its kind."""
    if control.kind == "unmethylated":
        return 0.0, control.tolerance or limits.unmethylated_max
    if control.kind == "methylated":
        low = 100 - control.tolerance if control.tolerance else limits.methylated_min
        return low, 100.0
    if control.kind == "intermediate" and control.expected is not None:
        tolerance = control.tolerance or limits.intermediate_tolerance
        return max(control.expected - tolerance, 0.0), min(control.expected + tolerance, 100.0)
    return ANY_PERCENTAGE


def _what_it_reads(means: dict[str, float], allowed: tuple[float, float]) -> Message:
    least = round(min(means.values()), 1)
    most = round(max(means.values()), 1)
    if allowed == ANY_PERCENTAGE:
        return message("control.reads", least=least, most=most)
    low, high = allowed
    return message("control.reads-within-limits", least=least, most=most, low=low, high=high)
