"""PCR bias, from standards of known methylation (Moskalev et al. 2011, Nucleic Acids Res 39:e77)."""

import re
from collections.abc import Iterable, Sequence
from math import exp
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize_scalar

from epiage_desktop.domain.measurement.plate import Plate
from epiage_desktop.domain.quality.quality_record import BiasCurve, hyperbolic_share
from epiage_desktop.science.common.metrics import Floats
from epiage_desktop.science.quality.control_names import PERCENT, usual_control
from epiage_desktop.science.quality.controls import usable_values

LEAST_LEVELS = 3  # the hyperbola has three parameters
LEAST_LEVELS_FOR_CUBIC = 5  # a cubic passes through any four points
MAX_LOG_BIAS = 4.4444  # a bias of 85 either way, at which the curve is all but a step
BARE_NUMBER = re.compile(r"(\d+(?:[.,]\d+)?)")

Point = tuple[float, float]  # a standard's true methylation, and what one of its wells read


class _Hyperbola(NamedTuple):
    bias: float
    y0: float
    y100: float
    sse: float


def level_of(name: str) -> float | None:
    """A standard's true methylation, from a name such as "25", "12,5%" or "Std 50% B"."""
    number = BARE_NUMBER.fullmatch(name) or PERCENT.search(name)
    if number:
        level = float(number[1].replace(",", "."))
        return level if level <= 100 else None
    control = usual_control(name)
    if control is None:
        return None
    return {"unmethylated": 0.0, "methylated": 100.0}.get(control.kind)


def bias_curves(plates: Iterable[Plate]) -> tuple[BiasCurve, ...]:
    """A curve for each site that was read at enough levels."""
    curves = []
    for site, points in _points_by_site(plates).items():
        levels = {level for level, _ in points}
        if len(levels) >= LEAST_LEVELS:
            curves.append(_curve(site, points))
    return tuple(curves)


def _points_by_site(plates: Iterable[Plate]) -> dict[str, list[Point]]:
    points: dict[str, list[Point]] = {}
    for plate in plates:
        for well in plate.wells:
            level = level_of(well.sample or well.name)
            if level is None:
                continue
            for site, value in usable_values(well).items():
                points.setdefault(site, []).append((level, value))
    return points


def _curve(site: str, points: Sequence[Point]) -> BiasCurve:
    well_levels, well_values = np.array(points).T
    levels = np.unique(well_levels)
    means = np.array([well_values[well_levels == level].mean() for level in levels])
    hyperbola = _best_hyperbola(levels, means)
    cubic, cubic_sse = _best_cubic(levels, means)
    above_zero = levels > 0
    relative_errors = abs(means - levels)[above_zero] / levels[above_zero]
    return BiasCurve(
        site=site,
        points=tuple(points),
        y0=hyperbola.y0,
        y100=hyperbola.y100,
        bias=hyperbola.bias,
        hyperbolic_sse=hyperbola.sse,
        cubic=cubic,
        cubic_sse=cubic_sse,
        relative_error=float(100 * relative_errors.mean()),
    )


def _best_hyperbola(levels: Floats, means: Floats) -> _Hyperbola:
    """With the bias fixed, the curve is linear in its two ends. So only the bias is searched for."""

    def sse(log_bias: float) -> float:
        return _hyperbola_with_bias(levels, means, exp(log_bias)).sse

    best = minimize_scalar(sse, bounds=(-MAX_LOG_BIAS, MAX_LOG_BIAS), method="bounded")
    return _hyperbola_with_bias(levels, means, exp(best.x))


def _hyperbola_with_bias(levels: Floats, means: Floats, bias: float) -> _Hyperbola:
    share = hyperbolic_share(levels, bias)
    design = np.column_stack([1 - share, share])
    ends = np.linalg.lstsq(design, means)[0]
    residuals = design @ ends - means
    return _Hyperbola(bias, y0=float(ends[0]), y100=float(ends[1]), sse=float((residuals**2).sum()))


def _best_cubic(levels: Floats, means: Floats) -> tuple[tuple[float, ...] | None, float | None]:
    """Its coefficients, and its sum of squared errors."""
    if len(levels) < LEAST_LEVELS_FOR_CUBIC:
        return None, None
    coefficients = np.polyfit(levels, means, 3)
    residuals = np.polyval(coefficients, levels) - means
    return tuple(coefficients.tolist()), float((residuals**2).sum())
