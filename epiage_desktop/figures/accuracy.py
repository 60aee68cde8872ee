"""How estimates compare with true ages."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from epiage_desktop.domain.method.assessment import Group, LearningPoint
from epiage_desktop.figures.style import (
    BLUE,
    GREY,
    GUIDE_LINE,
    ORANGE,
    PAPER,
    add_legend_beside,
    add_panels,
    label,
    label_panels,
    new_figure,
    panel_rows,
    point_style,
    series_style,
)

Numbers = Sequence[float]

CROWDED = 300  # with this many points, the markers are smaller
MODELS_PER_ROW = 4
LEVEL_SPACING = 0.14  # between the marks of one age band, as a share of its width
FEW_COUNTS = 10  # an axis that ends below this has a tick at each point, and no fractions


def plot_against_truth(axes: Axes, ages: Numbers, estimates: Numbers, series: int = 0, name: str = "") -> None:
    """The estimates, and the line on which they would have no error."""
    size = 3.5 if len(ages) < CROWDED else 2
    axes.plot(ages, estimates, **point_style(series), label=label(name, width=22), markersize=size)
    axes.axline((ages[0], ages[0]), slope=1, **GUIDE_LINE)


def predicted_and_residual(ages: Numbers, estimates: Numbers, title: str, simulated: bool) -> Figure:
    figure = new_figure(height=2.9, simulated=simulated)
    left, right = add_panels(figure, 2, most_columns=2)
    plot_against_truth(left, ages, estimates)
    left.set(xlabel="True age, years", ylabel="Estimated age, years")
    title_text = left.set_title(label(title, width=100))
    title_text.set_in_layout(bool(title))
    _plot_errors(right, ages, estimates)
    return figure


def _plot_errors(axes: Axes, ages: Numbers, estimates: Numbers) -> None:
    errors = np.subtract(estimates, ages)
    axes.plot(ages, errors, **point_style())
    axes.axhline(0, **GUIDE_LINE)
    trend = np.polyfit(ages, errors, deg=1)
    end_ages = np.array([min(ages), max(ages)])
    axes.plot(end_ages, np.polyval(trend, end_ages), color=ORANGE, label="Trend")
    axes.set(xlabel="True age, years", ylabel="Estimated less true, years")
    axes.legend(loc="upper right")


def models_side_by_side(ages: Numbers, estimates_by_model: Mapping[str, Numbers], simulated: bool) -> Figure:
    count = len(estimates_by_model)
    figure = new_figure(height=0.5 + 1.6 * panel_rows(count, MODELS_PER_ROW), simulated=simulated)
    panels = add_panels(figure, count, MODELS_PER_ROW, sharey=True)
    for axes, (model, estimates) in zip(panels, estimates_by_model.items(), strict=True):
        plot_against_truth(axes, ages, estimates)
        axes.set_title(label(model, width=26))
    label_panels(figure, "True age, years", "Estimated age, years")
    return figure


def coverage_by_age(groups: Sequence[Group], simulated: bool) -> Figure:
    figure = new_figure(height=2.3, simulated=simulated)
    axes = figure.add_subplot()
    for level_index in range(len(groups[0].coverage)):
        _plot_coverage(axes, groups, level_index)
    axes.set_xticks(range(len(groups)), [f"{group.label}\n(n = {group.accuracy.donors})" for group in groups])
    axes.set(xlabel="True age, years", ylabel="Inside the interval, %", xlim=(-0.5, len(groups) - 0.5))
    add_legend_beside(axes)
    return figure


def _plot_coverage(axes: Axes, groups: Sequence[Group], level_index: int) -> None:
    """One of the three levels: what each group reached, and a line at what was promised."""
    level = groups[0].coverage[level_index].level
    shares = [group.coverage[level_index].inside for group in groups]
    reach_down = [share.value - share.low for share in shares]
    reach_up = [share.high - share.value for share in shares]
    places = np.arange(len(groups)) + LEVEL_SPACING * (level_index - 1)  # the middle level is on the tick
    style = series_style(level_index)
    style.update(linestyle="none", markersize=4.5, elinewidth=0.8)
    values = [share.value for share in shares]
    axes.errorbar(places, values, yerr=[reach_down, reach_up], **style, label=f"{level}% interval")
    axes.axhline(level, color=style["color"], linewidth=0.6, linestyle=":")


def learning_curves(by_donors: Sequence[LearningPoint], by_pcrs: Sequence[LearningPoint], simulated: bool) -> Figure:
    curves = {}
    if by_donors:
        curves["Donors"] = by_donors
    if by_pcrs:
        curves["PCRs, one run each"] = by_pcrs
    figure = new_figure(width=1.2 + 2.75 * len(curves), height=2.2, simulated=simulated)
    panels = add_panels(figure, len(curves), most_columns=2, sharex=False, sharey=True)
    for axes, (x_label, curve) in zip(panels, curves.items(), strict=True):
        _plot_learning_curve(axes, curve, x_label)
    largest_mad = max(point.mad for point in (*by_donors, *by_pcrs))
    panels[0].set(ylabel="MAD, years", ylim=(0, 1.15 * largest_mad + 0.1))
    panels[-1].legend(reverse=True)
    return figure


def _plot_learning_curve(axes: Axes, curve: Sequence[LearningPoint], x_label: str) -> None:
    """The projected part starts at the last measured point."""
    counts = [point.count for point in curve]
    mads = [point.mad for point in curve]
    measured = sum(not point.projected for point in curve)
    axes.plot(
        counts[measured - 1 :],
        mads[measured - 1 :],
        color=GREY,
        linestyle="--",
        marker="o",
        markerfacecolor=PAPER,
        label="Projected",
    )
    axes.plot(counts[:measured], mads[:measured], color=BLUE, marker="o", label="Measured")
    if counts[-1] < FEW_COUNTS:
        axes.set_xticks(counts)
    else:
        axes.set_xticks(axes.get_xticks()[1:-1])  # the first and the last lie outside the data
    axes.set_xlabel(x_label)
