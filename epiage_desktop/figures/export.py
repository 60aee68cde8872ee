"""A figure as a picture."""

import io
from collections.abc import Callable, Sequence
from typing import Any, Literal

SCREEN_DPI = 115  # sets a figure's small type at about the window's own size


def picture(
    draw: Callable[..., Any],
    arguments: Sequence[object],
    format: Literal["png", "svg"],
    pixels: tuple[int, int, float] | None = None,
) -> bytes:
    """What `draw(*arguments)` gives, at its own size or to fill a width and height at a screen's pixel ratio."""
    figure, out, dpi = draw(*arguments), io.BytesIO(), 300.0
    options: dict[str, object] = {}
    if pixels:
        width, height, ratio = pixels
        # A crowded figure shrinks whole, where its labels would otherwise squeeze out its plots.
        scale = min(SCREEN_DPI, height / (0.8 * figure.get_figheight()), width / (0.62 * figure.get_figwidth()))
        figure.set_size_inches(width / scale, height / scale)
        dpi, options = scale * ratio, {"pil_kwargs": {"compress_level": 1}}
    figure.savefig(out, format=format, dpi=dpi, **options)
    return out.getvalue()
