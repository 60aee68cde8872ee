"""Estimates with their intervals."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from epiage_desktop.domain.casework.estimate import Estimate
from epiage_desktop.figures.style import GREY, SHADE, SMALL_SIZE, STATUS_COLOURS, STATUS_MARKERS, label, new_figure

MOST_ESTIMATES = 24  # rows that fit on a page
MARGIN_YEARS = 9  # of the axis, beyond the validated ages and every estimate
ARROW_INSET_YEARS = 1  # from the end of the axis


def interval_figure(estimates: Sequence[Estimate], youngest: float, oldest: float, simulated: bool) -> Figure:
    """The validated ages are white. An open end is an arrow that leaves them."""
    shown = estimates[:MOST_ESTIMATES]
    figure = new_figure(height=0.85 + 0.33 * len(shown), simulated=simulated)
    axes = figure.add_subplot()
    ages = [estimate.age for estimate in shown if estimate.age is not None]
    left = max(min([youngest, *ages]) - MARGIN_YEARS, 0)
    right = max([oldest, *ages]) + MARGIN_YEARS
    for row, estimate in enumerate(shown):
        if estimate.age is None:
            axes.text((left + right) / 2, row, "withheld: no age", color=GREY, ha="center", va="center")
            continue
        if estimate.scheme:
            _plot_interval(axes, row, estimate, left, right)
        _plot_age(axes, row, estimate, estimate.age)
    axes.axvspan(left, youngest, color=SHADE, linewidth=0, zorder=0)
    axes.axvspan(oldest, right, color=SHADE, linewidth=0, zorder=0)
    axes.set_yticks(range(len(shown)), [label(estimate.sample, width=26, lines=2) for estimate in shown])
    axes.set(xlim=(left, right), ylim=(len(shown) - 0.5, -0.8), xlabel="Age, years (grey: not validated)")
    return figure


def _plot_interval(axes: Axes, row: int, estimate: Estimate, left: float, right: float) -> None:
    """`left` and `right` are the ends of the axis."""
    colour = STATUS_COLOURS[estimate.status]
    start = left + ARROW_INSET_YEARS if estimate.lower is None else estimate.lower
    end = right - ARROW_INSET_YEARS if estimate.upper is None else estimate.upper
    axes.plot((start, end), (row, row), color=colour, linewidth=1.5)
    axes.plot(start, row, "<" if estimate.lower is None else "|", color=colour, markersize=6)
    axes.plot(end, row, ">" if estimate.upper is None else "|", color=colour, markersize=6)


def _plot_age(axes: Axes, row: int, estimate: Estimate, age: float) -> None:
    axes.plot(age, row, STATUS_MARKERS[estimate.status], color=STATUS_COLOURS[estimate.status], markersize=6)
    text = f"{age:.1f} (review)" if estimate.status == "review" else f"{age:.1f}"
    axes.annotate(text, (age, row), xytext=(0, 5), textcoords="offset points", ha="center", fontsize=SMALL_SIZE)
