"""Array clocks compared, as in the figures of Pipek and Csabai 2023."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from epiage_desktop.domain.arrays.array import ClockAccuracy, ScoredSample
from epiage_desktop.domain.arrays.clock import Clock
from epiage_desktop.figures.accuracy import against_truth
from epiage_desktop.figures.style import BLUE, COLOURS, GREY, INK, MARKERS, RED, label, new_figure, panels, points

MOST_SAMPLES = 30


def _known(samples: Sequence[ScoredSample], clock: str) -> list[tuple[float, float]]:
    pairs = ((sample.known_age, sample.ages[clock].age) for sample in samples)
    return [(true, age) for true, age in pairs if true is not None and age is not None]


def _scoring(samples: Sequence[ScoredSample]) -> list[str]:
    return [clock for clock in samples[0].ages if _known(samples, clock)]


def _grid(count: int, simulated: bool) -> tuple[Figure, int]:
    columns = min(count, 3)
    return new_figure(height=0.7 + 1.8 * -(-count // columns), simulated=simulated), columns


def predicted_against_true(samples: Sequence[ScoredSample], by: str, simulated: bool) -> Figure:
    groups: dict[str, list[ScoredSample]] = {}
    for sample in samples:
        groups.setdefault(sample.group(by) if by else "", []).append(sample)
    clocks = _scoring(samples)
    figure, columns = _grid(len(clocks), simulated)
    every = panels(figure, len(clocks), columns, sharey=True)
    for axes, clock in zip(every, clocks, strict=True):
        for at, name in enumerate(sorted(groups)):
            if pairs := _known(groups[name], clock):
                against_truth(axes, [true for true, _ in pairs], [age for _, age in pairs], at, name)
        axes.set_title(label(clock, 30, 1))
    if 1 < len(groups) <= 12:
        figure.legend(*every[0].get_legend_handles_labels(), loc="outside right center", markerscale=1.5)
    figure.supxlabel("True age, years", fontsize=8)
    figure.supylabel("Clock age, years", fontsize=8)
    return figure


def r_against_error(accuracies: Sequence[ClockAccuracy], simulated: bool) -> Figure:
    figure = new_figure(height=2.5, simulated=simulated)
    axes = figure.add_subplot()
    clocks = list(dict.fromkeys(each.clock for each in accuracies))
    for each in (each for each in accuracies if each.r is not None):
        at = clocks.index(each.clock)
        colour, marker = COLOURS[at % len(COLOURS)], MARKERS[at % len(MARKERS)]
        face, size, name = ("none", 4, "") if each.group else (colour, 7, label(each.clock, 22, 1))
        axes.plot(
            each.median_error, each.r or 0, marker, color=colour, markerfacecolor=face, markersize=size, label=name
        )
    axes.set(xlabel="Median absolute error, years", ylabel="Pearson's r")
    if axes.lines:
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return figure


def error_distributions(samples: Sequence[ScoredSample], simulated: bool) -> Figure:
    errors = {clock: np.abs(np.diff(_known(samples, clock))).ravel() for clock in _scoring(samples)}
    edges = np.linspace(0, max(max(each.max() for each in errors.values()), 1), 26)
    figure, columns = _grid(len(errors), simulated)
    for axes, (clock, found) in zip(panels(figure, len(errors), columns, sharey=True), errors.items(), strict=True):
        axes.stairs(np.histogram(found, edges)[0], edges, fill=True, color=BLUE, alpha=0.55)
        for share, name, colour, line in ((50, "Median", INK, "-"), (90, "90th percentile", RED, "--")):
            at = float(np.percentile(found, share))
            axes.axvline(at, color=colour, linestyle=line, linewidth=0.9, label=f"{name} {at:.1f}")
        axes.set_title(label(clock, 30, 1))
        axes.legend(loc="upper right", fontsize=6.5, handlelength=1.4, frameon=True, edgecolor="none")
    figure.supxlabel("Absolute error, years", fontsize=8)
    figure.supylabel("Samples", fontsize=8)
    return figure


def coefficients(clocks: Sequence[Clock], simulated: bool) -> Figure:
    """Each clock's weights against the first one's. A probe that a clock lacks has weight 0."""
    first, *others = clocks
    figure = new_figure(height=0.6 + 1.6 * -(-len(others) // 4), simulated=simulated)
    for axes, clock in zip(panels(figure, len(others), min(len(others), 4)), others, strict=True):
        probes = list(first.weights | clock.weights)
        axes.plot(
            *([each.weights.get(probe, 0) for probe in probes] for each in (first, clock)), **points(), markersize=2
        )
        axes.axline((0, 0), slope=1, color=GREY, linewidth=0.7, linestyle="--")
        axes.set_title(label(clock.name, 24, 1))
    figure.supxlabel(f"Weight in {label(first.name, 40, 1)}", fontsize=8)
    figure.supylabel("Weight", fontsize=8)
    return figure


def side_by_side(samples: Sequence[ScoredSample], simulated: bool) -> Figure:
    shown = samples[:MOST_SAMPLES]
    figure = new_figure(height=max(0.9 + 0.22 * len(shown), 1.9), simulated=simulated)
    axes = figure.add_subplot()
    for at, clock in enumerate(shown[0].ages):
        ages = [np.nan if (age := sample.ages[clock].age) is None else age for sample in shown]
        axes.plot(ages, range(len(shown)), **points(at), markersize=5.5, label=label(clock, 22, 1))
    if known := [(each.known_age, row) for row, each in enumerate(shown) if each.known_age is not None]:
        axes.plot(*zip(*known, strict=True), "|", color=INK, markersize=11, markeredgewidth=1.4, label="Known age")
    axes.set_yticks(range(len(shown)), [label(each.name, 26, 1) + " (disagree)" * each.disagree for each in shown])
    axes.set(xlabel="Clock age, years", ylim=(len(shown) - 0.4, -0.6))
    axes.grid(axis="y")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return figure
