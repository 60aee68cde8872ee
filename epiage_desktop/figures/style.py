"""The look of every figure. Series differ in shape and line as well as colour, so that they survive black and white."""

import math
import textwrap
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

INK, GREY, PALE = "#1b1f24", "#6b7280", "#c4c9d0"
BLUE, ORANGE, GREEN, RED, PURPLE = "#17507e", "#d9822b", "#2a8a6b", "#a8281e", "#8a6bb0"
COLOURS = (BLUE, ORANGE, GREEN, PURPLE, RED, GREY, INK)
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")
LINES = ("-", "--", ":", "-.")
STATUS_COLOURS: dict[Status, str] = {"ok": BLUE, "review": ORANGE, "withheld": RED}
STATUS_MARKERS: dict[Status, str] = {"ok": "o", "review": "^", "withheld": "X"}

# Set once for the process, since matplotlib reads them again whenever a figure is drawn.
for _file in (*fonts.FAMILIES.values(), fonts.BOLD):
    fontManager.addfont(fonts.FOLDER / _file)
matplotlib.rcdefaults()
matplotlib.rcParams.update(
    {
        "text.parse_math": False,  # a name such as $a_b$ stays as typed
        "font.family": list(fonts.FAMILIES),
        "font.size": 8,
        "text.color": INK,
        "axes.titlesize": 8.5,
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
        "grid.color": "#e5e7eb",
        "grid.linewidth": 0.5,
        "lines.linewidth": 1.2,
        "lines.markersize": 3.5,
        "legend.frameon": False,
        "legend.fontsize": 7.5,
        "savefig.dpi": 200,
    }
)
for _ticks, _major in (("xtick", "xtick.major"), ("ytick", "ytick.major")):
    matplotlib.rc(_ticks, color=GREY, labelcolor=INK, labelsize=7.5)  # type: ignore[arg-type]
    matplotlib.rc(_major, size=2.5, width=0.6, pad=2)  # type: ignore[arg-type]


def new_figure(width: float = WIDTH, height: float = 3.0, *, simulated: bool = False) -> Figure:
    """An empty figure, in inches. With `simulated` it says so, even when saved on its own."""
    figure = Figure(figsize=(width, height), layout="constrained", facecolor="white")
    if simulated:
        figure.suptitle(SIMULATED, x=0.995, ha="right", color=RED, fontsize=7)
    return figure


def panels(figure: Figure, count: int, columns: int, *, sharex: bool = True, sharey: bool = False) -> list[Axes]:
    """`count` small plots in rows of `columns`. Label them once, with `supxlabel` and `supylabel`."""
    grid = figure.add_gridspec(math.ceil(count / columns), columns)
    made: list[Axes] = []
    for index in range(count):
        first = made[0] if made else None
        axes = figure.add_subplot(grid[index], sharex=first if sharex else None, sharey=first if sharey else None)
        # Each tick costs as much to draw as a thousand points.
        axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
        axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
        made.append(axes)
    return made


def series(index: int) -> dict[str, Any]:
    """Colour, marker and line of the `index`-th series, for `Axes.plot`."""
    return {
        "color": COLOURS[index % len(COLOURS)],
        "marker": MARKERS[index % len(MARKERS)],
        "linestyle": LINES[index % len(LINES)],
    }


def points(index: int = 0) -> dict[str, Any]:
    """The `index`-th series as points with no line, for `Axes.plot`."""
    return series(index) | {"linestyle": "none", "markeredgewidth": 0, "alpha": 0.8}


def label(text: str, width: int = 30, lines: int = 3) -> str:
    """Users' text for a title, tick or legend: as typed and wrapped, less its middle if it is still too long."""
    room = width * lines
    if len(text) > room:
        text = f"{text[: room // 2 - 1]}…{text[-(room // 2 - 1) :]}"
    wrapped = textwrap.fill(fonts.printable(text), width)
    # A legend skips a label that starts with an underscore.
    return f" {wrapped}" if wrapped.startswith("_") else wrapped
