"""Who can play: a built-in agent, or any function from a view to a choice."""

import dataclasses
import json
from collections.abc import Callable
from typing import TypeAlias

from . import _core
from ._core import IllegalAction
from ._game import Action, Choice, Game, View, action_of
from ._numbers import as_seed
from ._scenario import Path, Scenario, as_scenario


class Agent:
    """A built-in agent, by its name on the command line, such as `commander:level=3`."""

    def __init__(self, name: str) -> None:
        self._core = _core.Agent(name)
        self.name = name.strip()

    def __call__(self, position: Game | View, seed: int | None = None) -> Action:
        """Its move, with a `reason`. It sees only what the side to act knows.

        Given a game and no seed, it makes the move that it would in `sandtable battle`.
        """
        return self._ask(position, seed, None)

    def _ask(
        self, position: Game | View, seed: int | None, recalled: list[str] | None
    ) -> Action:
        if isinstance(position, View):
            if position.to_act != position.side:
                raise IllegalAction("this side has nothing to decide")
            seed = position.seed if seed is None else seed
        place, fields, reason, notes = position._core.ask(
            self._core, None if seed is None else as_seed(seed), recalled
        )
        action = action_of(place, json.loads(fields))
        return dataclasses.replace(action, reason=reason, notes=notes)

    def __reduce__(self) -> tuple[type["Agent"], tuple[str]]:
        return Agent, (self.name,)

    def __repr__(self) -> str:
        return f"Agent({self.name!r})"


Player: TypeAlias = str | Agent | Callable[[View], Choice]


def as_agent(agent: str | Agent) -> Agent:
    return agent if isinstance(agent, Agent) else Agent(agent)


def agents(scenario: Scenario | Path | None = None) -> dict[str, str]:
    """The built-in agents and how each plays; given a scenario, those that suit it."""
    core = None if scenario is None else as_scenario(scenario)._core
    return {one["name"]: one["about"] for one in json.loads(_core.agents(core))}


def battle(
    scenario: Scenario | Path, first: Player, second: Player, seed: int = 1
) -> Game:
    """Plays one game to its end."""
    game = Game(scenario, seed)
    players = [Agent(one) if isinstance(one, str) else one for one in (first, second)]
    while (side := game.to_act) is not None:
        player = players[side]
        game.step(player(game) if isinstance(player, Agent) else player(game.view()))
    return game
