"""Estimates with their intervals."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from epiage_desktop.domain.casework.estimate import Estimate
from epiage_desktop.figures.style import GREY, STATUS_COLOURS, STATUS_MARKERS, label, new_figure

MOST_ESTIMATES = 24


def intervals(estimates: Sequence[Estimate], youngest: float, oldest: float, simulated: bool) -> Figure:
    """The validated ages are white. An open end is an arrow that leaves them."""
    shown = estimates[:MOST_ESTIMATES]
    figure = new_figure(height=0.85 + 0.33 * len(shown), simulated=simulated)
    axes = figure.add_subplot()
    ages = [each.age for each in shown if each.age is not None]
    left, right = max(min([youngest, *ages]) - 9, 0), max([oldest, *ages]) + 9
    for row, each in enumerate(shown):
        if each.age is None:
            axes.text((left + right) / 2, row, "withheld: no age", color=GREY, ha="center", va="center")
            continue
        colour = STATUS_COLOURS[each.status]
        if each.scheme:
            ends = (left + 1 if each.lower is None else each.lower, right - 1 if each.upper is None else each.upper)
            axes.plot(ends, (row, row), color=colour, linewidth=1.5)
            for end, given, arrow in zip(ends, (each.lower, each.upper), "<>", strict=True):
                axes.plot(end, row, arrow if given is None else "|", color=colour, markersize=6)
        axes.plot(each.age, row, STATUS_MARKERS[each.status], color=colour, markersize=6)
        text = f"{each.age:.1f}{' (review)' * (each.status == 'review')}"
        axes.annotate(text, (each.age, row), (0, 5), textcoords="offset points", ha="center", fontsize=7)
    for span in ((left, youngest), (oldest, right)):
        axes.axvspan(*span, color="#e9ebee", linewidth=0, zorder=0)
    axes.set_yticks(range(len(shown)), [label(each.sample, 26, 2) for each in shown])
    axes.set(xlim=(left, right), ylim=(len(shown) - 0.5, -0.8), xlabel="Age, years (grey: not validated)")
    return figure
