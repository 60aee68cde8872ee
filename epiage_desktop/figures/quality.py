"""Wells and controls: the plate map, a sample's replicates, and a control chart."""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from epiage_desktop.domain.quality.chart import Chart, ChartPoint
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
    SMALLEST_SIZE,
    STATUS_COLOURS,
    STATUS_MARKERS,
    THIN_LINE,
    add_legend_beside,
    label,
    new_figure,
    plot_points,
    point_style,
)

WELL_PLACE = re.compile(r"(?P<row>[A-P])(?P<column>\d\d?)")  # on a plate of up to 384 wells
FEWEST_COLUMNS = 8  # with the next, a plate of 24 wells: the smallest that is drawn
FEWEST_ROWS = 3
MOST_PCRS = 12  # a longer legend would be taller than the figure
PCR_SPREAD = 0.5  # the share of a site's width over which its PCRs stand side by side
MOST_LEVEL_SITE_NAMES = 9  # the names of more sites are turned upright, to fit
MOST_LOTS = 12  # the newest; more would overprint each other


class Mark(NamedTuple):
    """The shape says what the colour says."""

    colour: str
    marker: str


WELL_MARKS: dict[WellState, Mark] = {
    "ok": Mark(STATUS_COLOURS["ok"], STATUS_MARKERS["ok"]),
    "review": Mark(STATUS_COLOURS["review"], STATUS_MARKERS["review"]),
    "withheld": Mark(STATUS_COLOURS["withheld"], STATUS_MARKERS["withheld"]),
    "failed": Mark(GREY, "v"),
    "excluded": Mark(PALE, "P"),
    "control passed": Mark(GREEN, "s"),
    "control review": Mark(ORANGE, "D"),
    "control failed": Mark(RED, "*"),
}

VALIDATION_RUN = Mark(GREY, "s")
OTHER_RUN = Mark(BLUE, "o")
DRIFTING_RUN = Mark(ORANGE, "^")
FAILED_RUN = Mark(RED, "X")
RUN_LEGEND = {VALIDATION_RUN: "Validation", OTHER_RUN: "Other runs", DRIFTING_RUN: "Drift", FAILED_RUN: "Failed"}
LIMIT_LINES = {2: ":", 3: "--"}  # by the number of standard deviations


class MappedWell(NamedTuple):
    column: int  # from 1, as on the plate
    row: int  # A is 0
    state: WellState
    ringed: bool


def plate_map(title: str, wells: Sequence[tuple[str, WellState, bool]], simulated: bool) -> Figure:
    """Each well is its place, its state, and whether to ring it."""
    figure = new_figure(width=5.4, height=2.7, simulated=simulated)
    axes = figure.add_subplot()
    mapped = _mapped_wells(wells)
    if not mapped:
        axes.set_axis_off()
        axes.text(0.5, 0.5, "This table names no wells.", ha="center", color=GREY)
        return figure
    for state, mark in WELL_MARKS.items():
        places = [(well.column, well.row) for well in mapped if well.state == state]
        plot_points(axes, places, marker=mark.marker, color=mark.colour, markersize=9, label=state)
    rings = [(well.column, well.row) for well in mapped if well.ringed]
    plot_points(axes, rings, marker="o", color=INK, markerfacecolor="none", markersize=14)
    column_count = max(FEWEST_COLUMNS, *(well.column for well in mapped))
    row_count = max(FEWEST_ROWS, *(well.row + 1 for well in mapped))
    axes.set_xticks(range(1, column_count + 1))
    axes.set_yticks(range(row_count), list(ascii_uppercase[:row_count]))
    axes.set(xlim=(0.4, column_count + 0.6), ylim=(row_count - 0.4, -0.6), title=label(title, width=56))
    add_legend_beside(axes, markerscale=0.7)
    return figure


def _mapped_wells(wells: Sequence[tuple[str, WellState, bool]]) -> list[MappedWell]:
    """Those whose place is one on a plate."""
    mapped = []
    for place, state, ringed in wells:
        match = WELL_PLACE.fullmatch(place)
        if match:
            row = ascii_uppercase.index(match["row"])
            mapped.append(MappedWell(column=int(match["column"]), row=row, state=state, ringed=ringed))
    return mapped


def replicates(sample: Sample, sites: Sequence[str], simulated: bool) -> Figure:
    figure = new_figure(width=5.4, height=2.7, simulated=simulated)
    axes = figure.add_subplot()
    pcrs = sorted({well.pcr for well in sample.replicates})[:MOST_PCRS]
    for series, pcr in enumerate(pcrs):
        shift = PCR_SPREAD * (series + 0.5) / len(pcrs) - PCR_SPREAD / 2
        values = []
        for well in sample.replicates:
            if well.pcr == pcr:
                values += _points_by_site(well.values, sites, shift)
        plot_points(axes, values, **point_style(series), markersize=5, label=label(f"PCR {pcr}", width=12))
    means = _points_by_site(sample.means, sites)
    if means:
        plot_points(axes, means, marker="_", color=INK, markersize=22, label="Mean")
        add_legend_beside(axes)
    rotation = 90 if len(sites) > MOST_LEVEL_SITE_NAMES else 0
    axes.set_xticks(range(len(sites)), [label(site, width=10, lines=2) for site in sites], rotation=rotation)
    axes.set(ylabel="Methylation, %", title=label(sample.name, width=56), xlim=(-0.6, len(sites) - 0.4))
    return figure


def _points_by_site(values: dict[str, float], sites: Sequence[str], shift: float = 0) -> list[tuple[float, float]]:
    return [(place + shift, values[site]) for place, site in enumerate(sites) if site in values]


def control_chart(chart: Chart, simulated: bool) -> Figure:
    figure = new_figure(height=2.8, simulated=simulated)
    axes = figure.add_subplot()
    points_by_run = dict(enumerate(chart.points, start=1))
    axes.plot(list(points_by_run), [point.value for point in chart.points], color=PALE)
    for mark, name in RUN_LEGEND.items():
        values = [(run, point.value) for run, point in points_by_run.items() if _run_mark(point) == mark]
        plot_points(axes, values, marker=mark.marker, color=mark.colour, markersize=5, label=name)
    if chart.centre is not None and chart.sd is not None:
        _plot_limits(axes, chart.centre, chart.sd)
    _mark_new_lots(axes, points_by_run)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="Run", ylabel="Methylation, %", title=label(f"{chart.control}: {chart.site}", width=70))
    add_legend_beside(axes)
    return figure


def _run_mark(point: ChartPoint) -> Mark:
    if point.verdict == "failed":
        return FAILED_RUN
    if point.drift:
        return DRIFTING_RUN
    return VALIDATION_RUN if point.baseline else OTHER_RUN


def _plot_limits(axes: Axes, centre: float, sd: float) -> None:
    axes.axhline(centre, color=GREY, linewidth=THIN_LINE, linestyle="-", label="Validation mean")
    for sds, line in LIMIT_LINES.items():
        axes.axhline(centre + sds * sd, color=GREY, linewidth=THIN_LINE, linestyle=line, label=f"± {sds} SD")
        axes.axhline(centre - sds * sd, color=GREY, linewidth=THIN_LINE, linestyle=line)


def _mark_new_lots(axes: Axes, points_by_run: dict[int, ChartPoint]) -> None:
    """A line before each run whose reagent lot is not that of the run before."""
    new_lots = []
    previous_lot = ""
    for run, point in points_by_run.items():
        if point.lot and point.lot != previous_lot:
            new_lots.append((run, point.lot))
        previous_lot = point.lot
    for run, lot in new_lots[-MOST_LOTS:]:
        axes.axvline(run - 0.5, color=PALE, linewidth=THIN_LINE)
        axes.text(
            run - 0.45,
            0.99,
            label(f"lot {lot}", width=16),
            transform=axes.get_xaxis_transform(),  # x in runs, y as a share of the height
            va="top",
            rotation=90,
            fontsize=SMALLEST_SIZE,
        )
