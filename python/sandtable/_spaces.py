"""What the PettingZoo and Gymnasium environments share."""

import numpy as np
from gymnasium import spaces

from ._core import Error
from ._scenario import Scenario

RENDER_MODES = ["svg"]


def observation_box(scenario: Scenario) -> spaces.Box:
    return spaces.Box(-1, 1, (scenario.observation_size,), np.float32)


def as_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise Error(f"`render_mode` must be `svg` or None, not `{mode}`")
    return mode
