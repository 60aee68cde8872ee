"""PCR bias, from standards of known methylation (Moskalev et al. 2011, Nucleic Acids Res 39:e77)."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from epiage_desktop.domain.measurement.plate import Plate
from epiage_desktop.domain.quality.quality_record import BiasCurve
from epiage_desktop.science.common.metrics import Floats
from epiage_desktop.science.quality.control_names import PERCENT, usual_control
from epiage_desktop.science.quality.controls import usable

LEAST_LEVELS = 3


def level_of(name: str) -> float | None:
    """A standard's true methylation, from a name such as "25", "12,5%" or "Std 50% B"."""
    if number := re.fullmatch(r"(\d+(?:[.,]\d+)?)", name) or PERCENT.search(name):
        level = float(number[1].replace(",", "."))
        return level if level <= 100 else None
    control = usual_control(name)
    return {"unmethylated": 0.0, "methylated": 100.0}.get(control.kind) if control else None


def bias_curves(plates: Iterable[Plate]) -> tuple[BiasCurve, ...]:
    points: dict[str, list[tuple[float, float]]] = {}
    for well in (well for plate in plates for well in plate.wells):
        if (level := level_of(well.sample or well.name)) is not None:
            for site, value in usable(well).items():
                points.setdefault(site, []).append((level, value))
    return tuple(_curve(site, found) for site, found in points.items() if len(dict(found)) >= LEAST_LEVELS)


def _curve(site: str, points: Sequence[tuple[float, float]]) -> BiasCurve:
    levels, values = np.array(points).T
    x = np.unique(levels)
    y = np.array([values[levels == level].mean() for level in x])
    # Given b the curve is linear in its two ends, so only b is searched for, on ever finer grids.
    log_bias = 0.0
    for reach in (4, 0.4, 0.04, 0.004, 0.0004):
        log_bias = min(log_bias + np.linspace(-reach, reach, 21), key=lambda tried: _ends(x, y, np.exp(tried))[1])
    (y0, y100), sse = _ends(x, y, np.exp(log_bias))
    cubic = np.polyfit(x, y, 3) if len(x) >= 5 else None
    return BiasCurve(
        site,
        tuple(points),
        float(y0),
        float(y100),
        float(np.exp(log_bias)),
        sse,
        None if cubic is None else tuple(cubic.tolist()),
        None if cubic is None else float(((np.polyval(cubic, x) - y) ** 2).sum()),
        float(100 * (abs(y - x)[x > 0] / x[x > 0]).mean()),
    )


def _ends(x: Floats, y: Floats, bias: float) -> tuple[Floats, float]:
    share = bias * x / (bias * x - x + 100)
    design = np.column_stack([1 - share, share])
    ends = np.asarray(np.linalg.lstsq(design, y)[0], float)
    return ends, float(((design @ ends - y) ** 2).sum())
