"""What the PettingZoo and Gymnasium environments share."""

import html
import json
import textwrap
from typing import TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import _core
from ._game import Position

RENDER_MODES = ["svg", "rgb_array"]
# The pixels along the longer side of a frame.
FRAME = 960

Frame: TypeAlias = str | NDArray[np.uint8] | None


def observation_box(size: int) -> spaces.Box:
    return spaces.Box(-1, 1, (size,), np.float32)


def as_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise _core.Error(
            f"`render_mode` must be `svg`, `rgb_array` or None, not `{mode}`"
        )
    return mode


def rendered(position: Position, mode: str | None) -> Frame:
    if mode != "rgb_array":
        return position._repr_svg_() if mode else None
    return _core.pixels(position._repr_svg_() or in_words(position), FRAME)


def in_words(position: Position) -> str:
    """A calibration game has no table, so its frame shows its state as text."""
    lines = textwrap.wrap(json.dumps(position.state), 60)
    text = "".join(
        f'<text x="16" y="{32 + 24 * row}" font-family="sans-serif" font-size="16">'
        f"{html.escape(line)}</text>"
        for row, line in enumerate(lines)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="640" height="480">{text}</svg>'
    )
