"""A battle before it begins."""

import functools
import json
import os
from typing import Any, Self, TypeAlias

from . import _core
from ._numbers import check_format, whole
from ._observation import Array, Layout, Tables

PICKLE_FORMAT = 1

Path: TypeAlias = str | os.PathLike[str]


Described: TypeAlias = tuple[_core.Scenario, dict[str, Any], str]


def _described(core: _core.Scenario) -> Described:
    about = json.loads(core.about())
    return core, about, json.dumps(about.pop("tables"))


@functools.lru_cache(maxsize=32)
def _load(name: str, text: str, tables: str | None) -> Described:
    """Surveying the ground takes far longer than a game, and every pickled game names its own."""
    return _described(_core.Scenario(name, text, tables))


class Scenario:
    """A built-in scenario's name, the path of a TOML file, or `random:RULES:SEED`."""

    _viewer: int | None = None

    def __init__(self, name: Path) -> None:
        name = os.fspath(name)
        self._open(name, _core.Scenario.toml_of(name), None)

    @classmethod
    def from_toml(cls, text: str) -> Self:
        """The scenario that a file with this text would be."""
        scenario = cls.__new__(cls)
        scenario._open("the scenario", text, None)
        return scenario

    def _open(self, name: str, text: str, tables: str | None) -> None:
        self._core, self._about, self._tables = _load(name, text, tables)
        self._lay_out()

    @classmethod
    def _of(cls, core: _core.Scenario) -> Self:
        scenario = cls.__new__(cls)
        scenario._core, scenario._about, scenario._tables = _described(core)
        scenario._lay_out()
        return scenario

    def _lay_out(self) -> None:
        facts, units, objectives = self._about["shape"]
        self._layout = Layout(units, objectives, facts=facts)

    def _seen_by(self, side: int) -> Self:
        """The same battle, whose `toml` and map have nothing that is kept from a side."""
        if self._about["seen"][side] == self._about["toml"]:
            return self
        seen = type(self).__new__(type(self))
        vars(seen).update(vars(self), _viewer=side)
        return seen

    @property
    def name(self) -> str:
        return str(self._about["name"])

    @property
    def rules(self) -> str:
        """The name of its rule set."""
        return str(self._about["rules"])

    @property
    def sides(self) -> tuple[str, str]:
        """The names of sides 0 and 1."""
        first, second = self._about["sides"]
        return first, second

    @property
    def turns(self) -> int:
        return int(self._about["turns"])

    @property
    def toml(self) -> str:
        """The text that it was read from. A view's has no secret event, aim or order of the enemy's."""
        about, viewer = self._about, self._viewer
        return str(about["toml"] if viewer is None else about["seen"][viewer])

    @property
    def observation_size(self) -> int:
        """The numbers in each of its observations."""
        return self._layout.size

    def split(self, observation: Array) -> Tables[Array]:
        """The tables in an observation or a batch of them, from NumPy or PyTorch."""
        return self._layout.split(observation)

    def side(self, side: int | str) -> int:
        """A side's number, from its number or its name."""
        if not isinstance(side, str):
            return whole("side", side, 0, 1)
        for number, name in enumerate(self.sides):
            if name.casefold() == side.strip().casefold():
                return number
        first, second = self.sides
        raise _core.Error(f"there is no side `{side}`, only {first} and {second}")

    def __repr__(self) -> str:
        return f"<Scenario {self.name}: {' against '.join(self.sides)}>"

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Scenario) and self.__getstate__() == other.__getstate__()
        )

    def __hash__(self) -> int:
        return hash(self._about["toml"])

    def __getstate__(self) -> dict[str, Any]:
        return {
            "format": PICKLE_FORMAT,
            "toml": self._about["toml"],
            "tables": self._tables,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_format("scenario", state.get("format"), PICKLE_FORMAT)
        self._open("the pickled scenario", state["toml"], state["tables"])

    def _repr_svg_(self) -> str | None:
        return _core.Game(self._core, 0).draw(self._viewer)


def as_scenario(scenario: Scenario | Path) -> Scenario:
    return scenario if isinstance(scenario, Scenario) else Scenario(scenario)


def scenarios() -> list[str]:
    """The names of the built-in scenarios."""
    return _core.scenarios()
