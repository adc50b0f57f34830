"""A game in play, what one side knows of it, and the actions on its menu."""

import dataclasses
import functools
import json
from collections.abc import Mapping
from typing import Any, Self, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._core import Error, IllegalAction
from ._numbers import as_seed, check_format, whole
from ._observation import Layout
from ._scenario import Path, Scenario, as_scenario

PICKLE_FORMAT = 2


@dataclasses.dataclass(frozen=True, kw_only=True)
class Action:
    """One line of a menu, or an agent's own order. Distances are hundredths of an inch."""

    index: int
    """Its place on the menu, from 0; if it is not listed, that of the nearest that is."""
    text: str
    intent: str
    """Its kind, such as `hold`, `fire` or `charge`."""
    unit: int | None
    target: int | None
    """The enemy that it attacks."""
    kills: float
    losses: float
    """The strength that it expects to lose."""
    ends_at: tuple[int, int] | None
    order: dict[str, Any] = dataclasses.field(hash=False, repr=False)
    """The order, as records write it."""
    reason: str = dataclasses.field(default="", compare=False)
    """Why an agent chose it."""
    notes: str | None = dataclasses.field(default=None, compare=False, repr=False)
    """What an agent that plans wants kept. The game hands it back at the next decision."""

    def __index__(self) -> int:
        return self.index

    def __str__(self) -> str:
        return self.text


Choice: TypeAlias = Action | SupportsIndex | Mapping[str, Any]


def encode(choice: Choice) -> int | str | tuple[str, str]:
    """A choice as the core takes it. An action goes by its order, which cannot go stale."""
    if isinstance(choice, Action):
        if choice.notes is not None:
            return json.dumps(choice.order), choice.notes
        choice = choice.order
    if isinstance(choice, Mapping):
        return json.dumps(dict(choice))
    if not hasattr(choice, "__index__"):
        raise TypeError(
            f"give an action, its place on the menu or an order, not {choice!r}"
        )
    # The core takes 64 bits, and says which places there are.
    return max(-(2**63), min(choice.__index__(), 2**63 - 1))


def action_of(index: int, fields: Mapping[str, Any]) -> Action:
    return Action(
        index=index,
        text=fields["text"],
        intent=fields["key"]["intent"],
        unit=fields["key"]["unit"],
        target=fields["target"],
        kills=fields["kills"],
        losses=fields["losses"],
        ends_at=fields["ends_at"] and tuple(fields["ends_at"]),
        order=fields["order"],
    )


def menu_of(core: _core.Game) -> list[Action]:
    return [action_of(*each) for each in enumerate(json.loads(core.actions()))]


class Position:
    """What a game and a view of it have in common."""

    scenario: Scenario
    _core: _core.Game
    _viewer: int | None = None

    @property
    def to_act(self) -> int | None:
        """The side that must decide; None once the game is over."""
        return self._core.to_act()

    @property
    def is_over(self) -> bool:
        return self._core.to_act() is None

    @property
    def scores(self) -> tuple[float, float] | None:
        """Once it is over, 1, 0.5 or 0 for each side."""
        return self._core.scores()

    @property
    def turn(self) -> int:
        """The turn, from 1; it is 0 while the sides set up."""
        return self._core.standing()[0]

    @property
    def points(self) -> tuple[int, int]:
        """Each side's victory points."""
        return self._core.standing()[1]

    @property
    def state(self) -> dict[str, Any]:
        """The rule set's own state, as in a record. A view's has none of the enemy's secrets."""
        state: dict[str, Any] = json.loads(self._core.state(self._viewer))
        return state

    @property
    def synopsis(self) -> dict[str, Any]:
        """The `weather`, `events`, `aims` and `verdict`, in words. A view's has only what its side knows."""
        synopsis: dict[str, Any] = json.loads(self._core.synopsis(self._viewer))
        return synopsis

    def svg(self) -> str:
        """The table, drawn. A notebook shows this by itself."""
        drawing = self._repr_svg_()
        if drawing is None:
            raise Error(f"{self.scenario.name} has no table to draw")
        return drawing

    def _repr_svg_(self) -> str | None:
        return self._core.draw(self._viewer)

    def __getstate__(self) -> dict[str, Any]:
        return {
            "format": PICKLE_FORMAT,
            "scenario": self.scenario,
            "game": self._core.dump(),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_format("game", state.get("format"), PICKLE_FORMAT)
        self.scenario = state["scenario"]
        start = _core.Game(self.scenario._core, 0)
        self._core = start.restore(state["game"], state["format"])


class Game(Position):
    """A whole game, secrets and all. The seed decides the dice."""

    _saved = b""

    def __init__(self, scenario: Scenario | Path, seed: int = 1) -> None:
        self.scenario = as_scenario(scenario)
        self._core = _core.Game(self.scenario._core, as_seed(seed))

    @classmethod
    def _of(cls, scenario: Scenario, core: _core.Game) -> Self:
        game = cls.__new__(cls)
        game.scenario, game._core = scenario, core
        return game

    def legal_actions(self) -> list[Action]:
        """The menu. It is empty once the game is over, and while dice are awaited."""
        return menu_of(self._core)

    @property
    def menu_size(self) -> int:
        """The number of legal actions, without the cost of describing them."""
        return self._core.choices()

    def step(self, action: Choice) -> None:
        """Carries out an action, a place on the menu, or any legal order.

        If the rules refuse it, this raises `IllegalAction` and changes nothing.
        """
        self._core.step(encode(action))

    def begin(self, action: Choice) -> None:
        """As `step`, but each die or card that it needs must then be given to `throw`."""
        self._core.begin(encode(action))

    def chances(self) -> list[tuple[int, float]]:
        """Each face that the awaited die or card may show, with its probability."""
        return self._core.chances()

    def throw(self, face: int) -> None:
        """Gives the awaited die or card."""
        self._core.throw(whole("face", face, 0, 255))

    @property
    def winner(self) -> int | None:
        """The side that has won, if one has."""
        scores = self.scores
        return scores.index(1) if scores and 1 in scores else None

    @property
    def steps(self) -> int:
        """The decisions so far."""
        return self._core.progress()[0]

    @property
    def digest(self) -> str:
        """The hash of every order and throw so far."""
        return self._core.progress()[1]

    def story(self, side: int | str | None = None) -> list[str]:
        """The last step in words: as one side saw it, or as it was."""
        return self._core.story(None if side is None else self.scenario.side(side))

    def view(self, side: int | str | None = None) -> "View":
        """What a side knows now; by default, the side to act."""
        viewer = self.to_act if side is None else self.scenario.side(side)
        if viewer is None:
            raise Error("the game is over, so name the side to view it as")
        if self.chances():
            raise IllegalAction("an order is waiting for dice")
        core = self._core
        return View(self.scenario, core.sample(viewer, 0), viewer, core.lot(viewer))

    def clone(self) -> Self:
        """A copy that plays on by itself, with the same dice to come."""
        return self._of(self.scenario, self._core.copy())

    def save(
        self,
        path: Path,
        players: tuple[str, str] = ("python", "python"),
        *,
        force: bool = False,
    ) -> None:
        """Writes a record, for `sandtable replay`.

        Without `force`, it replaces no file but this game's own last save.
        """
        record = self._core.record(players).encode()
        if force:
            _core.write(path, record)
        else:
            _core.write_over(path, record, self._saved)
        self._saved = record

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Self:
        return self.clone()

    def __repr__(self) -> str:
        side = self.to_act
        doing = "over" if side is None else f"{self.scenario.sides[side]} to act"
        return f"<Game of {self.scenario.name}: turn {self.turn}, {doing}>"


class View(Position):
    """What one side knows, from `Game.view`. The enemy's secrets and the dice are not in it."""

    side: int
    seed: int
    """A number to draw a bot's own chance from, so that its games repeat."""

    def __init__(
        self, scenario: Scenario, sample: _core.Game, side: int, seed: int
    ) -> None:
        self.scenario, self._core, self.seed = scenario._seen_by(side), sample, seed
        self.side = self._viewer = side

    def legal_actions(self) -> list[Action]:
        """The menu, if it is this side that must decide."""
        return menu_of(self._core) if self.to_act == self.side else []

    @property
    def menu_size(self) -> int:
        """The number of legal actions, without the cost of describing them."""
        return self._core.choices() if self.to_act == self.side else 0

    @functools.cached_property
    def _picture(self) -> Any:
        return json.loads(self._core.picture(self.side))

    @property
    def prompt(self) -> str:
        """What is to be decided, in a sentence."""
        return str(self._picture["prompt"])

    @property
    def units(self) -> list[dict[str, Any]]:
        """Both sides' units, with the keys of the bot protocol."""
        return list(self._picture["units"])

    @property
    def objectives(self) -> list[dict[str, Any]]:
        """The objectives that have appeared, with the keys of the bot protocol and a `holder`."""
        return list(self._picture["objectives"])

    def observation(self, layout: Layout | None = None) -> NDArray[np.float32]:
        """The view and its menu as one row of numbers. The layout, or else the scenario, can `split` it."""
        return self._core.observe(self.side, layout or self.scenario._layout)

    def sample(self, seed: int) -> Game:
        """One whole game that agrees with this view. The seed decides its secrets and dice."""
        return Game._of(self.scenario, self._core.sample(self.side, as_seed(seed)))

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"side": self.side, "seed": self.seed}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self.side = self._viewer = state["side"]
        self.scenario, self.seed = self.scenario._seen_by(self.side), state["seed"]

    def __repr__(self) -> str:
        name = self.scenario.sides[self.side]
        return f"<View of {self.scenario.name} for {name}: turn {self.turn}>"
