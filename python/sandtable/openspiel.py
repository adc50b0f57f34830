"""An OpenSpiel game. Importing this registers `python_sandtable(scenario=NAME)`.

Every die and card is a chance node of its own, whose outcomes are its faces.
"""

import hashlib
import random
from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel

from . import MENU_CAP, Agent, Error, Game, Scenario
from ._players import as_agent

__all__ = ["Bot", "SpielGame", "SpielState"]

FACES = 256
# OpenSpiel wants a bound. No game comes near this one.
LONGEST_GAME = 100_000_000

GAME_TYPE = pyspiel.GameType(
    short_name="python_sandtable",
    long_name="Sandtable",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={"scenario": "scruby-outpost"},
)
GAME_INFO = pyspiel.GameInfo(
    num_distinct_actions=MENU_CAP,
    max_chance_outcomes=FACES,
    num_players=2,
    min_utility=-1.0,
    max_utility=1.0,
    utility_sum=0.0,
    max_game_length=LONGEST_GAME,
)


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """Made by `pyspiel.load_game("python_sandtable", {"scenario": NAME})`."""

    def __init__(
        self, params: dict[str, Any] | None = None, scenario: Scenario | None = None
    ) -> None:
        params = GAME_TYPE.parameter_specification | (params or {})
        super().__init__(GAME_TYPE, GAME_INFO, params)
        self.scenario = scenario or Scenario(params["scenario"])
        self._start = Game(self.scenario)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self, self._start.clone())

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel would keep only the name, and a file need not be where this is unpickled.
        return SpielGame, (self.get_parameters(), self.scenario)

    def make_observer(
        self, kind: Any = None, params: dict[str, Any] | None = None
    ) -> Any:
        """The observer for `pyspiel._Observation`. Both arguments may be left out."""
        if isinstance(kind, dict):
            kind, params = None, kind
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        return super().make_observer(kind, params or {})

    def make_py_observer(
        self, kind: Any = None, params: dict[str, Any] | None = None
    ) -> "Observer":
        is_own_view = kind is None or (
            kind.public_info
            and kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        )
        if params or not is_own_view:
            raise Error("the only observations are of one player's whole view")
        return Observer(self.scenario, kind is not None and kind.perfect_recall)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """`position` is the Sandtable game within it."""

    def __init__(self, game: SpielGame, position: Game) -> None:
        super().__init__(game)
        self.position = position

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own unpickling makes a state that has lost its Python methods.
        return _restored, (self.get_game(), self.serialize())

    def current_player(self) -> int:
        core = self.position._core
        side = core.to_act()
        if side is None:
            return int(pyspiel.PlayerId.TERMINAL)
        return side if core.choices() else int(pyspiel.PlayerId.CHANCE)

    def is_terminal(self) -> bool:
        return self.position.is_over

    def returns(self) -> list[float]:
        return [2 * score - 1 for score in self.position.scores or (0.5, 0.5)]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self.position.chances()

    def _legal_actions(self, player: int) -> list[int]:
        return list(range(self.position.menu_size))

    def _apply_action(self, action: int) -> None:
        if self.position.menu_size:
            self.position._core.begin(action)
        else:
            self.position.throw(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"face {action}"
        # Two actions may read alike, and OpenSpiel tells them apart by their text.
        return f"{action}: {self.position._core.describe(action) or 'not on the menu'}"

    def resample_from_infostate(
        self, player: int, sampler: Callable[[], float]
    ) -> "SpielState":
        """A state that the player cannot tell from this one. Its `history` starts afresh."""
        sample = self.position.view(player).sample(int(sampler() * 2**53))
        return SpielState(self.get_game(), sample)

    def __str__(self) -> str:
        return self.position._core.dump()


def _restored(game: SpielGame, serialized: str) -> SpielState:
    state: SpielState = game.deserialize_state(serialized)
    return state


class Observer:
    """A player's view. With recall, a hash of that and of all that it has done and seen."""

    def __init__(self, scenario: Scenario, recall: bool) -> None:
        self._recall = recall
        self.tensor = None if recall else np.zeros(scenario.observation_size, "f4")
        self.dict = {} if self.tensor is None else {"observation": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            position = state.position
            self.tensor[:] = position._core.observe(player, position.scenario._layout)

    def string_from(self, state: SpielState, player: int) -> str:
        core = state.position._core
        view = core.state(player)
        if not self._recall:
            return view
        known = f"{core.memory(player)} {view}".encode()
        return f"{player} {hashlib.blake2b(known, digest_size=16).hexdigest()}"


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """A built-in agent as an OpenSpiel bot, for either player.

    OpenSpiel has only the menu, so an order that is not listed becomes the nearest that is.
    """

    def __init__(self, agent: str | Agent, seed: int | None = None) -> None:
        super().__init__()
        self._agent, self._random = as_agent(agent), random.Random(seed)
        self._notes: dict[tuple[str, int | None], list[tuple[list[int], str]]] = {}
        """For a side of a scenario, what the agent has noted, each with the history that it made."""

    def step(self, state: SpielState) -> int:
        game, history = state.position, state.history()
        notes = self._notes.setdefault((game.scenario.toml, game.to_act), [])
        # Those of another game, or of moves that were taken back, are forgotten.
        while notes and notes[-1][0] != history[: len(notes[-1][0])]:
            notes.pop()
        recalled = [text for _, text in notes]
        action = self._agent._ask(game, self._random.getrandbits(64), recalled)
        if action.notes is not None:
            notes.append(([*history, action.index], action.notes))
        return action.index

    def restart_at(self, state: SpielState) -> None:
        """It finds its place again by the state's history."""


pyspiel.register_game(GAME_TYPE, SpielGame)
