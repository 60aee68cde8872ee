"""A figure as a picture."""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PRINT_DPI = 300
SCREEN_DPI = 115  # sets a figure's small type at about the window's own size
QUICKEST_COMPRESSION = 1  # a picture for the screen is never stored

# Squeezed below these shares of its own size, a figure's labels would crowd out its plots. It then shrinks whole.
LEAST_WIDTH_SHARE = 0.62
LEAST_HEIGHT_SHARE = 0.8


def picture(
    draw: Callable[..., Figure],
    arguments: Sequence[object],
    format: Literal["png", "svg"],
    pixels: tuple[int, int, float] | None = None,
) -> bytes:
    """What `draw(*arguments)` gives, at its own size or to fill a width and height at a screen's pixel ratio."""
    figure = draw(*arguments)
    output = io.BytesIO()
    if pixels is None:
        figure.savefig(output, format=format, dpi=PRINT_DPI)
    else:
        width, height, pixel_ratio = pixels
        dpi = min(
            SCREEN_DPI,
            width / (LEAST_WIDTH_SHARE * figure.get_figwidth()),
            height / (LEAST_HEIGHT_SHARE * figure.get_figheight()),
        )
        figure.set_size_inches(width / dpi, height / dpi)
        figure.savefig(
            output, format=format, dpi=dpi * pixel_ratio, pil_kwargs={"compress_level": QUICKEST_COMPRESSION}
        )
    return output.getvalue()
