"""Gymnasium environments. Importing this registers `Sandtable-v0`."""

from typing import Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import MENU_CAP, Layout, View, _core
from ._battles import Battles, Opponents
from ._harness import Scenarios
from ._numbers import as_threads, whole
from ._spaces import RENDER_MODES, as_render_mode, observation_box, rendered

__all__ = ["Env", "VectorEnv"]

MOST_GAMES = 65_536

Numbers: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]


class VectorEnv(gymnasium.vector.VectorEnv[Numbers, ArrayLike, NDArray[Any]]):
    """Many games, stepped together on Rust's threads.

    An action is a place on the menu, and `info["action_mask"]` says which there are. The reward
    is 1, 0 or -1 at the end, plus `shaping` times the change in the learner's lead, as a part of
    all the points at stake. An illegal action loses at once. With no `side`, the learner's is
    drawn by lot for each game. The step after a game's last begins another.

    Each game draws its battle from the `scenario`s, or has a new one if that is `random:RULES`,
    and draws its `opponent` from a list. An opponent is a built-in agent, a function of a `View`,
    or `self`. Against itself the learner takes every decision: `info["side"]` says whose the next
    is, and a reward is for the side that has just acted.
    """

    def __init__(
        self,
        scenario: Scenarios = "scruby-outpost",
        opponent: Opponents = "doctrine",
        *,
        num_envs: int = 64,
        side: int | str | None = None,
        shaping: float = 0.0,
        layout: Layout | None = None,
        threads: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.metadata = Env.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.render_mode = as_render_mode(render_mode)
        self._battles = battles = Battles(scenario)
        self.scenario = battles.listed[0]
        self.layout = layout or battles.layout()
        self.num_envs = whole("num_envs", num_envs, 1, MOST_GAMES)
        if isinstance(side, str) and (
            battles.generates or len({one.side(side) for one in battles.listed}) > 1
        ):
            raise _core.Error("these battles name their sides differently; give 0 or 1")
        self._batch = _core.Batch(
            {
                "battles": [one._core for one in battles.listed],
                "generates": battles.generates,
                "layout": self.layout,
                "opponents": battles.opponents(opponent),
                "side": None if side is None else self.scenario.side(side),
                "shaping": shaping,
            },
            self.num_envs,
            as_threads(threads),
        )
        self.single_observation_space = observation_box(self.layout.size)
        self.single_action_space = spaces.Discrete(MENU_CAP)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._masks: Flags | None = None

    def _advance(
        self, actions: NDArray[np.int64] | None
    ) -> tuple[Numbers, Numbers, Flags, Flags, Info]:
        rows = np.empty((self.num_envs, self.layout.size), np.float32)
        # A step that Ctrl-C stops leaves the games in no known state.
        self._masks = None
        rows, self._masks, rewards, over, illegal, sides = self._batch.step(
            actions, rows
        )
        every = np.ones(self.num_envs, np.bool_)
        info = {
            "action_mask": self._masks,
            "_action_mask": every,
            "illegal_action": illegal,
            "_illegal_action": every,
            "side": sides,
            "_side": every,
        }
        return rows, rewards, over, ~every, info

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Numbers, Info]:
        if options and "reset_mask" in options:
            raise _core.Error("the games are reset all together; drop `reset_mask`")
        super().reset(seed=seed)
        self._batch.seed(int(self.np_random.integers(2**63)))
        rows, _, _, _, info = self._advance(None)
        return rows, info

    def step(self, actions: ArrayLike) -> tuple[Numbers, Numbers, Flags, Flags, Info]:
        self.action_masks()
        places = np.asarray(actions)
        if places.dtype.kind not in "iu" or places.shape != (self.num_envs,):
            raise _core.Error(
                f"give one whole number for each of the {self.num_envs} games, "
                f"not {places.dtype} of shape {places.shape}"
            )
        return self._advance(np.ascontiguousarray(places, np.int64))

    def action_masks(self) -> Flags:
        """For each game, which actions are legal. After a game's end, only the first is."""
        if self._masks is None:
            raise gymnasium.error.ResetNeeded("call `reset` first")
        return self._masks

    def view(self, number: int) -> View:
        """What the learner knows of one game."""
        number = whole("number", number, 0, self.num_envs - 1)
        side, sample, key, battle = self._batch.view(number)
        return View(self._battles.scenario(key, battle), sample, side, 0)

    def render(self) -> Any:
        """A frame of each game, as the learner knows it."""
        if self.render_mode is None:
            return None
        views = map(self.view, range(self.num_envs))
        return tuple(rendered(view, self.render_mode) for view in views)


class Env(gymnasium.Env[Numbers, SupportsIndex]):
    """One game at a time, on the terms of `VectorEnv`."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        scenario: Scenarios = "scruby-outpost",
        opponent: Opponents = "doctrine",
        *,
        side: int | str | None = None,
        shaping: float = 0.0,
        layout: Layout | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._games = VectorEnv(
            scenario, opponent, num_envs=1, side=side, shaping=shaping, layout=layout
        )
        self.scenario, self.layout = self._games.scenario, self._games.layout
        self.render_mode = as_render_mode(render_mode)
        self.observation_space = self._games.single_observation_space
        self.action_space = self._games.single_action_space

    def _info(self, info: Info) -> Info:
        return {
            # This is the type that `action_space.sample` takes.
            "action_mask": info["action_mask"][0].astype(np.int8),
            "illegal_action": bool(info["illegal_action"][0]),
            "side": int(info["side"][0]),
        }

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Numbers, Info]:
        super().reset(seed=seed)
        self._games.np_random = self.np_random
        rows, info = self._games.reset()
        return rows[0], self._info(info)

    def step(self, action: SupportsIndex) -> tuple[Numbers, float, bool, bool, Info]:
        rows, rewards, over, _, info = self._games.step([action.__index__()])
        return rows[0], float(rewards[0]), bool(over[0]), False, self._info(info)

    def action_masks(self) -> Flags:
        """Which actions are legal, by the name that sb3-contrib looks for."""
        masks: Flags = self._games.action_masks()[0]
        return masks

    def view(self) -> View:
        """What the learner knows."""
        return self._games.view(0)

    def render(self) -> Any:
        """The table as the learner knows it: SVG, or rows of RGB pixels."""
        return rendered(self.view(), self.render_mode)


gymnasium.register(
    "Sandtable-v0",
    entry_point="sandtable.gymnasium:Env",
    vector_entry_point="sandtable.gymnasium:VectorEnv",
)
