"""Each CpG on its own: against age, across resamples, and against standards."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from epiage_desktop.domain.method.assessment import Choices
from epiage_desktop.domain.method.validation import Cohort
from epiage_desktop.domain.quality.quality_record import BiasCurve
from epiage_desktop.figures.style import BLUE, GREY, ORANGE, PALE, label, new_figure, panels, points

MOST_PANELS = 16


def _grid(count: int, simulated: bool) -> tuple[Figure, int]:
    columns = min(count, 4)
    return new_figure(
        6.7 if count > 1 else 4, 0.7 + 1.45 * -(-count // columns) + (count < 3), simulated=simulated
    ), columns


def sites_against_age(sites: Sequence[str], donors: Cohort, reference: Cohort | None, simulated: bool) -> Figure:
    shown = sites[:MOST_PANELS]
    figure, columns = _grid(len(shown), simulated)
    for at, axes in enumerate(panels(figure, len(shown), columns)):
        if reference:
            axes.plot(
                reference.ages, reference.values[at], ".", color=PALE, markersize=2, label="Reference", rasterized=True
            )
        axes.plot(donors.ages, donors.values[at], **points(), markersize=2.5, label="Donors")
        axes.set_title(label(shown[at], 24, 1))
    if reference:
        figure.legend(*axes.get_legend_handles_labels(), loc="outside lower right", ncols=2, markerscale=2.5)
    figure.supxlabel("Age, years", fontsize=8)
    figure.supylabel("Methylation, %", fontsize=8)
    return figure


def site_choices(choices: Choices, simulated: bool) -> Figure:
    figure = new_figure(height=2.0, simulated=simulated)
    every = figure.subplots(1, 2, sharey=True, width_ratios=(max(len(choices.sites), 3), 3))
    for axes, shares in zip(every, (choices.sites, choices.families), strict=True):
        bars = axes.bar(range(len(shares)), list(shares.values()), color=BLUE, width=0.6)
        axes.bar_label(bars, fmt="%.0f", fontsize=7)
        axes.set_xticks(range(len(shares)), [label(name, 10, 2) for name in shares], fontsize=6.5)
    every[0].set(ylabel="Chosen in % of resamples", ylim=(0, 112))
    return figure


def bias_curves(curves: Sequence[BiasCurve], simulated: bool) -> Figure:
    shown = curves[:MOST_PANELS]
    figure, columns = _grid(len(shown), simulated)
    x = np.linspace(0, 100, 41)
    for axes, curve in zip(panels(figure, len(shown), columns, sharey=True), shown, strict=True):
        axes.plot((0, 100), (0, 100), color=PALE, linewidth=0.7, label="No bias")
        share = curve.bias * x / (curve.bias * x - x + 100)
        axes.plot(x, curve.y0 + (curve.y100 - curve.y0) * share, color=BLUE, label="Hyperbolic")
        if curve.cubic:
            axes.plot(x, np.polyval(curve.cubic, x), color=ORANGE, linestyle="--", label="Cubic")
        axes.plot(*zip(*curve.points, strict=True), ".", color=GREY)
        axes.set_title(label(curve.site, 24, 1))
    figure.legend(
        *axes.get_legend_handles_labels(), loc="outside lower right", ncols=3, columnspacing=0.8, handlelength=1.5
    )
    figure.supxlabel("True methylation, %", fontsize=8, x=0.4)
    figure.supylabel("Measured, %", fontsize=8)
    return figure
