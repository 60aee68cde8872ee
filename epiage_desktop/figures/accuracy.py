"""How estimates compare with true ages."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from epiage_desktop.domain.method.assessment import Group, LearningPoint
from epiage_desktop.figures.style import BLUE, GREY, ORANGE, label, new_figure, panels, points, series

Numbers = Sequence[float]


def against_truth(axes: Axes, ages: Numbers, estimates: Numbers, index: int = 0, name: str = "") -> None:
    axes.plot(ages, estimates, **points(index), label=label(name, 22, 1), markersize=3.5 if len(ages) < 300 else 2)
    axes.axline((ages[0], ages[0]), slope=1, color=GREY, linewidth=0.7, linestyle="--")


def predicted_and_residual(ages: Numbers, estimates: Numbers, title: str, simulated: bool) -> Figure:
    figure = new_figure(height=2.9, simulated=simulated)
    left, right = panels(figure, 2, 2)
    against_truth(left, ages, estimates)
    left.set(xlabel="True age, years", ylabel="Estimated age, years")
    left.set_title(label(title, 100, 1)).set_in_layout(bool(title))
    errors = np.subtract(estimates, ages)
    right.plot(ages, errors, **points())
    right.axhline(0, color=GREY, linewidth=0.7, linestyle="--")
    ends = np.array([min(ages), max(ages)])
    right.plot(ends, np.polyval(np.polyfit(ages, errors, 1), ends), color=ORANGE, label="Trend")
    right.set(xlabel="True age, years", ylabel="Estimated less true, years")
    right.legend(loc="upper right")
    return figure


def models_side_by_side(ages: Numbers, estimates: dict[str, Numbers], simulated: bool) -> Figure:
    columns = min(len(estimates), 4)
    figure = new_figure(height=0.5 + 1.6 * -(-len(estimates) // columns), simulated=simulated)
    for axes, (name, found) in zip(
        panels(figure, len(estimates), columns, sharey=True), estimates.items(), strict=True
    ):
        against_truth(axes, ages, found)
        axes.set_title(label(name, 26, 1))
    figure.supxlabel("True age, years", fontsize=8)
    figure.supylabel("Estimated age, years", fontsize=8)
    return figure


def coverage_by_age(groups: Sequence[Group], simulated: bool) -> Figure:
    figure = new_figure(height=2.3, simulated=simulated)
    axes = figure.add_subplot()
    for at, level in enumerate(each.level for each in groups[0].coverage):
        inside = [group.coverage[at].inside for group in groups]
        reach = [[each.value - each.low for each in inside], [each.high - each.value for each in inside]]
        style: dict[str, Any] = series(at) | {"linestyle": "none", "markersize": 4.5, "elinewidth": 0.8}
        places = np.arange(len(groups)) + 0.14 * (at - 1)
        axes.errorbar(places, [each.value for each in inside], reach, **style, label=f"{level}% interval")
        axes.axhline(level, color=style["color"], linewidth=0.6, linestyle=":")
    axes.set_xticks(range(len(groups)), [f"{group.label}\n(n = {group.accuracy.donors})" for group in groups])
    axes.set(xlabel="True age, years", ylabel="Inside the interval, %", xlim=(-0.5, len(groups) - 0.5))
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return figure


def learning_curves(by_donors: Sequence[LearningPoint], by_pcrs: Sequence[LearningPoint], simulated: bool) -> Figure:
    curves = {name: curve for name, curve in (("Donors", by_donors), ("PCRs, one run each", by_pcrs)) if curve}
    figure = new_figure(1.2 + 2.75 * len(curves), 2.2, simulated=simulated)
    every = panels(figure, len(curves), len(curves), sharex=False, sharey=True)
    for axes, (name, curve) in zip(every, curves.items(), strict=True):
        measured = sum(not point.projected for point in curve)
        counts, errors = [point.count for point in curve], [point.mad for point in curve]
        projected: dict[str, Any] = {"color": GREY, "linestyle": "--", "marker": "o", "markerfacecolor": "white"}
        axes.plot(counts[measured - 1 :], errors[measured - 1 :], label="Projected", **projected)
        axes.plot(counts[:measured], errors[:measured], color=BLUE, marker="o", label="Measured")
        axes.set(xlabel=name, xticks=counts if counts[-1] < 10 else axes.get_xticks()[1:-1])
    every[0].set(ylabel="MAD, years", ylim=(0, 1.15 * max(point.mad for point in (*by_donors, *by_pcrs)) + 0.1))
    every[-1].legend(reverse=True)
    return figure
