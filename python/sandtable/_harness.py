"""Tournaments and studies, played on Rust's threads."""

import functools
import json
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from . import _core
from ._fingerprint import parts_of
from ._game import Choice, View, encode
from ._numbers import as_seed, as_threads, whole
from ._players import Agent, Player
from ._results import Findings, Results
from ._scenario import Path, Scenario, as_scenario

MOST_PAIRS = 2**32 - 1
MOST_GAMES = 1_000_000

Scenarios: TypeAlias = Scenario | Path | Iterable[Scenario | Path]
Entrants: TypeAlias = Iterable[Player] | Mapping[str, Player]


class Entrant(NamedTuple):
    name: str
    player: str | Callable[[View], Choice]
    """The name of a built-in agent or a bot, or a function."""
    parts: dict[str, bytes]
    """The hashes of what a function is made of, if its games are to be kept."""


def scenario_list(scenarios: Scenarios) -> list[Scenario]:
    if isinstance(scenarios, Scenario | str | os.PathLike):
        return [as_scenario(scenarios)]
    return [as_scenario(scenario) for scenario in scenarios]


def entrant_list(agents: Entrants, *, kept: bool) -> list[Entrant]:
    if isinstance(agents, str):
        raise TypeError(f"give a list of agents, such as [{agents!r}, 'doctrine']")
    named: Iterable[tuple[str | None, Player]] = (
        agents.items()
        if isinstance(agents, Mapping)
        else ((None, player) for player in agents)
    )
    entrants: list[Entrant] = []
    for name, player in named:
        if isinstance(player, Agent | str):
            text = player.name if isinstance(player, Agent) else player.strip()
            entrants.append(Entrant(name or text, text, {}))
        elif callable(player):
            name = name or str(getattr(player, "__name__", type(player).__name__))
            entrants.append(
                Entrant(name, player, parts_of(name, player) if kept else {})
            )
        else:
            raise TypeError(f"an agent is a name or a function, not {player!r}")
    return entrants


def ask(
    function: Callable[[View], Choice],
    scenario: Scenario,
    sample: _core.Game,
    side: int,
    seed: int,
) -> int | str | tuple[str, str]:
    return encode(function(View(scenario, sample, side, seed)))


def play(
    scenarios: list[Scenario],
    entrants: list[Entrant],
    *,
    pairs: int,
    seed: int,
    gauntlet: bool,
    sprt: tuple[float, float] | None = None,
    shard: tuple[int, int],
    threads: int | None,
    out: Path | None,
    allow_changed_players: bool,
) -> str:
    number, count = shard
    count = whole("shard", count, 1, MOST_PAIRS)
    return _core.tournament(
        [scenario._core for scenario in scenarios],
        {
            "agents": [
                (name, player, parts)
                if isinstance(player, str)
                else (
                    name,
                    [functools.partial(ask, player, one) for one in scenarios],
                    parts,
                )
                for name, player, parts in entrants
            ],
            "pairs": whole("pairs", pairs, 1, MOST_PAIRS),
            "seed": as_seed(seed),
            "gauntlet": gauntlet,
            "sprt": sprt,
            "shard": (whole("shard", number, 1, count), count),
            "threads": as_threads(threads),
            "out": out,
            "allow_changed_players": allow_changed_players,
        },
    )


def tournament(
    scenarios: Scenarios,
    agents: Entrants,
    *,
    pairs: int = 100,
    seed: int = 1,
    gauntlet: bool = False,
    sprt: tuple[float, float] | None = None,
    shard: tuple[int, int] = (1, 1),
    threads: int | None = None,
    out: Path | None = None,
    allow_changed_players: bool = False,
) -> Results:
    """Plays what `sandtable tournament` would, with the same settings.

    An agent is a name, or a function from a `View` to an action; a mapping gives them names of
    your own. A function is called from many threads, and forfeits by an illegal action. If it
    raises an exception, the tournament stops and raises that. With `out`, each game is stored as
    it ends, and the same call resumes, unless a player has changed and that is not allowed.
    """
    report = play(
        scenario_list(scenarios),
        entrant_list(agents, kept=out is not None),
        pairs=pairs,
        seed=seed,
        gauntlet=gauntlet,
        sprt=sprt,
        shard=shard,
        threads=threads,
        out=out,
        allow_changed_players=allow_changed_players,
    )
    return Results(report, out)


def read(path: Path) -> Results:
    """The results in a tournament's database, finished or not."""
    return Results(_core.read(path), path)


def as_games(games: int | None) -> int | None:
    return None if games is None else whole("games", games, 2, MOST_GAMES)


def plain(value: object) -> object:
    """What JSON takes for a path, a range or a number of NumPy's."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, range):
        return list(value)
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(
        f"a study holds names, numbers, lists and dictionaries, not {value!r}"
    )


def study(
    path: Path | Mapping[str, Any],
    *,
    games: int | None = None,
    threads: int | None = None,
) -> Findings:
    """Plays a study: its file, or a dictionary with the same keys.

    `games` replaces its number of games in a cell.
    """
    design = (
        (json.dumps(dict(path), default=plain),) if isinstance(path, Mapping) else path
    )
    return Findings(_core.study(design, as_games(games), as_threads(threads)))
