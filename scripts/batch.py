#!/usr/bin/env python3
"""Time the batched environment against the same loop in Rust, the single one and PettingZoo's chess.

It needs the package `chess`. All take random legal actions, and make an observation for each. They take turns, and each ratio
is the median of the rounds. A step of ours includes the opponent's replies.
"""

import functools
import statistics
import time
from collections.abc import Callable

import numpy as np
from pettingzoo.classic.chess.chess import env as chess
from sandtable.gymnasium import Env, VectorEnv

SCENARIOS = [
    "connect-four",
    "scruby-outpost",
    "tafelblitz-crossroads",
    "sword-skirmish",
]
GAMES = 256
STEPS = 100
SINGLE_STEPS = 5000
PEER_STEPS = 300
ROUNDS = 5


def from_python(games: VectorEnv) -> None:
    rng = np.random.default_rng(1)
    _, info = games.reset()
    for _ in range(STEPS):
        *_, info = games.step(rng.integers(info["action_mask"].sum(axis=1)))


def singly(game: Env) -> None:
    rng = np.random.default_rng(1)
    _, info = game.reset()
    for _ in range(SINGLE_STEPS):
        _, _, over, _, info = game.step(int(rng.random() * info["action_mask"].sum()))
        if over:
            _, info = game.reset()


def peer() -> None:
    rng, table = np.random.default_rng(1), chess()
    table.reset()
    for _ in range(PEER_STEPS):
        observation, _, over, _, _ = table.last()
        if over:
            table.reset()
            observation, *_ = table.last()
        legal = np.flatnonzero(observation["action_mask"])
        table.step(int(legal[int(rng.random() * len(legal))]))


def rate(work: Callable[[], None], steps: int) -> float:
    began = time.perf_counter()
    work()
    return steps / (time.perf_counter() - began)


def main() -> None:
    for name in SCENARIOS:
        for threads in [1, 2]:
            games = VectorEnv(name, "random", num_envs=GAMES, threads=threads)
            loops: list[tuple[Callable[[], None], int]] = [
                (functools.partial(from_python, games), GAMES * STEPS),
                (functools.partial(games._batch.plain_loop, STEPS), GAMES * STEPS),
                (functools.partial(singly, Env(name, "random")), SINGLE_STEPS),
                (peer, PEER_STEPS),
            ]
            rounds = np.array([[rate(*loop) for loop in loops] for _ in range(ROUNDS)])
            python, rust, single, theirs = rounds.T
            print(
                f"{name}, {threads} threads: {statistics.median(python):,.0f} steps/s, "
                f"{statistics.median(python / rust):.0%} of Rust, "
                f"{statistics.median(python / single):.1f} times the single one's, "
                f"{statistics.median(python / theirs):.1f} times PettingZoo's "
                f"{statistics.median(theirs):,.0f}"
            )


if __name__ == "__main__":
    main()
