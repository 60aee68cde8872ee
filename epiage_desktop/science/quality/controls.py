"""A plate's controls, judged against the lab's limits."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.measurement.plate import Well
from epiage_desktop.domain.quality.control import Control, ControlResult, PlateCheck, Verdict
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.science.quality.replicates import mean

TOLERANCE_IN_MADS = 3


class AgeModel(NamedTuple):
    """How a known-age control's means become an age. It gives None where a site is missing."""

    age_of: Callable[[dict[str, float]], float | None]
    mad: float


def usable(well: Well) -> dict[str, float]:
    """By site. Failed values never enter a mean."""
    return {r.site: r.percent for r in well.readings if r.site and r.percent is not None and r.quality != "failed"}


def unconverted(well: Well, limits: Limits) -> str:
    if well.unconverted is None or well.unconverted <= limits.unconverted_max:
        return ""
    return (
        f"Bisulfite conversion failed in {well.where}: {well.unconverted:g}% is unconverted, and the limit is "
        f"{limits.unconverted_max:g}%."
    )


def judge(control: Control, wells: Sequence[Well], limits: Limits, model: AgeModel | None) -> ControlResult:
    values = [usable(well) for well in wells]
    sites = dict.fromkeys(reading.site for well in wells for reading in well.readings if reading.site)
    means = {site: mean(found) for site in sites if (found := [each[site] for each in values if site in each])}
    age = model.age_of(means) if model and control.kind == "known-age" else None

    def result(verdict: Verdict, text: str) -> ControlResult:
        return ControlResult(control, verdict, text, tuple(well.where for well in wells), means, age)

    if control.kind == "no-template":
        for well, sound in zip(wells, values, strict=True):
            read = {r.site: r.percent for r in well.readings if r.site and r.percent is not None}
            if signal := read if limits.no_template == "any" else sound:
                return result("failed", f"It gave a result in {well.where}, at {listed(signal)}.")
        return result("passed", "No result.")
    if not means:
        return result("failed", "It gave no usable result.")
    if failure := next(filter(None, (unconverted(well, limits) for well in wells)), ""):
        return result("failed", failure)
    low, high = _range(control, limits)
    allowed = f"the limits are {low:g} to {high:g}%"
    for well, sound in zip(wells, values, strict=True):
        for site, value in sound.items():
            if not low <= value <= high:
                return result("failed", f"{site} reads {value:g}% in {well.where}; {allowed}.")
    read_as = f"It reads {min(means.values()):.1f} to {max(means.values()):.1f}%"
    text = f"{read_as}." if (low, high) == (0, 100) else f"{read_as}; {allowed}."
    if model and age is not None and control.expected is not None:
        tolerance = control.tolerance or limits.known_age_tolerance or TOLERANCE_IN_MADS * model.mad
        text = f"It is estimated at {age:.1f} years; the limits are {control.expected:g} ± {tolerance:.1f}."
        if abs(age - control.expected) > tolerance:
            return result("failed", text)
    if missing := [site for site in sites if site not in means]:
        return result("incomplete", f"It gave no usable result at {listed(missing)}. {text}")
    return result("passed", text)


def _range(control: Control, limits: Limits) -> tuple[float, float]:
    if control.kind == "unmethylated":
        return 0, control.tolerance or limits.unmethylated_max
    if control.kind == "methylated":
        return 100 - control.tolerance if control.tolerance else limits.methylated_min, 100
    if control.kind == "intermediate" and control.expected is not None:
        tolerance = control.tolerance or limits.intermediate_tolerance
        return max(control.expected - tolerance, 0), min(control.expected + tolerance, 100)
    return 0, 100


def doubtful(well: Well) -> ControlResult:
    # The name is left out: it may be that of a person in another case.
    text = "It has a result, and a name that may mean a no-template control. Say what the well holds."
    return ControlResult(Control(f"Well {well.where}", "no-template"), "doubtful", text, (well.where,), {})


def plate_findings(check: PlateCheck) -> list[Finding]:
    """What a plate's controls mean for every sample on it."""
    return [
        Finding(
            "withheld" if result.verdict == "failed" else "review",
            f"control {check.plate} {result.places[0]}",
            f"The control “{result.control.name}” of {check.file} "
            f"{'failed' if result.verdict == 'failed' else f'is {result.verdict}'}. {result.text}",
        )
        for result in check.controls
        if result.verdict != "passed"
    ]
