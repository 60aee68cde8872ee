"""Array clocks compared, as in the figures of Pipek and Csabai 2023."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from epiage_desktop.domain.arrays.array import ClockAccuracy, ScoredSample
from epiage_desktop.domain.arrays.clock import Clock
from epiage_desktop.figures.accuracy import plot_against_truth
from epiage_desktop.figures.style import (
    BLUE,
    GUIDE_LINE,
    INK,
    RED,
    SMALLEST_SIZE,
    add_legend_beside,
    add_panels,
    label,
    label_panels,
    new_figure,
    panel_rows,
    plot_points,
    point_style,
    series_style,
)

MOST_SAMPLES = 30  # rows that fit on a page
MOST_LEGEND_GROUPS = 12  # a longer legend would be taller than the figure
CLOCKS_PER_ROW = 3
COEFFICIENT_PANELS_PER_ROW = 4
ERROR_BINS = 25


class AgePairs(NamedTuple):
    """Of the samples that have both."""

    known: list[float]
    by_clock: list[float]


def _age_pairs(samples: Sequence[ScoredSample], clock: str) -> AgePairs:
    pairs = AgePairs(known=[], by_clock=[])
    for sample in samples:
        clock_age = sample.ages[clock].age
        if sample.known_age is not None and clock_age is not None:
            pairs.known.append(sample.known_age)
            pairs.by_clock.append(clock_age)
    return pairs


def _panel_per_clock(samples: Sequence[ScoredSample], simulated: bool) -> tuple[Figure, dict[str, Axes]]:
    """For each clock that gave an age to a sample of known age."""
    clocks = [clock for clock in samples[0].ages if _age_pairs(samples, clock).known]
    figure = new_figure(height=0.7 + 1.8 * panel_rows(len(clocks), CLOCKS_PER_ROW), simulated=simulated)
    panels = dict(zip(clocks, add_panels(figure, len(clocks), CLOCKS_PER_ROW, sharey=True), strict=True))
    for clock, axes in panels.items():
        axes.set_title(label(clock, width=30))
    return figure, panels


def predicted_against_true(samples: Sequence[ScoredSample], by: str, simulated: bool) -> Figure:
    """With a series for each value of the column `by`, if one is named."""
    groups: dict[str, list[ScoredSample]] = {}
    for sample in samples:
        group = sample.group(by) if by else ""
        groups.setdefault(group, []).append(sample)
    figure, panels = _panel_per_clock(samples, simulated)
    for clock, axes in panels.items():
        for series, group in enumerate(sorted(groups)):
            pairs = _age_pairs(groups[group], clock)
            if pairs.known:
                plot_against_truth(axes, pairs.known, pairs.by_clock, series=series, name=group)
    if 1 < len(groups) <= MOST_LEGEND_GROUPS:
        figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside right center", markerscale=1.5)
    label_panels(figure, "True age, years", "Clock age, years")
    return figure


def r_against_error(accuracies: Sequence[ClockAccuracy], simulated: bool) -> Figure:
    """A filled mark for a clock on all samples, and an open one for each group."""
    figure = new_figure(height=2.5, simulated=simulated)
    axes = figure.add_subplot()
    clocks = list(dict.fromkeys(accuracy.clock for accuracy in accuracies))
    for accuracy in accuracies:
        if accuracy.r is None:
            continue
        style = series_style(clocks.index(accuracy.clock))
        if accuracy.group:
            style |= {"markersize": 4, "markerfacecolor": "none"}
        else:
            style |= {"markersize": 7, "label": label(accuracy.clock, width=22)}
        plot_points(axes, [(accuracy.median_error, accuracy.r)], **style)
    axes.set(xlabel="Median absolute error, years", ylabel="Pearson's r")
    if axes.lines:
        add_legend_beside(axes)
    return figure


def error_distributions(samples: Sequence[ScoredSample], simulated: bool) -> Figure:
    figure, panels = _panel_per_clock(samples, simulated)
    errors_by_clock = {}
    for clock in panels:
        pairs = _age_pairs(samples, clock)
        errors_by_clock[clock] = np.abs(np.subtract(pairs.by_clock, pairs.known))
    largest_error = max(errors.max() for errors in errors_by_clock.values())
    edges = np.linspace(0, max(largest_error, 1), ERROR_BINS + 1)
    for clock, axes in panels.items():
        _plot_error_histogram(axes, errors_by_clock[clock], edges)
    label_panels(figure, "Absolute error, years", "Samples")
    return figure


def _plot_error_histogram(axes: Axes, errors: NDArray[np.float64], edges: NDArray[np.float64]) -> None:
    counts, _ = np.histogram(errors, edges)
    axes.stairs(counts, edges, fill=True, color=BLUE, alpha=0.55)
    median, error_90 = np.percentile(errors, [50, 90])
    axes.axvline(median, color=INK, linestyle="-", linewidth=0.9, label=f"Median {median:.1f}")
    axes.axvline(error_90, color=RED, linestyle="--", linewidth=0.9, label=f"90th percentile {error_90:.1f}")
    axes.legend(loc="upper right", fontsize=SMALLEST_SIZE, handlelength=1.4, frameon=True, edgecolor="none")


def coefficients(clocks: Sequence[Clock], simulated: bool) -> Figure:
    """Each clock's weights against the first one's. A probe that a clock lacks has weight 0."""
    first, *others = clocks
    figure = new_figure(height=0.6 + 1.6 * panel_rows(len(others), COEFFICIENT_PANELS_PER_ROW), simulated=simulated)
    panels = add_panels(figure, len(others), COEFFICIENT_PANELS_PER_ROW)
    for axes, clock in zip(panels, others, strict=True):
        probes = first.weights | clock.weights
        weights = [(first.weights.get(probe, 0), clock.weights.get(probe, 0)) for probe in probes]
        plot_points(axes, weights, **point_style(), markersize=2)
        axes.axline((0, 0), slope=1, **GUIDE_LINE)
        axes.set_title(label(clock.name, width=24))
    label_panels(figure, f"Weight in {label(first.name, width=40)}", "Weight")
    return figure


def side_by_side(samples: Sequence[ScoredSample], simulated: bool) -> Figure:
    """A row for each sample, with a mark for each clock's age."""
    shown = samples[:MOST_SAMPLES]
    rows = range(len(shown))
    figure = new_figure(height=max(0.9 + 0.22 * len(shown), 1.9), simulated=simulated)
    axes = figure.add_subplot()
    for series, clock in enumerate(shown[0].ages):
        ages = np.array([sample.ages[clock].age for sample in shown], dtype=float)  # None becomes NaN, and no mark
        axes.plot(ages, rows, **point_style(series), markersize=5.5, label=label(clock, width=22))
    known_ages = [(sample.known_age, row) for row, sample in enumerate(shown) if sample.known_age is not None]
    plot_points(axes, known_ages, marker="|", color=INK, markersize=11, markeredgewidth=1.4, label="Known age")
    axes.set_yticks(rows, [_row_label(sample) for sample in shown])
    axes.set(xlabel="Clock age, years", ylim=(len(shown) - 0.4, -0.6))
    axes.grid(axis="y")
    add_legend_beside(axes)
    return figure


def _row_label(sample: ScoredSample) -> str:
    name = label(sample.name, width=26)
    return f"{name} (disagree)" if sample.disagree else name
