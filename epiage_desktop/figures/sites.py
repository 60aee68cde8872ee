"""Each CpG on its own: against age, across resamples, and against standards."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from epiage_desktop.domain.method.assessment import Choices
from epiage_desktop.domain.method.validation import Cohort
from epiage_desktop.domain.quality.quality_record import BiasCurve, hyperbolic_share
from epiage_desktop.figures.style import (
    BLUE,
    GREY,
    ORANGE,
    PALE,
    SMALL_SIZE,
    SMALLEST_SIZE,
    THIN_LINE,
    WIDTH,
    add_panels,
    label,
    label_panels,
    new_figure,
    panel_rows,
    plot_points,
    point_style,
)

MOST_PANELS = 16  # as many as fit on a page
SITES_PER_ROW = 4
CURVE_POINTS = 41  # enough for a smooth line


def _panel_per_site(sites: Sequence[str], simulated: bool, sharey: bool) -> tuple[Figure, list[Axes]]:
    height = 0.7 + 1.45 * panel_rows(len(sites), SITES_PER_ROW)
    if len(sites) <= 2:  # so few panels are wide, and need height to match
        height += 1
    figure = new_figure(width=WIDTH if len(sites) > 1 else 4, height=height, simulated=simulated)
    panels = add_panels(figure, len(sites), SITES_PER_ROW, sharey=sharey)
    for axes, site in zip(panels, sites, strict=True):
        axes.set_title(label(site, width=24))
    return figure, panels


def sites_against_age(sites: Sequence[str], donors: Cohort, reference: Cohort | None, simulated: bool) -> Figure:
    figure, panels = _panel_per_site(sites[:MOST_PANELS], simulated, sharey=False)
    for site_index, axes in enumerate(panels):
        if reference:
            # As pixels, since thousands of points would swell the PDF.
            values = reference.values[site_index]
            axes.plot(reference.ages, values, ".", color=PALE, markersize=2, label="Reference", rasterized=True)
        axes.plot(donors.ages, donors.values[site_index], **point_style(), markersize=2.5, label="Donors")
    if reference:
        figure.legend(*panels[-1].get_legend_handles_labels(), loc="outside lower right", ncols=2, markerscale=2.5)
    label_panels(figure, "Age, years", "Methylation, %")
    return figure


def site_choices(choices: Choices, simulated: bool) -> Figure:
    figure = new_figure(height=2.0, simulated=simulated)
    family_count = len(choices.families)
    widths = (max(len(choices.sites), family_count), family_count)
    site_axes, family_axes = figure.subplots(1, 2, sharey=True, width_ratios=widths)
    _plot_shares(site_axes, choices.sites)
    _plot_shares(family_axes, choices.families)
    site_axes.set(ylabel="Chosen in % of resamples", ylim=(0, 112))  # with room for the number above a full bar
    return figure


def _plot_shares(axes: Axes, shares: Mapping[str, float]) -> None:
    places = range(len(shares))
    bars = axes.bar(places, list(shares.values()), color=BLUE, width=0.6)
    axes.bar_label(bars, fmt="%.0f", fontsize=SMALL_SIZE)
    axes.set_xticks(places, [label(name, width=10, lines=2) for name in shares], fontsize=SMALLEST_SIZE)


def bias_curves(curves: Sequence[BiasCurve], simulated: bool) -> Figure:
    shown = curves[:MOST_PANELS]
    figure, panels = _panel_per_site([curve.site for curve in shown], simulated, sharey=True)
    for axes, curve in zip(panels, shown, strict=True):
        _plot_bias_curve(axes, curve)
    handles, names = panels[-1].get_legend_handles_labels()
    figure.legend(handles, names, loc="outside lower right", ncols=3, columnspacing=0.8, handlelength=1.5)
    label_panels(figure, "True methylation, %", "Measured, %", x_label_centre=0.4)  # clear of the legend
    return figure


def _plot_bias_curve(axes: Axes, curve: BiasCurve) -> None:
    true_percent = np.linspace(0, 100, CURVE_POINTS)
    hyperbolic = curve.y0 + (curve.y100 - curve.y0) * hyperbolic_share(true_percent, curve.bias)
    axes.plot((0, 100), (0, 100), color=PALE, linewidth=THIN_LINE, label="No bias")
    axes.plot(true_percent, hyperbolic, color=BLUE, label="Hyperbolic")
    if curve.cubic:
        axes.plot(true_percent, np.polyval(curve.cubic, true_percent), color=ORANGE, linestyle="--", label="Cubic")
    plot_points(axes, curve.points, marker=".", color=GREY)
