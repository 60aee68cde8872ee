"""Wells and controls: the plate map, a sample's replicates, and a control chart."""

import re
from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from epiage_desktop.domain.quality.chart import Chart
from epiage_desktop.domain.quality.quality_record import WellState
from epiage_desktop.domain.quality.sample import Sample
from epiage_desktop.figures.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PALE,
    RED,
    STATUS_COLOURS,
    STATUS_MARKERS,
    label,
    new_figure,
    points,
)

LOOKS: dict[WellState, tuple[str, str]] = {  # the shape says it too
    **{status: (colour, STATUS_MARKERS[status]) for status, colour in STATUS_COLOURS.items()},
    "failed": (GREY, "v"),
    "excluded": (PALE, "P"),
    "control passed": (GREEN, "s"),
    "control review": (ORANGE, "D"),
    "control failed": (RED, "*"),
}


def plate_map(title: str, wells: Sequence[tuple[str, WellState, bool]], simulated: bool) -> Figure:
    """Each well is its place, its state, and whether to ring it."""
    figure = new_figure(5.4, 2.7, simulated=simulated)
    axes = figure.add_subplot()
    spots = [
        (int(found[2]), ord(found[1]) - ord("A"), state, ringed)
        for place, state, ringed in wells
        if (found := re.fullmatch(r"([A-P])(\d\d?)", place))
    ]
    if not spots:
        axes.set_axis_off()
        axes.text(0.5, 0.5, "This table names no wells.", ha="center", color=GREY)
        return figure
    for state, (colour, marker) in LOOKS.items():
        if own := [spot[:2] for spot in spots if spot[2] == state]:
            axes.plot(*zip(*own, strict=True), marker, color=colour, markersize=9, label=state)
    if rings := [spot[:2] for spot in spots if spot[3]]:
        axes.plot(*zip(*rings, strict=True), "o", color=INK, markerfacecolor="none", markersize=14)
    columns, rows = max(8, *(spot[0] for spot in spots)), max(3, *(spot[1] + 1 for spot in spots))
    axes.set_xticks(range(1, columns + 1))
    axes.set_yticks(range(rows), [chr(ord("A") + row) for row in range(rows)])
    axes.set(xlim=(0.4, columns + 0.6), ylim=(rows - 0.4, -0.6), title=label(title, 56, 1))
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), markerscale=0.7)
    return figure


def replicates(sample: Sample, sites: Sequence[str], simulated: bool) -> Figure:
    figure = new_figure(5.4, 2.7, simulated=simulated)
    axes = figure.add_subplot()
    pcrs = sorted({well.pcr for well in sample.replicates})[:12]
    for at, pcr in enumerate(pcrs):
        shift = 0.5 * (at + 0.5) / len(pcrs) - 0.25
        wells = [well.values for well in sample.replicates if well.pcr == pcr]
        values = [(x + shift, well[site]) for well in wells for x, site in enumerate(sites) if site in well]
        axes.plot(*zip(*values, strict=True), **points(at), markersize=5, label=label(f"PCR {pcr}", 12, 1))
    if means := [(x, sample.means[site]) for x, site in enumerate(sites) if site in sample.means]:
        axes.plot(*zip(*means, strict=True), "_", color=INK, markersize=22, label="Mean")
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    axes.set_xticks(range(len(sites)), [label(site, 10, 2) for site in sites], rotation=90 * (len(sites) > 9))
    axes.set(ylabel="Methylation, %", title=label(sample.name, 56, 1), xlim=(-0.6, len(sites) - 0.4))
    return figure


def control_chart(chart: Chart, simulated: bool) -> Figure:
    figure = new_figure(height=2.8, simulated=simulated)
    axes = figure.add_subplot()
    runs = list(enumerate(chart.points, 1))
    axes.plot([run for run, _ in runs], [point.value for _, point in runs], color=PALE)
    kinds = (("Validation", GREY, "s"), ("Other runs", BLUE, "o"), ("Drift", ORANGE, "^"), ("Failed", RED, "X"))
    kind_of = [3 if p.verdict == "failed" else 2 if p.drift else int(not p.baseline) for p in chart.points]
    for kind, (name, colour, marker) in enumerate(kinds):
        if own := [(run, point.value) for run, point in runs if kind_of[run - 1] == kind]:
            axes.plot(*zip(*own, strict=True), marker, color=colour, markersize=5, label=name)
    if chart.centre is not None and chart.sd is not None:
        for reach, line in ((0, "-"), (2, ":"), (3, "--")):
            for side in {-reach, reach}:
                name = f"± {reach} SD" if side > 0 else "" if side else "Validation mean"
                axes.axhline(chart.centre + side * chart.sd, color=GREY, linewidth=0.7, linestyle=line, label=name)
    changes = [
        (run, point.lot) for run, point in runs if point.lot and (run == 1 or chart.points[run - 2].lot != point.lot)
    ]
    for run, lot in changes[-12:]:
        axes.axvline(run - 0.5, color=PALE, linewidth=0.7)
        axes.text(
            run - 0.45,
            0.99,
            label(f"lot {lot}", 16, 1),
            transform=axes.get_xaxis_transform(),
            va="top",
            rotation=90,
            fontsize=6.5,
        )
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="Run", ylabel="Methylation, %", title=label(f"{chart.control}: {chart.site}", 70, 1))
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return figure
