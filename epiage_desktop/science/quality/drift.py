"""Control charts: has a control moved since the validation? The rules are Westgard's (1981, Clin Chem 27:493)."""

from collections.abc import Collection, Iterable, Sequence
from statistics import stdev
from typing import NamedTuple

from msgspec.structs import replace

from epiage_desktop.domain.quality.chart import Chart, ChartPoint
from epiage_desktop.domain.quality.control import KIND_NAMES, Control, ControlResult, PlateCheck
from epiage_desktop.science.quality.replicates import mean

ALL_SITES = "Mean of all sites"
LEAST_RUNS = 3  # of the validation, to give a chart its centre and spread
LEAST_SD = 0.5  # percentage points: a control that read 0.0 three times is not that steady


class DriftRule(NamedTuple):
    """Broken by so many runs in a row that lie beyond so many standard deviations, on one side."""

    runs: int
    sds: int
    label: str


DRIFT_RULES = (
    DriftRule(runs=1, sds=3, label="beyond 3 SD"),
    DriftRule(runs=2, sds=2, label="2 runs in a row beyond 2 SD"),
    DriftRule(runs=4, sds=1, label="4 runs in a row beyond 1 SD"),
    DriftRule(runs=10, sds=0, label="10 runs in a row on one side"),
)


def charts(checks: Iterable[PlateCheck], validation_plates: Collection[str]) -> list[Chart]:
    """A chart for each control and site. `checks` are in the order of running."""
    series: dict[tuple[str, str], list[ChartPoint]] = {}
    for check in checks:
        is_baseline = check.plate in validation_plates and not check.failed
        for result in check.controls:
            for site, value in _charted_values(result).items():
                point = ChartPoint(
                    file=check.file,
                    run_date=check.run_date,
                    lot=check.lot,
                    value=value,
                    verdict=result.verdict,
                    baseline=is_baseline,
                )
                series.setdefault((_material(result.control), site), []).append(point)
    return [_chart(material, site, points) for (material, site), points in series.items()]


def _charted_values(result: ControlResult) -> dict[str, float]:
    if not result.means or result.control.kind == "no-template":
        return {}
    if result.verdict == "incomplete":
        return result.means  # a mean of fewer sites would look like drift
    return {ALL_SITES: mean(list(result.means.values())), **result.means}


def _material(control: Control) -> str:
    """The same material goes by several names, such as "100% MC" and "100%_MC"."""
    if control.kind in ("known-age", "positive"):
        return control.name
    if control.kind == "intermediate":
        return f"{KIND_NAMES[control.kind]} ({control.expected:g}%)"
    return KIND_NAMES[control.kind]


def _chart(material: str, site: str, points: Sequence[ChartPoint]) -> Chart:
    baseline = [point.value for point in points if point.baseline]
    if len(baseline) < LEAST_RUNS:
        return Chart(material, site, tuple(points), centre=None, sd=None)
    centre = mean(baseline)
    sd = max(stdev(baseline), LEAST_SD)
    z_scores = []
    judged_points = []
    for point in points:
        if not point.baseline:
            z_scores.append((point.value - centre) / sd)
            point = replace(point, drift=_broken_rule(z_scores))
        judged_points.append(point)
    return Chart(material, site, tuple(judged_points), centre=centre, sd=sd)


def _broken_rule(z_scores: Sequence[float]) -> str:
    """The label of the first rule that the latest run breaks. It is empty if there is none."""
    for rule in DRIFT_RULES:
        if len(z_scores) < rule.runs:
            continue
        latest = z_scores[-rule.runs :]
        if min(latest) > rule.sds or max(latest) < -rule.sds:
            return rule.label
    return ""
