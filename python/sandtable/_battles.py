"""The battles and the opponents that an environment draws from."""

import functools
import os
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from . import _core
from ._game import Choice, View
from ._harness import Scenarios, ask, scenario_list
from ._observation import Layout
from ._players import Agent, Player, as_agent
from ._scenario import Scenario

Opponents: TypeAlias = Player | Iterable[Player]


def is_endless(scenarios: Scenarios) -> bool:
    """Whether it is `random:RULES`, with no seed."""
    if not isinstance(scenarios, str | os.PathLike):
        return False
    first, *rest = os.fspath(scenarios).split(":")
    return (
        first.strip().lower() == "random"
        and bool(rest)
        and not rest[-1].strip().isdigit()
    )


class Battles:
    """A list of scenarios, or all that can be generated under one rule set."""

    def __init__(self, scenarios: Scenarios) -> None:
        self.generates = is_endless(scenarios)
        self.listed = scenario_list(f"{scenarios}:0" if self.generates else scenarios)
        if not self.listed:
            raise _core.Error("give at least one scenario")

    def layout(self) -> Layout:
        """The least that holds them all; for generated ones, the usual."""
        each = [scenario._layout for scenario in self.listed]
        if self.generates:
            return Layout()
        return Layout(
            max(one.units for one in each),
            max(one.objectives for one in each),
            facts=max(one.facts for one in each),
        )

    def scenario(self, key: int, core: _core.Scenario) -> Scenario:
        return Scenario._of(core) if self.generates else self.listed[key]

    def _bind(
        self, function: Callable[[View], Choice], key: int, core: _core.Scenario
    ) -> Any:
        return functools.partial(ask, function, self.scenario(key, core))

    def opponents(self, given: Opponents) -> list[Any]:
        """Each as the core takes it."""

        def taken(one: Player) -> Any:
            if isinstance(one, str) and one.strip().lower() == "self":
                return None
            if isinstance(one, str | Agent):
                return as_agent(one)._core
            if not callable(one):
                raise TypeError(f"an opponent is a name or a function, not {one!r}")
            return functools.partial(self._bind, one)

        if isinstance(given, str) or callable(given):
            return [taken(given)]
        return [taken(one) for one in given]
