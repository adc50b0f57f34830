"""A PettingZoo AEC environment, in which both sides are learners."""

import operator
from typing import Any, ClassVar, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from . import MENU_CAP, Game
from ._scenario import Path, Scenario, as_scenario
from ._spaces import RENDER_MODES, Frame, as_render_mode, observation_box, rendered

__all__ = ["env", "raw_env"]


class raw_env(AECEnv):  # type: ignore[misc]
    """`player_0` is the scenario's first side, and an action is a place on the menu.

    The rewards are 1, 0 or -1 at the end. An illegal action loses at once. After
    `reset(seed=N)`, `game` is `Game(scenario, N)`.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "sandtable_v0",
        "render_modes": RENDER_MODES,
        "render_fps": 1,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        scenario: Scenario | Path = "scruby-outpost",
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self.scenario = as_scenario(scenario)
        self.render_mode = as_render_mode(render_mode)
        self.game = Game(self.scenario)
        self.possible_agents = ["player_0", "player_1"]
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(MENU_CAP) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=observation_box(self.scenario.observation_size),
                action_mask=spaces.Box(0, 1, (MENU_CAP,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._seeds = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> None:
        drawn = int(self._seeds.integers(2**63))
        self.game = Game(self.scenario, drawn if seed is None else seed)
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict(self.terminations)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._go_on(self.game.scores)

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        side = self.possible_agents.index(agent)
        mask = np.zeros(MENU_CAP, np.int8)
        if self.game.to_act == side and not self.terminations.get(agent, True):
            mask[: self.game.menu_size] = 1
        numbers = self.game._core.observe(side, self.game.scenario._layout)
        return {"observation": numbers, "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
        elif action is not None and 0 <= operator.index(action) < self.game.menu_size:
            self.game.step(action)
            self._go_on(self.game.scores)
        else:
            self.infos[agent]["illegal_action"] = True
            self._go_on((0.0, 1.0) if self.game.to_act == 0 else (1.0, 0.0))

    def _go_on(self, scores: tuple[float, float] | None) -> None:
        if scores is None:
            self.agent_selection = self.possible_agents[self.game.to_act or 0]
            return
        for agent, score in zip(self.agents, scores, strict=True):
            self.rewards[agent], self.terminations[agent] = 2 * score - 1, True
        self._accumulate_rewards()

    def render(self) -> Frame:
        """The whole table, secrets and all: SVG, or rows of RGB pixels."""
        return rendered(self.game, self.render_mode)

    def close(self) -> None:
        """It holds nothing but memory."""


def env(
    scenario: Scenario | Path = "scruby-outpost", render_mode: str | None = None
) -> AECEnv:
    """`raw_env`, with PettingZoo's check that its methods are called in order."""
    return OrderEnforcingWrapper(raw_env(scenario, render_mode))
