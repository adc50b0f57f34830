#!/usr/bin/env python3
"""Run OpenSpiel's C++ code beside Sandtable, for speed and for strength at Connect Four.

Usage: openspiel.py SANDTABLE [PAIRS]. It needs `pip install open_spiel`.

Speed is on one thread. The two programs take turns, three times, and each ratio is the median of
the three. For strength, this same file plays OpenSpiel's search as an external bot.
"""

import importlib
import json
import random
import shlex
import statistics
import sys
import time
from typing import Any

from usage import ask

SMALL = ["scruby-outpost", "tafelblitz-crossroads", "sword-skirmish"]
TIMED_SIMULATIONS = 100_000
MATCH_SIMULATIONS = 1_000
CHESS_GAMES = 100
SEARCHES = [f"mcts:sims={TIMED_SIMULATIONS}{more}" for more in ["", ",method=uct"]]
ROUNDS = 3
# The bits of one column in Sandtable's state of Connect Four.
COLUMN_BITS = 7


def peer() -> Any:
    try:
        return importlib.import_module("pyspiel")
    except ImportError:
        sys.exit("This needs OpenSpiel: pip install open_spiel")


def searcher(game: Any, simulations: int, rollouts: int, seed: int) -> Any:
    """Plain UCT with random rollouts, and room enough that its tree is never pruned."""
    evaluator = peer().RandomRolloutEvaluator(rollouts, seed)
    return peer().MCTSBot(game, evaluator, 1.4, simulations, 4096, False, seed, False)


def seconds(game: Any, simulations: int, rollouts: int, seed: int) -> float:
    bot, state = searcher(game, simulations, rollouts, seed), game.new_initial_state()
    began = time.perf_counter()
    root = bot.mcts_search(state)
    taken = time.perf_counter() - began
    if root.explore_count != simulations:
        sys.exit(f"OpenSpiel stopped after {root.explore_count} simulations")
    return taken


def length_of_random_game(game: Any, rng: random.Random) -> int:
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
    return len(state.history())


def speed(sandtable: str) -> None:
    four, chess = peer().load_game("connect_four"), peer().load_game("chess")
    rng = random.Random(0)
    moves = sum(length_of_random_game(chess, rng) for _ in range(CHESS_GAMES))
    rates: dict[str, list[tuple[float, float]]] = {
        name: [] for name in [*SEARCHES, *SMALL]
    }
    for seed in range(1, ROUNDS + 1):
        simulations = TIMED_SIMULATIONS / seconds(four, TIMED_SIMULATIONS, 1, seed)
        # A search of one simulation does nothing but play its random games.
        steps = moves / seconds(chess, 1, CHESS_GAMES, seed)
        agents = (f"--agent={name}" for name in SEARCHES)
        paces = ask(sandtable, "bench", "--scenario=connect-four", *agents)["paces"]
        for name, pace in zip(SEARCHES, paces, strict=True):
            # OpenSpiel is timed on the first move, and ours on the slowest of a game.
            own = TIMED_SIMULATIONS / pace["slowest_decision"]
            rates[name].append((own, simulations))
        bench = ask(sandtable, "bench", *(f"--scenario={name}" for name in SMALL))
        for ours in bench["scenarios"]:
            rates[ours["name"]].append((ours["steps_per_s"], steps))
    for name, rounds in rates.items():
        ratios = sorted(own / theirs for own, theirs in rounds)
        own, theirs = (
            statistics.median(column) for column in zip(*rounds, strict=True)
        )
        what = (
            "steps/s, against its chess" if name in SMALL else "simulations/s, against"
        )
        print(
            f"{name}: {own:,.0f} {what} {theirs:,.0f}: "
            f"{statistics.median(ratios):.1f} times ({ratios[0]:.1f} to {ratios[-1]:.1f})"
        )


def strength(sandtable: str, pairs: str) -> None:
    agents = [
        "exec:" + shlex.join([sys.executable, __file__, "--bot"]),
        f"mcts:sims={MATCH_SIMULATIONS},method=uct",
        f"mcts:sims={MATCH_SIMULATIONS}",
    ]
    flags = ["--scenario=connect-four", "--gauntlet", "--seed=1879", f"--pairs={pairs}"]
    report = ask(
        sandtable, "tournament", *flags, *(f"--agent={agent}" for agent in agents)
    )
    if report["forfeits"]:
        sys.exit("a game was forfeited")
    for pairing in report["pairings"]:
        score, low, high = (1 - pairing[key] for key in ["score", "high", "low"])
        print(
            f"{pairing['b']} against OpenSpiel: {score:.3f} ({low:.3f} to {high:.3f})"
        )


def bot() -> None:
    game = peer().load_game("connect_four")
    state, known = game.new_initial_state(), 0
    for message in map(json.loads, sys.stdin):
        if message["type"] != "decide":
            continue
        discs = message["view"]["state"]["connect-four"]["discs"]
        theirs = discs[len(state.history()) % 2] if any(discs) else 0
        if theirs != known:
            state.apply_action(((theirs ^ known).bit_length() - 1) // COLUMN_BITS)
            known = theirs
        action = searcher(game, MATCH_SIMULATIONS, 1, message["seed"]).step(state)
        state.apply_action(action)
        print(
            json.dumps(
                {"id": message["id"], "order": {"order": "drop", "column": action + 1}}
            )
        )
        sys.stdout.flush()


if __name__ == "__main__":
    if sys.argv[1:] == ["--bot"]:
        bot()
    elif len(sys.argv) in (2, 3):
        speed(sys.argv[1])
        strength(sys.argv[1], sys.argv[2] if len(sys.argv) == 3 else "100")
    else:
        sys.exit(__doc__)
