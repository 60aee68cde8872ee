"""The look of every figure. Series differ in shape and line as well as colour, so that they survive black and white."""

import math
import textwrap
from collections.abc import Sequence
from typing import Any

import matplotlib
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ticker import MaxNLocator

from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.domain.quality.finding import Status
from epiage_desktop.figures import fonts

WIDTH = 6.7  # inches: the text width of a report page, at which a figure's type is set at its true size

# Sizes of type, in points.
TITLE_SIZE = 8.5
TEXT_SIZE = 8
LEGEND_SIZE = 7.5
TICK_SIZE = 7.5
SMALL_SIZE = 7
SMALLEST_SIZE = 6.5

INK = "#1b1f24"
GREY = "#6b7280"
PALE = "#c4c9d0"
GRID = "#e5e7eb"
SHADE = "#e9ebee"
PAPER = "white"
BLUE = "#17507e"
ORANGE = "#d9822b"
GREEN = "#2a8a6b"
RED = "#a8281e"
PURPLE = "#8a6bb0"

COLOURS = (BLUE, ORANGE, GREEN, PURPLE, RED, GREY, INK)
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")
LINES = ("-", "--", ":", "-.")
STATUS_COLOURS: dict[Status, str] = {"ok": BLUE, "review": ORANGE, "withheld": RED}
STATUS_MARKERS: dict[Status, str] = {"ok": "o", "review": "^", "withheld": "X"}

THIN_LINE = 0.7
GUIDE_LINE: dict[str, Any] = {"color": GREY, "linewidth": THIN_LINE, "linestyle": "--"}  # such as "no error"

PANEL_TICKS = 4  # each tick costs as much to draw as a thousand points
TICK_STEPS = (1, 2, 2.5, 5, 10)


def _set_defaults() -> None:
    for file in (*fonts.FAMILIES.values(), fonts.BOLD):
        fontManager.addfont(fonts.FOLDER / file)
    matplotlib.rcdefaults()
    matplotlib.rcParams.update(
        {
            "text.parse_math": False,  # a name such as $a_b$ stays as typed
            "font.family": list(fonts.FAMILIES),
            "font.size": TEXT_SIZE,
            "text.color": INK,
            "axes.titlesize": TITLE_SIZE,
            "axes.titlelocation": "left",
            "axes.titlepad": 4,
            "axes.titley": 1.0,  # fixed, since finding a place for it doubles the time to draw
            "axes.labelcolor": INK,
            "axes.edgecolor": GREY,
            "axes.linewidth": 0.6,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.axisbelow": True,
            "axes.formatter.useoffset": False,
            "axes.prop_cycle": cycler(color=COLOURS),
            "grid.color": GRID,
            "grid.linewidth": 0.5,
            "lines.linewidth": 1.2,
            "lines.markersize": 3.5,
            "legend.frameon": False,
            "legend.fontsize": LEGEND_SIZE,
            "savefig.dpi": 200,
        }
    )
    matplotlib.rc("xtick", color=GREY, labelcolor=INK, labelsize=TICK_SIZE)
    matplotlib.rc("ytick", color=GREY, labelcolor=INK, labelsize=TICK_SIZE)
    matplotlib.rc("xtick.major", size=2.5, width=0.6, pad=2)
    matplotlib.rc("ytick.major", size=2.5, width=0.6, pad=2)


# For the whole process, since matplotlib reads them again whenever a figure is drawn.
_set_defaults()


def new_figure(width: float = WIDTH, height: float = 3.0, *, simulated: bool = False) -> Figure:
    """An empty figure, in inches. With `simulated` it says so, even when saved on its own."""
    figure = Figure(figsize=(width, height), layout="constrained", facecolor=PAPER)
    if simulated:
        figure.suptitle(SIMULATED, x=0.995, ha="right", color=RED, fontsize=SMALL_SIZE)
    return figure


def panel_rows(count: int, most_columns: int) -> int:
    return math.ceil(count / most_columns)


def add_panels(
    figure: Figure, count: int, most_columns: int, *, sharex: bool = True, sharey: bool = False
) -> list[Axes]:
    """`count` small plots, in rows. Label them once, with `label_panels`."""
    grid = figure.add_gridspec(panel_rows(count, most_columns), min(count, most_columns))
    panels: list[Axes] = []
    for index in range(count):
        first = panels[0] if panels else None
        axes = figure.add_subplot(grid[index], sharex=first if sharex else None, sharey=first if sharey else None)
        axes.xaxis.set_major_locator(MaxNLocator(PANEL_TICKS, steps=TICK_STEPS))
        axes.yaxis.set_major_locator(MaxNLocator(PANEL_TICKS, steps=TICK_STEPS))
        panels.append(axes)
    return panels


def label_panels(figure: Figure, x_label: str, y_label: str, x_label_centre: float = 0.5) -> None:
    figure.supxlabel(x_label, fontsize=TEXT_SIZE, x=x_label_centre)
    figure.supylabel(y_label, fontsize=TEXT_SIZE)


def add_legend_beside(axes: Axes, markerscale: float = 1.0) -> None:
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), markerscale=markerscale)


def series_style(index: int) -> dict[str, Any]:
    """Colour, marker and line of the `index`-th series, for `Axes.plot`."""
    return {
        "color": COLOURS[index % len(COLOURS)],
        "marker": MARKERS[index % len(MARKERS)],
        "linestyle": LINES[index % len(LINES)],
    }


def point_style(index: int = 0) -> dict[str, Any]:
    """The `index`-th series as points with no line, for `Axes.plot`."""
    return series_style(index) | {"linestyle": "none", "markeredgewidth": 0, "alpha": 0.8}


def plot_points(axes: Axes, points: Sequence[tuple[float, float]], **style: Any) -> None:
    """Each (x, y), with no line between them. With no points it draws nothing, and adds nothing to the legend."""
    if points:
        x, y = zip(*points, strict=True)
        style["linestyle"] = "none"
        axes.plot(x, y, **style)


def label(text: str, width: int, lines: int = 1) -> str:
    """Users' text for a title, tick or legend: as typed and wrapped, less its middle if it is still too long."""
    room = width * lines
    if len(text) > room:
        kept_at_each_end = room // 2 - 1
        text = f"{text[:kept_at_each_end]}…{text[-kept_at_each_end:]}"
    wrapped = textwrap.fill(fonts.printable(text), width)
    # A legend skips a label that starts with an underscore.
    return f" {wrapped}" if wrapped.startswith("_") else wrapped
