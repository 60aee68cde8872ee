"""Control charts: has a control moved since the validation? The rules are Westgard's (1981, Clin Chem 27:493)."""

from collections.abc import Collection, Iterable, Sequence
from statistics import stdev

from msgspec.structs import replace

from epiage_desktop.domain.quality.chart import Chart, ChartPoint
from epiage_desktop.domain.quality.control import KIND_NAMES, Control, PlateCheck
from epiage_desktop.science.quality.replicates import mean

ALL_SITES = "Mean of all sites"
LEAST_RUNS = 3
LEAST_SD = 0.5  # percentage points: a control that read 0.0 three times is not that steady
RULES = (  # so many runs in a row, beyond so many standard deviations on one side
    (1, 3, "beyond 3 SD"),
    (2, 2, "2 runs in a row beyond 2 SD"),
    (4, 1, "4 runs in a row beyond 1 SD"),
    (10, 0, "10 runs in a row on one side"),
)


def _series(control: Control) -> str:
    """The same material goes by several names, such as "100% MC" and "100%_MC"."""
    if control.kind == "intermediate":
        return f"{KIND_NAMES[control.kind]} ({control.expected:g}%)"
    return control.name if control.kind in ("known-age", "positive") else KIND_NAMES[control.kind]


def charts(checks: Iterable[PlateCheck], validation: Collection[str]) -> list[Chart]:
    """`checks` are in the order of running; `validation` holds the ids of the donors' plates."""
    series: dict[tuple[str, str], list[ChartPoint]] = {}
    for check in checks:
        for result in check.controls:
            if result.means and result.control.kind != "no-template":
                whole = {} if result.verdict == "incomplete" else {ALL_SITES: mean(list(result.means.values()))}
                for site, value in (whole | result.means).items():
                    baseline = check.plate in validation and not check.failed
                    point = ChartPoint(check.file, check.run_date, check.lot, value, result.verdict, baseline)
                    series.setdefault((_series(result.control), site), []).append(point)
    return [_chart(control, site, points) for (control, site), points in series.items()]


def _chart(control: str, site: str, points: Sequence[ChartPoint]) -> Chart:
    baseline = [point.value for point in points if point.baseline]
    if len(baseline) < LEAST_RUNS:
        return Chart(control, site, tuple(points), None, None)
    centre, sd = mean(baseline), max(stdev(baseline), LEAST_SD)
    scores: list[float] = []
    judged = []
    for point in points:
        if not point.baseline:
            scores.append((point.value - centre) / sd)
            broken = (
                rule
                for runs, limit, rule in RULES
                if len(last := scores[-runs:]) == runs and (min(last) > limit or max(last) < -limit)
            )
            point = replace(point, drift=next(broken, ""))
        judged.append(point)
    return Chart(control, site, tuple(judged), centre, sd)
