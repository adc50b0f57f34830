"""A game that has been played: its positions, and its tables."""

import json
import operator
from typing import TYPE_CHECKING, SupportsIndex

from . import _core
from ._frames import frame
from ._game import Game
from ._numbers import whole
from ._scenario import Path, Scenario

if TYPE_CHECKING:
    from pandas import DataFrame


class Replay:
    """A record or, given its number, one game of a tournament's database.

    It is a sequence of games, from the start to the end: `replay[n]` is the game after n
    decisions, which can be played on by itself.
    """

    def __init__(self, path: Path, game: int | None = None) -> None:
        number = None if game is None else whole("game", game, 0, 2**63 - 1)
        self._core = _core.Replay(path, number)
        self.scenario = Scenario._of(self._core.scenario())
        self.players = self._core.players()

    def __len__(self) -> int:
        return self._core.steps() + 1

    def __getitem__(self, decisions: SupportsIndex) -> Game:
        steps = range(len(self))[operator.index(decisions)]
        return Game._of(self.scenario, self._core.after(steps))

    def _table(self, name: str) -> "DataFrame":
        columns, rows = json.loads(self._core.table(name))
        return frame(rows, columns)

    def turns(self) -> "DataFrame":
        """A row for each unit at the end of each turn."""
        return self._table("turns")

    def losses(self) -> "DataFrame":
        """A row for each loss: who, by whom, how, and at what range."""
        return self._table("losses")

    def orders(self) -> "DataFrame":
        """A row for each decision."""
        return self._table("orders")

    def events(self) -> "DataFrame":
        """A row for each thing that happened."""
        return self._table("events")

    def __repr__(self) -> str:
        return f"<Replay of {self.scenario.name}: {' against '.join(self.players)}>"
